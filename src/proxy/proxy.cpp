#include "proxy/proxy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cwo::proxy {
namespace {

constexpr double hold_depth = 10'000;
constexpr double hold_spacing = 100;
constexpr double hold_drift = 25;
constexpr Duration hold_refresh = 1s;  // In case the game has moved it.

constexpr Duration transfer_retry = 250ms;
constexpr Duration model_patience = 15s;

// Writing a face in the same frames as a long move has crashed the game.
constexpr double long_move = 1500;
constexpr Duration face_after_move = 250ms;
constexpr Duration show_after_face = 100ms;
constexpr Duration face_after_face = 500ms;  // Each may rebuild the 3D.

}  // namespace

Vec3 holding_position(const Vec3& local_position, std::size_t slot) {
    return local_position + Vec3{hold_spacing * static_cast<double>(slot), 0, -hold_depth};
}

Proxy::Proxy(World& world, FormResolver& forms, ActorId actor, bool female, std::size_t slot, Instant now,
             const Vec3& position)
    : world_(world),
      actor_(actor),
      female_(female),
      slot_(slot),
      position_(position),
      model_seen_(now),
      next_face_(now + face_after_move),
      actions_(world, actor),
      armor_(world, actor),
      dresser_(world, forms, actor) {
    read_status(now);
}

bool Proxy::has_sex_of(const Profile& profile) const {
    return !profile.appearance || profile.appearance->is_female() == female_;
}

bool Proxy::can_pass_to(const Profile& profile) {
    return !has_frame() && female_ == (profile.appearance && profile.appearance->is_female()) &&
           dresser_.can_cover_with(profile);
}

void Proxy::pass_on() {
    inherited_ = true;
    named_ = false;
    locomotion_ = {};
    gait_ = {};
}

bool Proxy::check(Instant now) {
    read_status(now);
    return status_.exists && !status_.down && now - model_seen_ < model_patience;
}

bool Proxy::check_armor(Instant now, const Profile& profile, ArmorAttempts& attempts) {
    // A player who is out of range is reported without gear, and is still in what they were in.
    const bool in_frame = profile.power_armor ? profile.power_armor->in_frame : armor_.has_entered();
    if (profile.power_armor && !in_frame) attempts.note_out_of_armor();
    if (!armor_.has_frame()) return true;

    // The frame gives the actor another race, so its face is written first and never afterwards.
    const bool wanted = in_frame && dresser_.has_face_of(profile);
    const bool wore_frame = armor_.wears_frame();
    if (armor_.check(now, status_, wanted, attempts) == ArmorEntry::Verdict::replace_actor) return false;
    if (armor_.wears_frame() && !wore_frame) {
        dresser_.enter_frame();
        actions_.stop_idle_soon(now);
    }
    return true;
}

void Proxy::restart_time_limits(Instant now) {
    model_seen_ = now;
    armor_.pause(now);
}

void Proxy::read_status(Instant now) {
    const ActorStatus last = std::exchange(status_, world_.status(actor_));
    if (!can_act()) {
        status_.model = 0;
        return;
    }
    model_seen_ = now;
    // A new graph must be noticed before it is told anything, or what it took would be forgotten with the old one.
    const bool got_armor_skeleton = status_.frame == FrameState::worn && last.frame != FrameState::worn;
    if (status_.model == last.model && !got_armor_skeleton) return;
    animator_.restart(now);
    actions_.restart();
    dresser_.restart(now);
}

bool Proxy::can_show(Instant now) const { return !inherited_ && (shown_ || now >= next_show_); }

void Proxy::show(Instant now, const Rendered& pose) {
    put(now, pose.position, pose.heading);
    shown_ = true;
    aim_pitch_ = pose.aim_pitch;
    locomotion_ = gait_.read(now, pose);
    if (!can_act()) return;
    // Actions come first: an idle must end before the actor sets off, and sights come down before the weapon goes away.
    const bool standing_still = locomotion_.gait == Gait::idle && animator_.has_stopped();
    actions_.drive(now, pose, {standing_still && !locomotion_.airborne, status_.weapon_drawn, armor_.has_entered()});
    animator_.animate(now, world_, actor_, locomotion_);
    animator_.arm(now, world_, actor_, status_.weapon_drawn, pose.stance.weapon_drawn);
}

// Crouch and weapon stay as they are, so that a short absence starts no animation.
void Proxy::hold(Instant now, const Vec3& local_position) {
    const Vec3 position = holding_position(local_position, slot_);
    if (!status_.with_player || length(position - position_) > hold_drift || now - last_move_ >= hold_refresh)
        put(now, position, heading_);
    shown_ = false;
    locomotion_ = {.sneaking = locomotion_.sneaking};
    if (can_act()) animator_.animate(now, world_, actor_, locomotion_);
}

void Proxy::put(Instant now, const Vec3& position, double heading) {
    const bool moved_far = !status_.with_player || length(position - position_) > long_move;
    if (!status_.with_player) {
        if (now < next_transfer_) return;
        world_.transfer(actor_, position);
        read_status(now);
        if (!status_.with_player) next_transfer_ = now + transfer_retry;
    }
    if (status_.with_player) world_.move(actor_, position, heading);
    position_ = position;
    heading_ = heading;
    last_move_ = now;
    if (!moved_far) return;
    next_face_ = std::max(next_face_, now + face_after_move);
    read_status(now);  // The move may have taken its 3D.
}

void Proxy::dress(Instant now, const RemotePlayer& player) {
    const Profile& profile = player.profile;
    if (!named_ || profile.name != name_) {
        named_ = true;
        name_ = profile.name;
        world_.set_name(actor_, display_name(player));
    }
    // The status is asked too, since a move in this frame may have taken the skeleton.
    if (can_act() && armor_.may_dress() && status_.frame != FrameState::entering) {
        if (dresser_.fit_gear(now, profile)) animator_.weapon_changed(now);
        if (now >= next_face_ && dresser_.fit_face(now, profile)) {
            next_face_ = now + face_after_face;
            next_show_ = now + show_after_face;
            read_status(now);  // The face may have taken its 3D.
        }
    }
    inherited_ = inherited_ && !dresser_.done_with(profile);
}

void Proxy::put_on_armor(Instant now, const Profile& profile, ArmorAttempts& attempts) {
    const PowerArmor* armor = profile.power_armor.get();
    if (armor == nullptr || !armor->in_frame || armor_.has_entered() || !can_act()) return;
    // One that is held waits until it is shown, but one that has begun goes on.
    if (armor_.has_frame() || (shown_ && dresser_.done_with(profile)))
        armor_.advance(now, armor->frame, dresser_.last_given(), attempts);
}

void Proxy::perform(Instant now, Gesture gesture) {
    if (shown_) actions_.request(now, gesture);
}

void Proxy::describe_in(View& view) const {
    view.has_proxy = true;
    view.actor = actor_;
    view.position = position_;
    view.heading = heading_;
    view.locomotion = shown_ ? locomotion_ : Locomotion{};
    view.aim_pitch = aim_pitch_;
    view.in_power_armor = armor_.wears_frame();
}

}  // namespace cwo::proxy
