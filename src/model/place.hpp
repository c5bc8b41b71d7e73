#pragma once

#include <cstdint>

#include "model/form.hpp"
#include "model/pose.hpp"

namespace cwo {

struct Place {
    FormRef cell;
    FormRef worldspace;  // None indoors.

    bool outdoors() const { return static_cast<bool>(worldspace); }
    bool operator==(const Place&) const = default;
};

// Whether positions in the two can be compared: one interior cell, or one worldspace.
inline bool same_space(const Place& a, const Place& b) {
    if (a.outdoors() != b.outdoors()) return false;
    return a.outdoors() ? same_form(a.worldspace, b.worldspace) : same_form(a.cell, b.cell);
}

// Outdoors, a player shows within this distance over the ground, and hides only a margin further out.
inline constexpr double sight_range = 8192;
inline constexpr double sight_margin = 256;

// A longer step inside one cell is a teleport.
inline constexpr double teleport_distance = 5000;

// A shorter step over an outdoor cell border was made on foot.
inline constexpr double border_step = 512;

// The last three come only from other programs, and are passed on as they came.
enum class MovementType : std::uint8_t { normal, cell_change, worldspace_change, teleport, load, spawn, fast_travel };

// Whether a step of that type breaks the path, so that a proxy must snap instead of glide.
inline bool breaks_path(MovementType type, const Place& from, const Place& to, const Vec3& step) {
    if (!same_space(from, to)) return true;
    if (type == MovementType::normal) return length(step) > teleport_distance;
    return type != MovementType::cell_change || !to.outdoors() || length(step) >= border_step;
}

}  // namespace cwo
