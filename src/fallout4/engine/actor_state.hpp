#pragma once

#include "fallout4/engine/table.hpp"

namespace cwo::fallout4::engine {

bool weapon_drawn(Actor* actor);
bool sneaking(Actor* actor);
bool swimming(Actor* actor);
bool aiming(Actor* actor);
bool reloading(Actor* actor);
bool dead(Actor* actor);
bool down(Actor* actor);                   // Dead, or on the ground in place of dying.
MiddleHigh* middle_high_of(Actor* actor);  // Null for an actor that the game does not process in full.
CharacterController* character_controller_of(Actor* actor);  // Null likewise.

}  // namespace cwo::fallout4::engine
