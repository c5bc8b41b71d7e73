#pragma once

#include "model/appearance.hpp"

namespace cwo::fallout4 {

// Brings a look as the game holds it inside the protocol's ranges, so that one wild slider cannot have the whole face
// refused, and puts its lists in one order, so that an unchanged face compares equal. Allocates nothing.
void fit_to_limits(Appearance& look);

}  // namespace cwo::fallout4
