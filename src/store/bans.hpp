#pragma once

#include <functional>
#include <vector>

#include "model/ban.hpp"
#include "store/files.hpp"

namespace cwo::store {

inline constexpr std::size_t max_bans = 4096;

// Empty when there is no list yet. A damaged one throws FileError, and is left as it is.
// `network_named` puts an address as the relay writes it, or throws std::invalid_argument.
using NetworkNamer = std::function<std::string(const std::string&)>;
std::vector<Ban> load_bans(const Path& data_folder, const NetworkNamer& network_named = std::identity());

// Throws FileError, with the old list intact, when the disk refuses or there are more than max_bans.
void save_bans(const Path& data_folder, const std::vector<Ban>& bans);

}  // namespace cwo::store
