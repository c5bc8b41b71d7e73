#include "proxy/action_driver.hpp"

#include <algorithm>
#include <cmath>

namespace cwo::proxy {
namespace {

constexpr std::uint32_t prompt_action_tries = 6;
constexpr Duration action_retry = 500ms;
constexpr Duration slow_action_retry = 4s;

constexpr Duration idle_length = 6s;  // Actors have no pose that holds the Pip-Boy up, so the glance is repeated.
// A gesture comes ahead of the pose that it belongs to, so it waits this long for the actor to be ready.
constexpr Duration gesture_patience = 1s;
constexpr Duration gesture_retry = 100ms;
constexpr Duration gesture_spacing = 500ms;

constexpr double steepest_aim = 89;  // Degrees. Any steeper, and the point aimed at would be behind the actor.
constexpr float least_change_of_aim = 0.25F;

}  // namespace

void ActionDriver::restart() {
    sights_ = swimming_ = {};
    pitch_known_ = !pitch_;
    glancing_ = must_stop_idle_ = false;
    idle_ends_ = next_idle_call_ = {};
}

void ActionDriver::stop_idle_soon(Instant now) {
    must_stop_idle_ = true;
    idle_ends_ = now + idle_length;
}

void ActionDriver::request(Instant now, Gesture gesture) {
    gesture_ = gesture;
    gesture_expires_ = now + gesture_patience;
}

void ActionDriver::drive(Instant now, const Rendered& shown, const Situation& situation) {
    const Stance& stance = shown.stance;
    set(now, swimming_, stance.swimming, Action::start_swimming, Action::stop_swimming);

    const bool may_use_weapon = situation.weapon_drawn && stance.weapon_drawn && !stance.swimming && !stance.dead;
    if (situation.weapon_drawn)
        set(now, sights_, may_use_weapon && stance.aiming, Action::raise_sights, Action::lower_sights);
    else
        sights_ = {};
    if (may_use_weapon)
        aim(static_cast<float>(std::clamp(shown.aim_pitch, -steepest_aim, steepest_aim)));
    else
        aim(std::nullopt);

    const bool may_idle = situation.standing_still && !situation.in_frame && !stance.swimming && !stance.dead;
    drive_idles(now, may_idle, stance.in_pip_boy);
    if (gesture_) play_gesture(now, may_idle && !must_stop_idle_, may_use_weapon);
}

void ActionDriver::set(Instant now, Toggle& toggle, bool wanted, Action start, Action stop) {
    if (toggle.on != wanted && now < toggle.retry) return;
    if (toggle.on == wanted || world_.act(actor_, wanted ? start : stop))
        toggle = {.on = wanted};
    else
        toggle.retry = now + (++toggle.refusals < prompt_action_tries ? action_retry : slow_action_retry);
}

void ActionDriver::aim(std::optional<float> pitch) {
    const bool same = pitch && pitch_ ? std::abs(*pitch - *pitch_) < least_change_of_aim : pitch == pitch_;
    if (same && pitch_known_) return;
    pitch_ = pitch;
    pitch_known_ = true;
    world_.aim(actor_, pitch);
}

void ActionDriver::drive_idles(Instant now, bool may_idle, bool in_pip_boy) {
    if (now >= idle_ends_) {
        glancing_ = must_stop_idle_ = false;
    } else if (!must_stop_idle_ && (!may_idle || (glancing_ && !in_pip_boy))) {
        must_stop_idle_ = true;
    }
    if (now < next_idle_call_) return;

    if (must_stop_idle_) {
        if (world_.act(actor_, Action::stop_idle))
            idle_ends_ = now;
        else
            next_idle_call_ = now + action_retry;
    } else if (may_idle && in_pip_boy && !glancing_) {
        glancing_ = world_.act(actor_, Action::glance_at_pip_boy);
        if (glancing_)
            idle_ends_ = now + idle_length;
        else
            next_idle_call_ = now + action_retry;
    }
}

void ActionDriver::play_gesture(Instant now, bool may_idle, bool may_reload) {
    if (now >= gesture_expires_) gesture_.reset();
    const bool reload = gesture_ == Gesture::reload;
    if (!gesture_ || now < next_gesture_ || !(reload ? may_reload : may_idle)) return;
    if (!world_.perform(actor_, *gesture_)) {
        next_gesture_ = now + gesture_retry;
        return;
    }
    gesture_.reset();
    next_gesture_ = now + gesture_spacing;
    if (!reload) idle_ends_ = now + idle_length;
}

}  // namespace cwo::proxy
