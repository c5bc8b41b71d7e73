#pragma once

#include <algorithm>
#include <cmath>

#include "model/pose.hpp"

namespace cwo {

inline constexpr double units_a_metre = 70;

// Outdoors, the world is a grid of square cells. This is the column of an X, or the row of a Y.
inline double cell_number(double coordinate) {
    constexpr double cell_width = 4096;
    return std::floor(coordinate / cell_width);
}

// 0 in the same cell, and 1 in the eight around it.
inline double cells_apart(const Vec3& a, const Vec3& b) {
    return std::max(std::abs(cell_number(a.x) - cell_number(b.x)), std::abs(cell_number(a.y) - cell_number(b.y)));
}

}  // namespace cwo
