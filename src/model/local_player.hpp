#pragma once

#include <optional>
#include <string>

#include "model/place.hpp"
#include "model/pose.hpp"
#include "model/profile.hpp"

namespace cwo {

// What a game says of its own player in one frame. The send policy derives the rest.
struct LocalPlayer {
    Place place;
    std::string cell_editor_id;  // Empty when the game keeps none.
    Vec3 position{};
    double heading = 0;
    double aim_pitch = 0;  // Degrees.
    Stance stance;         // A game need not report `moving`, which also follows from the positions.
    std::optional<double> graph_speed;
    Profile profile;  // A part keeps its pointer for as long as it does not change.
};

}  // namespace cwo
