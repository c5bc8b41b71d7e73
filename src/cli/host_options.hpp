#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/log.hpp"
#include "store/files.hpp"
#include "store/setting.hpp"
#include "wire/address.hpp"
#include "wire/discovery.hpp"

namespace cwo::cli {

struct PanelChoice {
    bool on = true;
    std::optional<wire::ServerAddress> address;  // When empty, the usual one, if it is free.
};

// All that `cwo serve` can be told.
struct HostOptions {
    std::string name = "Commonwealth Online";
    std::string bind = "127.0.0.1";
    std::uint16_t port = wire::default_port;
    std::optional<wire::ServerAddress> public_address;  // Port 0 stands for the server's own.
    std::string password;
    bool secure_only = false;
    std::size_t max_players = 100;
    std::size_t max_per_address = 16;
    bool share_sky = false;
    PanelChoice panel;
    bool discovery = true;
    std::uint16_t discovery_port = wire::discovery_port;
    store::Path data;    // Empty for the usual folder.
    store::Path record;  // Empty for no recording.
    log::Level log_level = log::Level::info;

    store::Path data_folder() const { return data.empty() ? store::default_data_folder() : data; }
};

// A key of the config file, which is also a flag.
struct HostSetting {
    store::Setting setting;
    std::string_view value_name;
    std::string_view help;
};

// Each writes to `options`. A relative path starts from `base`.
std::vector<HostSetting> host_settings(HostOptions& options, const store::Path& base = {});

// Throws store::ConfigError.
void read_host_config(const store::Path& file, HostOptions& options);

inline bool is_every_address(std::string_view host) { return host == "0.0.0.0" || host == "::"; }

// PORT, HOST, HOST:PORT or the panel's link. Throws std::invalid_argument.
wire::ServerAddress parse_panel_address(std::string_view text);

}  // namespace cwo::cli
