#pragma once

#include <optional>

#include "model/form.hpp"

namespace cwo {

// Time and weather as one game has them.
struct Sky {
    double hour = 0;  // From 0 to 24.
    double days_passed = 0;
    FormRef weather;  // None when unknown.

    bool operator==(const Sky&) const = default;
};

// What an operator imposes on everyone.
struct SkyOverride {
    std::optional<int> minute_of_day;  // Happens once, and time runs on from there.
    FormRef weather;                   // Holds until an override with neither part lifts it.

    bool operator==(const SkyOverride&) const = default;
};

}  // namespace cwo
