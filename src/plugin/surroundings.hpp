#pragma once

#include <vector>

#include "net/server_search.hpp"
#include "plugin/config.hpp"

namespace cwo::plugin {

// Where the plugin finds its files and its neighbours.
struct Surroundings {
    store::Path config_file;  // Beside the DLL.
    store::Path data_folder;  // For the player's own settings, pins, bans and the invite.
    std::uint16_t discovery_port = wire::discovery_port;
    net::SearchTargets search_targets = net::local_network_targets;
    store::Path key_folder{};  // Empty leaves secrets in the data folder.
    std::vector<store::Path> font_folders{};

    ConfigFiles config_files() const { return {config_file, data_folder / "settings.toml"}; }
    store::Path server_book() const { return (key_folder.empty() ? data_folder : key_folder) / "servers.toml"; }
};

}  // namespace cwo::plugin
