#include "plugin/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "client/snapshot.hpp"
#include "model/text.hpp"
#include "model/world_units.hpp"

namespace cwo::plugin {
namespace {

constexpr std::size_t listed_name_bytes = 32;

struct Neighbour {
    double metres;  // Infinite in another interior or worldspace.
    const RemotePlayer* player;
};

std::string describe_neighbour(const Neighbour& neighbour) {
    const std::string who = clipped_utf8(display_name(*neighbour.player), listed_name_bytes);
    if (std::isinf(neighbour.metres)) return fmt::format("{} (elsewhere)", who);
    return fmt::format("{} ({:.0f} m)", who, neighbour.metres);
}

}  // namespace

std::string describe_roster(std::span<const RemotePlayer> players, const LocalPlayer* local) {
    if (players.empty()) return "Nobody else is on";
    std::vector<Neighbour> neighbours;
    for (const RemotePlayer& player : players) {
        const bool here = local != nullptr && same_space(local->place, player.place);
        neighbours.push_back({here ? length(player.pose.position - local->position) / units_a_metre
                                   : std::numeric_limits<double>::infinity(),
                              &player});
    }
    std::ranges::sort(neighbours, {}, [](const Neighbour& one) { return std::pair(one.metres, one.player->id); });

    std::string line =
        fmt::format("{} on: ", players.size() == 1 ? "1 other" : fmt::format("{} others", players.size()));
    const std::size_t listed = std::min(neighbours.size(), most_listed);
    for (std::size_t i = 0; i < listed; ++i) line += (i == 0 ? "" : ", ") + describe_neighbour(neighbours[i]);
    if (neighbours.size() > listed) line += fmt::format(" and {} more", neighbours.size() - listed);
    return line;
}

}  // namespace cwo::plugin
