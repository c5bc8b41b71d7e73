#include "fallout4/binding/puppets.hpp"

#include <mutex>
#include <unordered_map>

#include "fallout4/binding/animation.hpp"
#include "fallout4/engine/forms.hpp"

namespace cwo::fallout4::puppets {

using namespace engine;

namespace {

struct Registry {
    std::mutex mutex;
    std::unordered_map<const Form*, std::optional<Drive>> by_record;
};

// Never destroyed: the engine's threads can outlive this DLL's statics.
Registry& registry() {
    static Registry& instance = *new Registry;
    return instance;
}

decltype(Actor::update)::Pointer engine_update = nullptr;
decltype(Ref::may_persist)::Pointer engine_may_persist = nullptr;

bool look_up(Ref* ref, std::optional<Drive>& drive) {
    // Every actor in the game comes through here, and most have a record from a plugin.
    if (!is_created(id_of(Ref::base(ref)))) return false;
    const std::scoped_lock lock(registry().mutex);
    const auto found = registry().by_record.find(Ref::base(ref));
    if (found == registry().by_record.end()) return false;
    drive = found->second;
    return true;
}

void update_actor(Actor* actor, float seconds) noexcept {
    std::optional<Drive> drive;
    if (!look_up(actor, drive)) {
        engine_update(actor, seconds);
        return;
    }
    if (Ref::model(actor) == nullptr) return;
    Actor::update_without_ai(actor, seconds);
    pacify(actor);
    if (!drive) return;
    place(actor, *drive);
    write_motion(actor, drive->locomotion);
}

bool actor_may_persist(Ref* ref) noexcept {
    std::optional<Drive> drive;
    return !look_up(ref, drive) && engine_may_persist(ref);
}

}  // namespace

bool install_hooks() {
    registry();
    return Ref::may_persist.replace(Actor::vtable, actor_may_persist, engine_may_persist) &&
           Actor::update.replace(Actor::vtable, update_actor, engine_update);
}

void hold(const Form* record, const std::optional<Drive>& drive) {
    const std::scoped_lock lock(registry().mutex);
    registry().by_record[record] = drive;
}

void release(const Form* record) {
    const std::scoped_lock lock(registry().mutex);
    registry().by_record.erase(record);
}

void release_all() {
    const std::scoped_lock lock(registry().mutex);
    registry().by_record.clear();
}

void place(Actor* actor, const Drive& drive) {
    Actor::set_position(actor, &drive.position, true);
    Actor::set_heading(actor, drive.heading);
}

void pacify(Actor* actor) {
    std::uint32_t& flags = Actor::actor_flags(actor);
    flags = (flags | Actor::essential | Actor::no_attacks | Actor::no_casting | Actor::no_movement) & ~Actor::can_speak;

    // A proxy cannot be pushed aside, so it must not stand in anyone's way.
    Process* process = Actor::process(actor);
    MiddleHigh* middle_high = process != nullptr ? Process::middle_high(process) : nullptr;
    if (CharacterController* controller = middle_high != nullptr ? MiddleHigh::controller(middle_high) : nullptr)
        CharacterController::flags(controller) |= CharacterController::no_character_collisions;
}

}  // namespace cwo::fallout4::puppets
