#pragma once

#include <span>
#include <string>

#include "model/local_player.hpp"
#include "model/remote_player.hpp"

namespace cwo::plugin {

inline constexpr std::size_t most_listed = 8;

// Who else is on and how far away, nearest first, in one line for the HUD.
std::string describe_roster(std::span<const RemotePlayer> players, const LocalPlayer* local);

}  // namespace cwo::plugin
