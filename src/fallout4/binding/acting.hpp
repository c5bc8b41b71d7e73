#pragma once

#include "fallout4/engine/table.hpp"
#include "proxy/world.hpp"

// What a proxy does besides moving. Each needs settled 3D and its feature on, and is false when the game refuses.
namespace cwo::fallout4 {

Feature feature_of(proxy::Action action);
Feature feature_of(proxy::Gesture gesture);

bool play_action(engine::Actor* actor, proxy::Action action, bool female);
bool play_gesture(engine::Actor* actor, proxy::Gesture gesture);

// For the actor's own update. The pitch is in degrees, positive downward.
void aim_at(engine::Actor* actor, const Float3& from, float heading, float pitch);

}  // namespace cwo::fallout4
