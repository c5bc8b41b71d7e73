#include "fallout4/binding/acting.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "fallout4/engine/actor_state.hpp"
#include "fallout4/engine/forms.hpp"
#include "fallout4/engine/strings.hpp"

namespace cwo::fallout4 {

using namespace engine;
using proxy::Action;
using proxy::Gesture;

namespace {

bool do_action(Actor* actor, FormId id) {
    Form* action = find_form(id, FormType::action);
    return action != nullptr && Actor::perform_action(actor, action, nullptr);
}

bool do_idle(Actor* actor, FormId id) {
    Form* idle = find_form(id, FormType::idle);
    return idle != nullptr && middle_high_of(actor) != nullptr &&
           Process::play_idle(Actor::process(actor), actor, Process::idle_action, idle, /*test_conditions=*/true,
                              nullptr);
}

bool tell_graph(Actor* actor, const Str& event) { return Graph::send(&Ref::graph(actor), &event); }

}  // namespace

Feature feature_of(Action action) {
    return action == Action::glance_at_pip_boy || action == Action::stop_idle ? Feature::gestures : Feature::actions;
}

Feature feature_of(Gesture gesture) { return gesture == Gesture::reload ? Feature::actions : Feature::gestures; }

bool play_action(Actor* actor, Action action, bool female) {
    const Running running(feature_of(action));
    static const Str swim_armed = intern("g_SwimStart");
    static const Str swim_unarmed = intern("g_SwimStart_MT");
    static const Str swim_stop = intern("SwimStop");
    switch (action) {
        case Action::raise_sights:
            return do_action(actor, ActionForms::raise_sights);
        case Action::lower_sights:
            return do_action(actor, ActionForms::lower_sights);
        case Action::start_swimming:
            return do_action(actor, ActionForms::start_swimming) ||
                   tell_graph(actor, weapon_drawn(actor) ? swim_armed : swim_unarmed);
        case Action::stop_swimming:
            return do_action(actor, ActionForms::stop_swimming) || tell_graph(actor, swim_stop);
        case Action::glance_at_pip_boy:
            return do_idle(actor, female ? IdleForms::pip_boy_female : IdleForms::pip_boy_male);
        case Action::stop_idle:
            break;
    }
    return do_idle(actor, IdleForms::stop);
}

bool play_gesture(Actor* actor, Gesture gesture) {
    const Running running(feature_of(gesture));
    static const Str reload = intern("reloadStart");
    // In the order of Gesture.
    constexpr std::array idles{FormId{},          IdleForms::point, IdleForms::cheer, IdleForms::clap,
                               IdleForms::salute, IdleForms::shrug, IdleForms::nod,   IdleForms::shake_head};
    static_assert(idles.size() == proxy::gesture_names.size());
    return gesture == Gesture::reload ? tell_graph(actor, reload)
                                      : do_idle(actor, idles.at(static_cast<std::size_t>(gesture)));
}

// The graph's own pitch variables move nothing on an NPC: its arms follow a point in the world.
void aim_at(Actor* actor, const Float3& from, float heading, float pitch) {
    constexpr float reach = 4000;
    constexpr float steepest = 89;  // Straight up, the heading would be lost.
    const Running running(Feature::aim);
    // An actor without 3D lacks these parts, and the engine does not check.
    if (Actor::mover(actor) == nullptr || Actor::movement_controller(actor) == nullptr || !std::isfinite(pitch)) return;
    const float down = std::clamp(pitch, -steepest, steepest) * static_cast<float>(full_turn / 360);
    const float level = reach * std::cos(down);
    const Float3 target{from[0] + level * std::sin(heading), from[1] + level * std::cos(heading),
                        from[2] - reach * std::sin(down)};
    Actor::set_look_at(actor, &target, std::numeric_limits<float>::min(), 1, 1);
}

}  // namespace cwo::fallout4
