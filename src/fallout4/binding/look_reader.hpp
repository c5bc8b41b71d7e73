#pragma once

#include "fallout4/engine/forms.hpp"
#include "model/appearance.hpp"

namespace cwo::fallout4 {

// Overwrites `look`, reusing its lists. False when the player has no NPC record.
bool read_look(engine::Player* player, const LoadOrder& load_order, Appearance& look);

}  // namespace cwo::fallout4
