#include "fallout4/binding/puppets.hpp"

#include <cmath>
#include <mutex>
#include <unordered_map>

#include "fallout4/binding/acting.hpp"
#include "fallout4/binding/animation.hpp"
#include "fallout4/engine/actor_state.hpp"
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
decltype(Actor::update_combat)::Pointer engine_update_combat = nullptr;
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

// The engine feeds the graph from the movement that the AI wants, which with no AI is a stale walk.
void want_movement(Actor* actor, const Drive& drive) {
    MiddleHigh* middle_high = middle_high_of(actor);
    if (middle_high == nullptr) return;
    const float speed = drive.locomotion.speed;
    MiddleHigh::desired_speed(middle_high) = speed;
    High* high = Process::high(Actor::process(actor));
    if (high == nullptr) return;
    const float course = drive.heading + drive.locomotion.direction * static_cast<float>(full_turn);
    High::velocity(high) = High::desired_velocity(high) = {speed * std::sin(course), speed * std::cos(course), 0};
}

void update_actor(Actor* actor, float seconds) noexcept {
    std::optional<Drive> drive;
    if (!look_up(actor, drive)) {
        engine_update(actor, seconds);
        return;
    }
    const Running running(Feature::proxies);
    if (Ref::model(actor) == nullptr) return;
    if (drive && awaits_graph_set_up(actor)) engine_update(actor, seconds);
    pacify(actor);
    if (drive) {
        place(actor, *drive);
        want_movement(actor, *drive);
    }
    if (drive && drive->graph_ready && drive->pitch) aim_at(actor, drive->position, drive->heading, *drive->pitch);
    Actor::update_without_ai(actor, seconds);  // This copies the position to the 3D.
    if (drive && drive->graph_ready) write_motion(actor, drive->locomotion);
}

void update_combat(Actor* actor) noexcept {
    std::optional<Drive> drive;
    if (!look_up(actor, drive)) engine_update_combat(actor);
}

bool actor_may_persist(Ref* ref) noexcept {
    std::optional<Drive> drive;
    return !look_up(ref, drive) && engine_may_persist(ref);
}

}  // namespace

bool install_hooks() {
    static const bool installed = [] {
        const Running running(Feature::proxies);
        registry();
        intern_graph_names();
        return Ref::may_persist.replace(Actor::vtable, actor_may_persist, engine_may_persist) &&
               Actor::update_combat.replace(Actor::vtable, update_combat, engine_update_combat) &&
               Actor::update.replace(Actor::vtable, update_actor, engine_update);
    }();
    if (!installed) switches().turn_off(Feature::proxies, "the actors' table is not as expected");
    return installed;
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

bool awaits_graph_set_up(Actor* actor) {
    MiddleHigh* middle_high = middle_high_of(actor);
    return middle_high != nullptr && MiddleHigh::graph_set_up_queued(middle_high);
}

void pacify(Actor* actor) {
    std::uint32_t& flags = Actor::actor_flags(actor);
    flags = (flags | Actor::essential | Actor::no_attacks | Actor::no_casting | Actor::no_movement) & ~Actor::can_speak;

    // A proxy cannot be pushed aside, so it must not stand in anyone's way.
    if (CharacterController* controller = character_controller_of(actor))
        CharacterController::flags(controller) |= CharacterController::no_character_collisions;
}

}  // namespace cwo::fallout4::puppets
