#include "proxy/body.hpp"

#include <fmt/core.h>

#include <algorithm>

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

Body::Body(World& world, Wardrobe& wardrobe, ActorId actor, bool female, std::size_t slot, Instant now,
           const Vec3& position)
    : world_(world),
      actor_(actor),
      female_(female),
      slot_(slot),
      position_(position),
      model_seen_(now),
      next_face_(now + face_after_move),
      dresser_(world, wardrobe, actor) {
    read_status(now);
}

bool Body::has_sex_of(const Profile& profile) const {
    return !profile.appearance || profile.appearance->is_female() == female_;
}

bool Body::can_pass_to(const Profile& profile) {
    return female_ == (profile.appearance && profile.appearance->is_female()) && dresser_.can_cover_with(profile);
}

void Body::pass_on() {
    inherited_ = true;
    named_ = false;
    locomotion_ = {};
    gait_ = {};
}

bool Body::check(Instant now) {
    read_status(now);
    return status_.exists && now - model_seen_ < model_patience;
}

void Body::read_status(Instant now) {
    const std::uint32_t last_model = status_.model;
    status_ = world_.status(actor_);
    if (!can_act()) {
        status_.model = 0;
        return;
    }
    model_seen_ = now;
    if (status_.model == last_model) return;
    animator_.restart(now);
    dresser_.restart(now);
}

bool Body::can_show(Instant now) const { return !inherited_ && (shown_ || now >= next_show_); }

void Body::show(Instant now, const Rendered& pose) {
    put(now, pose.position, pose.heading);
    shown_ = true;
    locomotion_ = gait_.read(now, pose);
    if (!can_act()) return;
    animator_.animate(now, world_, actor_, locomotion_);
    animator_.arm(now, world_, actor_, status_.weapon_drawn, pose.stance.weapon_drawn);
}

// Crouch and weapon stay as they are, so that a short absence starts no animation.
void Body::hold(Instant now, const Vec3& local_position) {
    const Vec3 position = holding_position(local_position, slot_);
    if (!status_.with_player || length(position - position_) > hold_drift || now - last_move_ >= hold_refresh)
        put(now, position, heading_);
    shown_ = false;
    locomotion_ = {.sneaking = locomotion_.sneaking};
    if (can_act()) animator_.animate(now, world_, actor_, locomotion_);
}

void Body::put(Instant now, const Vec3& position, double heading) {
    const bool jumped = !status_.with_player || length(position - position_) > long_move;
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
    if (!jumped) return;
    next_face_ = std::max(next_face_, now + face_after_move);
    read_status(now);  // The move may have taken its 3D.
}

void Body::dress(Instant now, const RemotePlayer& player) {
    const Profile& profile = player.profile;
    if (!named_ || profile.name != name_) {
        named_ = true;
        name_ = profile.name;
        world_.set_name(actor_, display_name(player));
    }
    if (can_act()) {
        if (dresser_.fit_gear(now, profile)) animator_.weapon_changed(now);
        if (now >= next_face_ && dresser_.fit_face(profile)) {
            next_face_ = now + face_after_face;
            next_show_ = now + show_after_face;
        }
    }
    inherited_ = inherited_ && !dresser_.done_with(profile);
}

void Body::describe_in(View& view) const {
    view.has_proxy = true;
    view.position = position_;
    view.heading = heading_;
    view.locomotion = shown_ ? locomotion_ : Locomotion{};
}

}  // namespace cwo::proxy
