#include "fallout4/engine/actor_state.hpp"

namespace cwo::fallout4::engine {
namespace {

std::uint32_t state_of(Actor* actor, std::uint32_t shift) {
    return ActorState::bits(&Actor::state(actor)) >> shift & ActorState::state_mask;
}

ActorState::Life life_of(Actor* actor) {
    const std::uint32_t bits = ActorState::life_bits(&Actor::state(actor));
    return static_cast<ActorState::Life>(bits >> ActorState::life_shift & ActorState::wide_mask);
}

ActorState::Gun gun_state_of(Actor* actor) {
    const std::uint32_t bits = ActorState::bits(&Actor::state(actor));
    return static_cast<ActorState::Gun>(bits >> ActorState::gun_shift & ActorState::wide_mask);
}

}  // namespace

bool weapon_drawn(Actor* actor) { return state_of(actor, ActorState::weapon_shift) >= ActorState::drawn_from; }
bool sneaking(Actor* actor) { return state_of(actor, ActorState::stance_shift) == ActorState::sneaking; }
bool swimming(Actor* actor) { return (ActorState::life_bits(&Actor::state(actor)) & ActorState::swimming) != 0; }
bool reloading(Actor* actor) { return gun_state_of(actor) == ActorState::Gun::reloading; }
bool dead(Actor* actor) {
    return life_of(actor) == ActorState::Life::dying || life_of(actor) == ActorState::Life::dead;
}

bool aiming(Actor* actor) {
    return gun_state_of(actor) == ActorState::Gun::sighted || gun_state_of(actor) == ActorState::Gun::firing_sighted;
}

bool down(Actor* actor) {
    return dead(actor) || life_of(actor) == ActorState::Life::essential_down ||
           life_of(actor) == ActorState::Life::bleeding_out;
}

MiddleHigh* middle_high_of(Actor* actor) {
    Process* process = Actor::process(actor);
    return process != nullptr ? Process::middle_high(process) : nullptr;
}

CharacterController* character_controller_of(Actor* actor) {
    MiddleHigh* process = middle_high_of(actor);
    return process != nullptr ? MiddleHigh::controller(process) : nullptr;
}

}  // namespace cwo::fallout4::engine
