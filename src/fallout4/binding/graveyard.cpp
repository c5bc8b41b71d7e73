#include "fallout4/binding/graveyard.hpp"

#include <algorithm>
#include <utility>

#include "fallout4/binding/puppets.hpp"
#include "fallout4/engine/change_records.hpp"
#include "fallout4/engine/inventory.hpp"
#include "model/log.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

// A physics job may still hold an actor in the frame that disables it.
constexpr Duration delete_delay = 1s;
constexpr Duration round_interval = 1s;

Feature feature_of(const Trace& trace) {
    return trace.frame_at && has(Feature::power_armor) ? Feature::power_armor : Feature::proxies;
}

// Whatever has the trace's ID, if it is of the right kind and a frame is in the right place.
Ref* ref_at(const Trace& trace) {
    Ref* ref = as_ref(Form::by_id(trace.ids.actor));
    if (!trace.frame_at) return as_actor(ref);
    const auto [x, y, z] = *trace.frame_at;
    return of_type(ref, FormType::reference) != nullptr && length(position_of(ref) - Vec3{x, y, z}) < 1 ? ref : nullptr;
}

Ref* ref_with(const Trace& trace) {
    Ref* ref = ref_at(trace);
    return ref != nullptr && id_of(Ref::base(ref)) == trace.ids.record ? ref : nullptr;
}

// After a load, the ID of a record that was left in memory may belong to one of the save's own.
void keep_record_unsaved(Ref* ref) {
    Form* record = Ref::base(ref);
    if (record != nullptr && Form::by_id(Form::id(record)) == record) drop_change_record(Form::id(record));
}

void keep_unsaved(Ref* ref) {
    drop_change_record(Form::id(ref));
    keep_record_unsaved(ref);
}

// The game keeps a frame in memory for its wearer, and does not let go when the wearer is deleted.
void end_persistence(Ref* frame) {
    if (!has(Feature::power_armor) || frame == nullptr) return;
    const Running running(Feature::power_armor);
    Form* race = find_form(PowerArmorForms::race, FormType::race);
    if (race != nullptr && Persistence::instance() != nullptr)
        Persistence::demote(Persistence::instance(), frame, race, /*allow_actors=*/false);
}

// Only a script or the console could have put them there.
bool player_is_in(const Spawned& frame) {
    Player* player = frame.trace.frame_at ? placed_player() : nullptr;
    return player != nullptr && frame.handle != Handle{} && worn_frame(player) == frame.handle;
}

}  // namespace

template <typename Visit>
void Graveyard::for_each_ref(Visit visit) {
    for (const Grave& grave : graves_) {
        const Trace& trace = grave.spawned.trace;
        const Running running(feature_of(trace));
        const HeldRef held(grave.spawned.handle);
        // A handle can stop resolving while its form is still there.
        Ref* ref = id_of(held.get()) == trace.ids.actor ? held.get() : ref_with(trace);
        if (ref != nullptr) visit(ref);
    }
}

void Graveyard::bury(const Spawned& spawned, Duration now) {
    const Running running(feature_of(spawned.trace));
    if (player_is_in(spawned)) return;
    Grave grave{spawned};
    if (spawned.trace.frame_at)
        end_persistence(HeldRef(spawned.handle).get());
    else
        puppets::hold(spawned.record_address, std::nullopt);
    if (advance(grave, now)) graves_.push_back(grave);
}

void Graveyard::tend(Duration now, bool may_quit) {
    may_quit_ = may_quit;
    const bool whole_round = now >= next_round_;
    if (whole_round) next_round_ = now + round_interval;
    advance_all(now, whole_round);
}

bool Graveyard::awaits_model() const {
    return std::ranges::count(graves_, Stage::waiting_for_model, &Grave::stage) != 0;
}

void Graveyard::list_actors(std::vector<ProxyForm>& actors) const {
    // One with no handle has been unloaded, and the game may give its ID to another.
    for (const Grave& grave : graves_)
        if (!grave.spawned.trace.frame_at && grave.spawned.handle != Handle{})
            actors.push_back({.form = grave.spawned.trace.ids.actor});
}

void Graveyard::advance_all(Duration now, bool deleted_too) {
    // A frame looks for its wearer's grave, so none may move until all have had their turn.
    for (Grave& grave : graves_)
        if ((deleted_too || grave.stage != Stage::deleted) && !advance(grave, now)) grave.stage = Stage::gone;
    std::erase_if(graves_, [](const Grave& grave) { return grave.stage == Stage::gone; });
}

// False once it is gone for good.
bool Graveyard::advance(Grave& grave, Duration now) {
    const Running running(feature_of(grave.spawned.trace));
    const HeldRef held(grave.spawned.handle);
    Ref* ref = held.get();
    if (id_of(ref) != grave.spawned.trace.ids.actor) return !release_if_gone(grave);
    if (grave.stage != Stage::deleted && player_is_in(grave.spawned)) return false;

    if (grave.stage == Stage::waiting_for_model) {
        if (!may_disable(grave, ref, now)) return true;
        Ref::disable(ref);
        grave.stage = Stage::disabled;
        grave.disabled_at = now;
        keep_unsaved(ref);
    } else if (grave.stage == Stage::disabled && now - grave.disabled_at >= delete_delay) {
        Form::set_deleted(ref, true);
        grave.stage = Stage::deleted;
        keep_unsaved(ref);
    }
    return true;
}

bool Graveyard::may_disable(Grave& grave, Ref* ref, Duration now) {
    Spawned& spawned = grave.spawned;
    // A save or the pause menu takes the record's change record, and with it the head of a 3D that is on its way.
    if (!spawned.trace.frame_at && spawned.model.number() == 0) heads_.check_player_soon(now);
    spawned.model.observe(Ref::model(ref), now);
    keep_unsaved_without_cell(ref);
    if (may_quit_) keep_record_unsaved(ref);
    if (spawned.wearer == FormId{}) return spawned.model.may_remove(now);

    // The game has disabled a worn frame itself, so it gets no 3D; but its wearer's may be on its way.
    return std::ranges::none_of(graves_, [&](const Grave& other) {
        return other.spawned.trace.ids.actor == spawned.wearer && other.stage == Stage::waiting_for_model;
    });
}

// False while it could come back: one that was unloaded with its cell lives on in its change record, and returns with
// the cell under a new handle.
bool Graveyard::release_if_gone(Grave& grave) {
    Spawned& spawned = grave.spawned;
    const FormId id = spawned.trace.ids.actor;
    spawned.handle = {};
    if (Ref* returned = ref_with(spawned.trace)) {
        Ref::handle(&spawned.handle, returned);
        keep_unsaved(returned);
        return false;
    }
    const bool id_reused = Form::by_id(id) != nullptr;
    if (!id_reused && !drop_change_record(id) && grave.stage != Stage::deleted) return false;
    puppets::release(spawned.record_address);
    if (spawned.record) pool_.give_back(*spawned.record);
    return true;
}

std::vector<Trace> Graveyard::before_save(Duration now) {
    advance_all(now, true);
    // The flag is set only while the save is written, since what else it does to a form is unknown.
    for_each_ref([](Ref* ref) {
        keep_unsaved(ref);
        Form::flags(ref) |= Form::temporary;
    });
    std::vector<Trace> remaining;
    remaining.reserve(graves_.size());
    for (const Grave& grave : graves_) remaining.push_back(grave.spawned.trace);
    return remaining;
}

void Graveyard::after_save() {
    for_each_ref([](Ref* ref) { Form::flags(ref) &= ~Form::temporary; });
}

// A load frees the created forms that have a change record: records at once, and actors some frames later, when they
// still read their record.
void Graveyard::before_load(Duration now) {
    adopt_suspects(now);  // Those that quitting to the main menu left behind.
    advance_all(now, true);
    std::vector<FormId> ids;
    for_each_ref([&](Ref* ref) {
        keep_record_unsaved(ref);
        ids.push_back(Form::id(ref));
    });
    // First, so that the engine finds them unhooked and held by nobody else.
    forget();
    for (const FormId id : ids) {
        const Running running(Feature::proxies);
        if (Ref* ref = as_ref(Form::by_id(id)); ref != nullptr && !hand_to_load(ref))
            log::warning("Proxy {} took no change record, so it may outlive this load", to_hex(id));
    }
}

void Graveyard::forget() {
    for (const Grave& grave : std::exchange(graves_, {})) suspect(grave.spawned);
    puppets::release_all();
    pool_.forget();
}

void Graveyard::adopt_suspects(Duration now) {
    for (const auto& [trace, record_address] : std::exchange(suspects_, {})) {
        const Running running(feature_of(trace));
        Ref* ref = ref_at(trace);
        if (ref != nullptr && Ref::base(ref) == record_address) adopt(ref, trace, now);
    }
}

void Graveyard::sweep(std::span<const Trace> in_save, Duration now) {
    adopt_suspects(now);
    for (const Trace& trace : in_save) {
        const ProxyIds& ids = trace.ids;
        if (!is_created(ids.actor) || is_created(ids.record) == trace.frame_at.has_value()) continue;
        const Running running(feature_of(trace));
        Ref* ref = ref_at(trace);
        if (Form::by_id(ids.actor) == nullptr)
            drop_change_record(ids.actor);  // It may wait in a cell that is not loaded.
        else if (ref != nullptr && (Ref::base(ref) == nullptr || id_of(Ref::base(ref)) == ids.record))
            adopt(ref, trace, now);
    }
    if (!graves_.empty())
        log::warning("Removing {} other players and power armor frames that were still there after the load",
                     graves_.size());
}

void Graveyard::adopt(Ref* stray, const Trace& trace, Duration now) {
    const FormId id = Form::id(stray);
    if (std::ranges::any_of(graves_, [&](const Grave& grave) { return grave.spawned.trace.ids.actor == id; })) return;
    const Trace found{{id, id_of(Ref::base(stray))}, trace.frame_at};
    Grave grave{.spawned = {{}, found, ModelWatch(now), Ref::base(stray)}, .disabled_at = now};
    Ref::handle(&grave.spawned.handle, stray);
    if (player_is_in(grave.spawned)) return;
    if ((Form::flags(stray) & Form::disabled) != 0) grave.stage = Stage::disabled;
    if ((Form::flags(stray) & Form::deleted) != 0) grave.stage = Stage::deleted;
    if (trace.frame_at)
        end_persistence(stray);
    else if (puppets::install_hooks())
        puppets::hold(Ref::base(stray), std::nullopt);
    keep_unsaved(stray);
    graves_.push_back(grave);
}

}  // namespace cwo::fallout4
