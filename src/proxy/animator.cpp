#include "proxy/animator.hpp"

#include <algorithm>
#include <cmath>

namespace cwo::proxy {
namespace {

// Units a second. The graph's own thresholds, with a gap between starting and stopping.
constexpr double start_speed = 25;
constexpr double stop_speed = 10;
constexpr double max_walk_speed = 90;
constexpr double min_run_speed = 280;
constexpr double min_sprint_graph_speed = 350;
constexpr double max_graph_speed = 1000;

constexpr double speed_smoothing_seconds = 0.04;
constexpr Duration speed_up_patience = 60ms;
constexpr Duration slow_down_patience = 200ms;  // Longer than the stop that one repeated sample makes at 10 Hz.

constexpr std::uint32_t quick_retries = 5;
constexpr std::uint32_t refusals_of_present_state = 10;  // An event that is refused so often would change nothing.
constexpr Duration quick_retry = 100ms;
constexpr Duration slow_retry = 500ms;
constexpr Duration graph_warm_up = 2s;    // A new graph may take an event and still stay in its T-pose.
constexpr Duration start_repeat = 500ms;  // The game sends the graph stops of its own.
constexpr Duration weapon_load_time = 300ms;
constexpr Duration draw_retry = 1s;

Gait gait_at(double speed, bool sprinting, Gait present) {
    if (speed < (present == Gait::idle ? start_speed : stop_speed)) return Gait::idle;
    if (speed <= max_walk_speed) return Gait::walk;
    if (speed < min_run_speed) return Gait::jog;
    return sprinting ? Gait::sprint : Gait::run;
}

float turns_from_facing(const Vec3& velocity, double heading) {
    const auto turns = static_cast<float>(wrapped_heading(std::atan2(velocity.x, velocity.y) - heading) / full_turn);
    return turns < 1 ? turns : 0;
}

AnimationEvent pace_event(Gait gait) {
    if (gait == Gait::walk) return AnimationEvent::walk;
    return gait == Gait::jog ? AnimationEvent::jog : AnimationEvent::run;
}

}  // namespace

const Locomotion& GaitReader::read(Instant now, const Rendered& shown) {
    const double seconds = std::max(0.0, to_seconds(now - last_frame_));
    last_frame_ = now;
    velocity_ += (shown.velocity - velocity_) * (seconds / (seconds + speed_smoothing_seconds));
    if (length(velocity_) < 0.01) velocity_ = {};  // It would decay into slow subnormal numbers.
    const double speed = ground_length(velocity_);

    Gait& gait = locomotion_.gait;
    const Gait seen = gait_at(speed, shown.stance.sprinting, gait);
    const Duration patience = seen < gait ? slow_down_patience : speed_up_patience;
    if (seen == gait || gait == Gait::idle || now - gait_confirmed_ >= patience) {
        gait = seen;
        gait_confirmed_ = now;
    }

    const double least = gait == Gait::sprint && seen == gait ? min_sprint_graph_speed : stop_speed;
    locomotion_.speed = gait == Gait::idle ? 0 : static_cast<float>(std::clamp(speed, least, max_graph_speed));
    if (seen != Gait::idle) locomotion_.direction = turns_from_facing(velocity_, shown.heading);
    if (gait == Gait::idle) locomotion_.direction = 0;
    locomotion_.sneaking = (shown.stance.sneaking || shown.stance.crouching) && !shown.stance.swimming;
    locomotion_.airborne = shown.stance.jumping && !shown.stance.swimming;
    return locomotion_;
}

bool Animator::Channel::drive(Instant now, World& world, ActorId actor, AnimationEvent wanted,
                              std::optional<AnimationEvent> variant) {
    // A graph also refuses the state that it is in already, so after a refusal what it last took is sent again.
    if (refused ? refused == wanted && now < retry : taken == wanted) return false;
    if ((variant && world.animate(actor, *variant)) || world.animate(actor, wanted)) {
        *this = {.taken = wanted};
        return true;
    }
    refusals = refused == wanted ? refusals + 1 : 0;
    refused = wanted;
    retry = now + (refusals < quick_retries ? quick_retry : slow_retry);
    return false;
}

bool Animator::Channel::is_at(AnimationEvent event) const {
    return taken == event || (refused == event && refusals >= refusals_of_present_state);
}

void Animator::restart(Instant now) {
    *this = {};
    jump_.taken = AnimationEvent::jump_land;
    sneak_.taken = AnimationEvent::sneak_stop;
    sprint_.taken = AnimationEvent::sprint_stop;
    resend_move_ = now + graph_warm_up;
    weapon_changed(now);
}

void Animator::weapon_changed(Instant now) {
    weapon_ready_ = now + weapon_load_time;
    next_draw_ = {};
}

void Animator::animate(Instant now, World& world, ActorId actor, const Locomotion& wanted) {
    using enum AnimationEvent;
    world.set_locomotion(actor, wanted);  // First, because the graph reads its variables as it takes an event.
    if (now >= resend_move_) {
        resend_move_ = never;
        move_ = {};
    }
    const bool moving = wanted.gait != Gait::idle;
    const bool sprinting = wanted.gait == Gait::sprint;
    if (jump_.drive(now, world, actor, wanted.airborne ? jump_start : jump_land) && !wanted.airborne) move_ = {};
    sneak_.drive(now, world, actor, wanted.sneaking ? sneak_start : sneak_stop);
    const auto creep = moving && wanted.sneaking ? std::optional(creep_start) : std::nullopt;
    if (move_.drive(now, world, actor, moving ? move_start : move_stop, creep)) {
        pace_ = {};
        repeat_start_ = now + start_repeat;
    } else if (move_.taken == move_start && !move_.refused && now >= repeat_start_) {
        // A graph that is still moving may refuse it. creep_start would play its first step again.
        if (world.animate(actor, move_start)) pace_ = {};
        repeat_start_ = now + start_repeat;
    }
    if (moving) pace_.drive(now, world, actor, pace_event(wanted.gait));
    sprint_.drive(now, world, actor, sprinting ? sprint_start : sprint_stop);
}

void Animator::arm(Instant now, World& world, ActorId actor, bool drawn, bool wanted) {
    if (wanted != draw_wanted_) next_draw_ = {};
    draw_wanted_ = wanted;
    if (drawn == wanted || now < std::max(weapon_ready_, next_draw_)) return;
    world.draw_weapon(actor, wanted);
    next_draw_ = now + draw_retry;
}

}  // namespace cwo::proxy
