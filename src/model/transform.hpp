#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/ids.hpp"
#include "model/place.hpp"
#include "model/pose.hpp"
#include "model/profile.hpp"
#include "model/time.hpp"

namespace cwo {

// These two are relayed between JSON clients that use them; our own clients do not.
struct PipboyLight {
    bool on = false;
    std::optional<std::uint32_t> color;

    bool operator==(const PipboyLight&) const = default;
};

struct ActionEvent {
    std::uint32_t sequence = 0;
    std::uint8_t type = 0;

    bool operator==(const ActionEvent&) const = default;
};

// One report of a player.
struct Transform {
    PlayerId player{};  // None until the server has stamped it.
    Place place;
    Pose pose;
    MovementType movement = MovementType::normal;
    std::optional<Instant> client_time;
    std::optional<Instant> server_time;
    Profile profile;
    std::optional<PipboyLight> pipboy_light;
    Shared<std::vector<ActionEvent>> actions;
    double client_time_residue =
        0;  // Seconds lost in rounding to the microsecond, so that a relayed stamp is unchanged.
};

// When a transform gives way unsent to a newer one, a break in the path is not forgotten with it.
inline void supersede(const Transform& dropped, Transform& newer) {
    if (newer.movement == MovementType::normal) newer.movement = dropped.movement;
}

}  // namespace cwo
