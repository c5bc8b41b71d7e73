#include "client/snapshot.hpp"

#include <fmt/core.h>

#include "model/text.hpp"

namespace cwo::client {

std::string display_name(const RemotePlayer& player) {
    return player.profile.name ? printable(*player.profile.name) : fmt::format("Player {}", number(player.id));
}

}  // namespace cwo::client
