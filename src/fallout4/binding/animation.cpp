#include "fallout4/binding/animation.hpp"

#include "fallout4/engine/strings.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

struct GraphNames {
    Str speed = intern("Speed");
    Str speed_smoothed = intern("SpeedSmoothed");
    Str direction = intern("Direction");
    Str moving = intern("iSyncIdleLocomotion");
    Str walk_run = intern("iSyncWalkRun");
    Str pace = intern("iSyncLocomotionSpeed");
    Str sprinting = intern("IsSprinting");
    Str sneaking = intern("iIsInSneak");
    Str airborne = intern("bInJumpState");
    Str jump_state = intern("iSyncJumpState");

    // In the order of AnimationEvent.
    std::array<Str, 12> events{intern("moveStart"),  intern("moveStop"),   intern("Walk"),
                               intern("Jog"),        intern("Run"),        intern("sprintStart"),
                               intern("sprintStop"), intern("sneakStart"), intern("sneakStop"),
                               intern("jumpStart"),  intern("jumpLand"),   intern("moveStartAnimated")};
    static_assert(static_cast<std::size_t>(proxy::AnimationEvent::creep_start) == 11);
};

const GraphNames& graph_names() {
    static const GraphNames names;
    return names;
}

std::int32_t pace_of(proxy::Gait gait) {
    if (gait == proxy::Gait::jog) return 1;
    return gait >= proxy::Gait::run ? 2 : 0;
}

std::optional<double> graph_variable(Actor* actor, const Str& name) {
    float value = 0;
    if (Ref::model(actor) == nullptr || !Graph::get_float(&Ref::graph(actor), &name, &value)) return std::nullopt;
    return value;
}

}  // namespace

void intern_graph_names() { graph_names(); }

std::optional<double> graph_speed(Actor* actor) { return graph_variable(actor, graph_names().speed); }
std::optional<double> graph_direction(Actor* actor) { return graph_variable(actor, graph_names().direction); }

void write_motion(Actor* actor, const proxy::Locomotion& locomotion) {
    if (!has(Feature::animation)) return;
    const Running running(Feature::animation);
    const GraphNames& names = graph_names();
    Graph* graph = &Ref::graph(actor);
    Graph::set_float(graph, &names.speed, locomotion.speed);
    Graph::set_float(graph, &names.speed_smoothed, locomotion.speed);
    Graph::set_float(graph, &names.direction, locomotion.direction);
}

void write_posture(Actor* actor, const proxy::Locomotion& locomotion) {
    if (!has(Feature::animation)) return;
    const Running running(Feature::animation);
    const GraphNames& names = graph_names();
    Graph* graph = &Ref::graph(actor);
    Graph::set_int(graph, &names.moving, locomotion.gait != proxy::Gait::idle ? 1 : 0);
    Graph::set_int(graph, &names.walk_run, pace_of(locomotion.gait));
    Graph::set_int(graph, &names.pace, pace_of(locomotion.gait));
    Graph::set_bool(graph, &names.sprinting, locomotion.gait == proxy::Gait::sprint);
    Graph::set_int(graph, &names.sneaking, locomotion.sneaking ? 1 : 0);
    Graph::set_bool(graph, &names.airborne, locomotion.airborne);
    Graph::set_int(graph, &names.jump_state, locomotion.airborne ? 1 : 0);
}

bool send_event(Actor* actor, proxy::AnimationEvent event) {
    // A refusal would be retried for ever, and would hold back the emotes that wait for a stop.
    if (!has(Feature::animation_events)) return true;
    const Running running(Feature::animation_events);
    return Graph::send(&Ref::graph(actor), &graph_names().events.at(static_cast<std::size_t>(event)));
}

}  // namespace cwo::fallout4
