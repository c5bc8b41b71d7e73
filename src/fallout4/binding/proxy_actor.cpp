#include "fallout4/binding/proxy_actor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fallout4/binding/acting.hpp"
#include "fallout4/binding/animation.hpp"
#include "fallout4/binding/look_parts.hpp"
#include "fallout4/binding/menus.hpp"
#include "fallout4/engine/actor_state.hpp"
#include "fallout4/engine/change_records.hpp"
#include "fallout4/look_limits.hpp"
#include "model/log.hpp"
#include "model/world_units.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

constexpr Duration pacify_interval = 2s;      // The engine keeps choosing new AI packages.
constexpr Duration weapon_load_time = 300ms;  // A weapon drawn sooner holsters itself.
constexpr Duration head_patience = 3s;
constexpr Duration dressing_time = 400ms;  // A skeleton that is rebuilt sooner gets a graph that never plays.
constexpr std::size_t most_waiting_items = 64;
constexpr double outermost_attached_cell = 2;

}  // namespace

ProxyActor::ProxyActor(const Spawned& spawned, const NpcRecord& record, const Vec3& position, HeadGuard& heads,
                       Graveyard& graveyard)
    : spawned_(spawned),
      record_(record),
      heads_(&heads),
      graveyard_(&graveyard),
      drive_{to_floats(position)},
      placed_at_(position) {
    puppets::hold(record_.npc(), drive_);
}

std::optional<ProxyActor> ProxyActor::create(const NpcRecord& record, const Space& space, const Vec3& position,
                                             HeadGuard& heads, Graveyard& graveyard, Duration now) {
    marks().begin_trial(Feature::proxies);
    const Handle handle = create_reference(record.npc(), space, position);
    const HeldRef held(handle);
    Actor* actor = held.actor();
    if (actor == nullptr) return std::nullopt;

    puppets::pacify(actor);
    block_activation(actor);
    const Spawned spawned{
        handle, {{Form::id(actor), id_of(Ref::base(actor))}}, ModelWatch(now), Ref::base(actor), record};
    ProxyActor proxy(spawned, record, position, heads, graveyard);
    proxy.trials_.begin(marks(), Feature::proxies, now);
    return proxy;
}

bool ProxyActor::tend(Actor* actor, Duration now, bool may_quit) {
    const bool taken_by_game = (Form::flags(actor) & (Form::deleted | Form::disabled)) != 0;
    if (taken_by_game || Ref::base(actor) != record_.npc() || inventory_.full() || !tend_frame(actor, now))
        return false;

    watch_model(actor, now);
    keep_unsaved_without_cell(actor);
    prepare_for_quitting(may_quit);
    if (trials_.open().any())
        trials_.observe(marks(), settled() && !awaits_head(actor) && (!frame_ || in_frame()), now);
    if (!settled() || prepared_for_quitting_) return true;
    if (now >= next_pacify_) {
        next_pacify_ = now + pacify_interval;
        puppets::pacify(actor);
        Actor::do_nothing(actor);
    }
    if (!waiting_items_.empty() && marks().may_try(Feature::gear))
        for (const proxy::Item& item : std::exchange(waiting_items_, {})) equip(actor, item, now);
    if (draw_waiting_) draw_weapon(actor, true, now);
    if (waiting_look_)
        apply_look(actor, now);
    else if (loaded_without_head_)
        rebuild(actor, now);
    else
        check_head(actor, now);
    tend_aim(now);
    return true;
}

// Whether the actor can be asked for something that plays on the engine's threads. Only the first time is a trial.
bool ProxyActor::may_play(Feature feature, Duration now) {
    if (!has(feature) || !settled() || !marks().may_try(feature)) return false;
    if (!marks().proven(feature) && !trials_.open()[index_of(feature)]) trials_.begin(marks(), feature, now);
    return true;
}

void ProxyActor::tend_aim(Duration now) {
    if (wanted_pitch_ == drive_.pitch || (wanted_pitch_ && !may_play(Feature::aim, now))) return;
    drive_.pitch = wanted_pitch_;
    puppets::hold(record_.npc(), drive_);
}

bool ProxyActor::act(Actor* actor, proxy::Action action, Duration now) {
    return may_play(feature_of(action), now) && play_action(actor, action, record_.female());
}

bool ProxyActor::perform(Actor* actor, proxy::Gesture gesture, Duration now) {
    return may_play(feature_of(gesture), now) && play_gesture(actor, gesture);
}

bool ProxyActor::place_frame(Form* base) {
    if (!frame_) wanted_frame_ = base;
    return !frame_ && base != nullptr;
}

// False when the actor is in a frame that is lost, which only a new actor mends.
bool ProxyActor::tend_frame(Actor* actor, Duration now) {
    if (!frame_ && wanted_frame_ == nullptr) return true;
    const Running running(Feature::power_armor);
    if (!frame_) {
        if (!has_model() || game_paused() || !marks().may_try(Feature::power_armor)) return true;
        trials_.begin(marks(), Feature::power_armor, now);
        frame_ = ArmorFrame::place(std::exchange(wanted_frame_, nullptr), now);
        if (!frame_) trials_.drop(Feature::power_armor);
        return true;
    }
    if (frame_->tend(actor, now)) return true;
    remove_frame(now);
    return !in_frame();
}

proxy::FrameState ProxyActor::frame_state(Actor* actor, Duration now) const {
    using State = proxy::FrameState;
    if (!frame_) return wanted_frame_ != nullptr ? State::loading : State::none;
    if (in_frame()) return settled() ? State::worn : State::entering;
    // The engine rebuilds the 3D only of an actor that it processes in full.
    const bool able = has_model() && !awaits_set_up_ && !prepared_for_quitting_ && middle_high_of(actor) != nullptr;
    return frame_->loaded() && able && now - dressed_at_ >= dressing_time ? State::ready : State::loading;
}

bool ProxyActor::enter_frame(Actor* actor, Duration now) {
    if (frame_state(actor, now) != proxy::FrameState::ready) return false;
    const Running running(Feature::power_armor);
    trials_.begin(marks(), Feature::power_armor, now);
    expect_rebuild(now);
    return frame_->enter(actor);
}

void ProxyActor::remove_frame(Duration now) {
    wanted_frame_ = nullptr;
    if (!frame_ || in_frame()) return;
    trials_.drop(Feature::power_armor);
    graveyard_->bury(std::exchange(frame_, std::nullopt)->spawned(), now);
}

// Quitting to the main menu frees forms as a load does, but with no message before it; and a record with a change
// record would go before its actor. A 3D that loads without it has no head, and is built again afterwards.
void ProxyActor::prepare_for_quitting(bool may_quit) {
    if (may_quit && !has_model() && head_ == Head::own) loaded_without_head_ = true;
    if (may_quit == prepared_for_quitting_) return;
    prepared_for_quitting_ = may_quit;
    if (prepared_for_quitting_)
        drop_change_record(spawned_.trace.ids.record);
    else if (head_ == Head::own)
        Form::add_change(record_.npc(), Form::face_changed);
}

void ProxyActor::watch_model(Actor* actor, Duration now) {
    const std::uint32_t before = spawned_.model.number();
    Node* model = Ref::model(actor);
    spawned_.model.observe(model, now);
    if (in_frame() && (!armor_skeleton_ || spawned_.model.number() != before)) {
        const Running running(Feature::power_armor);
        const bool had_skeleton = std::exchange(armor_skeleton_, has_model() && has_armor_skeleton(model));
        if (armor_skeleton_ && !had_skeleton) spawned_.model.count_as_new();
    }
    const bool awaited_set_up = std::exchange(awaits_set_up_, puppets::awaits_graph_set_up(actor));
    if (awaited_set_up && !awaits_set_up_) spawned_.model.count_as_new();
    if (spawned_.model.number() == before) return;
    drive_.graph_ready = settled();
    puppets::hold(record_.npc(), drive_);
    posture_written_ = false;
    weapon_ready_at_.reset();
    draw_waiting_ = false;
    next_pacify_ = now;
    head_seen_at_ = now;
}

proxy::ActorStatus ProxyActor::status(Actor* actor, const Space& player_space, Duration now) {
    watch_model(actor, now);
    return {.exists = true,
            .with_player = player_space != Space{} && space_of(actor) == player_space,
            .model = spawned_.model.number(),
            .weapon_drawn = weapon_drawn(actor),
            .down = down(actor),
            .frame = frame_state(actor, now)};
}

void ProxyActor::transfer(Actor* actor, const Space& space, const Vec3& position, Duration now) {
    placed_at_ = position;
    drive_.position = to_floats(position);
    drive_.graph_ready = false;
    puppets::hold(record_.npc(), drive_);
    // Outdoors the position is what says which cell.
    if (space.worldspace != nullptr) puppets::place(actor, drive_);
    Ref::move_to_space(actor, space.interior, space.worldspace);
    puppets::place(actor, drive_);
    spawned_.model.expect_rebuild(now);
}

// With no AI an actor stays in the cell that it was placed in, however far it walks, and loses its 3D once the player
// has left that cell behind.
bool ProxyActor::needs_nearer_cell(const Vec3& position) const {
    Player* player = placed_player();
    if (player == nullptr) return false;
    const double behind = cells_apart(placed_at_, position_of(player));
    return behind >= outermost_attached_cell && cells_apart(position, position_of(player)) < behind;
}

void ProxyActor::move(Actor* actor, const Vec3& position, double heading, Duration now) {
    drive_.heading = static_cast<float>(wrapped_heading(heading));
    const Space space = space_of(actor);
    if (space.worldspace != nullptr && needs_nearer_cell(position)) {
        transfer(actor, space, position, now);
        return;
    }
    drive_.position = to_floats(position);
    puppets::hold(record_.npc(), drive_);
    puppets::place(actor, drive_);
}

void ProxyActor::set_locomotion(Actor* actor, const proxy::Locomotion& locomotion) {
    if (!settled() || (posture_written_ && locomotion == drive_.locomotion)) return;
    const proxy::Locomotion before = std::exchange(drive_.locomotion, locomotion);
    puppets::hold(record_.npc(), drive_);
    write_motion(actor, locomotion);
    const bool same_posture = before.gait == locomotion.gait && before.sneaking == locomotion.sneaking &&
                              before.airborne == locomotion.airborne;
    if (!std::exchange(posture_written_, true) || !same_posture) write_posture(actor, locomotion);
}

bool ProxyActor::animate(Actor* actor, proxy::AnimationEvent event) const {
    if (!settled()) return false;
    // The graph picks its next state by these, and writes them itself as it goes.
    write_posture(actor, drive_.locomotion);
    return send_event(actor, event);
}

void ProxyActor::draw_weapon(Actor* actor, bool drawn, Duration now) {
    if (!settled() || !has(Feature::gear)) return;
    const Running running(Feature::gear);
    if (drawn && !weapon_ready_at_) load_weapon_animations(actor, now);
    draw_waiting_ = drawn && now < weapon_ready_at_;
    if (!draw_waiting_) Actor::draw_weapon(actor, drawn);
}

void ProxyActor::equip(Actor* actor, const proxy::Item& item, Duration now) {
    if (!settled() || !has(Feature::gear)) return;
    const Running running(Feature::gear);
    // A piece hangs in the air on a human skeleton, and clothes would push the frame's own item off.
    const bool piece = !item.weapon && is_armor_piece(Form::by_id(item.form));
    if (!item.weapon && piece != in_frame()) return;
    std::erase_if(waiting_items_, [&](const proxy::Item& waiting) { return waiting.form == item.form; });
    if (!piece && !marks().may_try(Feature::gear)) {
        if (waiting_items_.size() < most_waiting_items) waiting_items_.push_back(item);
        return;
    }
    dressed_at_ = now;
    trials_.begin(marks(), piece ? Feature::power_armor : Feature::gear, now);
    inventory_.equip(actor, item);
    if (item.weapon) load_weapon_animations(actor, now);
}

void ProxyActor::unequip(Actor* actor, FormId form) {
    std::erase_if(waiting_items_, [&](const proxy::Item& waiting) { return waiting.form == form; });
    const Running running(Feature::gear);
    if (settled() && has(Feature::gear)) ProxyInventory::unequip(actor, form);
}

void ProxyActor::load_weapon_animations(Actor* actor, Duration now) {
    if (Actor::process(actor) != nullptr) Process::load_weapon_animations(Actor::process(actor), actor);
    weapon_ready_at_ = now + weapon_load_time;
}

void ProxyActor::set_appearance(Actor* actor, const Appearance& look, bool same_race, Duration now) {
    if (!has(Feature::looks)) return;
    fit_to_limits(waiting_look_.emplace(look));
    same_race_ = same_race;
    if (!prepared_for_quitting_) apply_look(actor, now);
}

// Only while the 3D is settled, when no loader thread is reading the record.
bool ProxyActor::may_apply_look() const {
    return settled() && marks().may_try(heads_->allows_own_heads() ? Feature::faces : Feature::looks);
}

void ProxyActor::apply_look(Actor* actor, Duration now) {
    if (!waiting_look_ || !may_apply_look()) return;
    const Appearance look = *std::exchange(waiting_look_, std::nullopt);
    const Running running(Feature::looks);
    record_.write_body(look);
    if (same_race_ && head_ != Head::failed && heads_->allows_own_heads() && look_memory_left()) {
        const Running writing_face(Feature::faces);
        if (record_.write_face(look)) head_ = Head::own;
    } else {
        record_.restore_face();  // The face that it has may be another player's.
        if (head_ == Head::own) head_ = Head::stock;
    }
    rebuild(actor, now);
}

bool ProxyActor::awaits_head(Actor* actor) const {
    const Running running(Feature::faces);
    return head_ == Head::own && Ref::face_node(actor) == nullptr;
}

void ProxyActor::check_head(Actor* actor, Duration now) {
    if (head_ != Head::own) return;
    const Running running(Feature::faces);
    if (!awaits_head(actor)) head_seen_at_ = now;
    if (now - head_seen_at_ < head_patience) return;
    log::warning("The game built no head for proxy {}, so it gets a settler's face", to_hex(spawned_.trace.ids.actor));
    heads_->note_headless_proxy(now);
    head_ = Head::failed;
    trials_.drop(Feature::faces);
    record_.restore_face();
    rebuild(actor, now);
}

void ProxyActor::rebuild(Actor* actor, Duration now) {
    if (std::exchange(loaded_without_head_, false)) heads_->check_player_soon(now);
    const Running running(Feature::looks);
    trials_.begin(marks(), head_ == Head::own ? Feature::faces : Feature::looks, now);
    expect_rebuild(now);
    Actor::rebuild_model(actor, /*all=*/true, 0, /*queue=*/true, 0);
}

void ProxyActor::expect_rebuild(Duration now) {
    drive_.graph_ready = false;
    puppets::hold(record_.npc(), drive_);
    spawned_.model.expect_rebuild(now);
}

}  // namespace cwo::fallout4
