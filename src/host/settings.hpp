#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/log.hpp"
#include "relay/settings.hpp"
#include "store/files.hpp"
#include "store/setting.hpp"
#include "wire/address.hpp"
#include "wire/discovery.hpp"

namespace cwo::host {

inline constexpr std::uint16_t default_panel_port = 7780;

struct PanelChoice {
    bool on = true;
    std::optional<wire::ServerAddress> address;  // When empty, the usual one, if it is free.

    bool operator==(const PanelChoice&) const = default;
};

struct LogChoice {
#ifdef _WIN32
    bool on = true;  // A console window takes its text with it when it closes.
#else
    bool on = false;
#endif
    store::Path file;  // When empty, server.log in the data folder.

    bool operator==(const LogChoice&) const = default;
};

// All that a server can be told: what the relay goes by, and what surrounds the relay. Each member that a user sets has
// one row in the table in settings.cpp. The relay's keys, lists and callbacks have none, since Host supplies them.
struct Settings : relay::Settings {
    std::string bind = "127.0.0.1";
    bool bind_is_chosen = false;
    bool forward = false;
    std::uint16_t port = wire::default_port;
    std::optional<wire::ServerAddress> public_address;  // Port 0 stands for the server's own.
    PanelChoice panel;
    bool discovery = true;
    std::uint16_t discovery_port = wire::discovery_port;
    store::Path data;                    // Empty for the usual folder.
    store::Path recording;               // Empty for no recording.
    std::uint32_t max_record_mb = 2000;  // Zero for no limit.
    std::uint32_t address_days = 30;
    log::Level log_level = log::Level::info;
    LogChoice log_file;
    bool print_token = true;
    bool check = false;

    // Gives the settings that a new start would have, with `text` in place of the config file's if there is any. Null
    // where there is nothing to read again. Throws store::ConfigError.
    std::function<Settings(const std::optional<std::string>& text)> reread;

    bool in_game = false;  // Advice then names the keys of the game's config, and no flags.
    store::Path key_file;  // Empty for server.key in the data folder.

    // Forwarding is one switch: with it, a server listens on every address unless it was told where.
    std::string address_to_bind() const;
    store::Path data_folder() const { return data.empty() ? store::default_data_folder() : data; }
};

// What a server inside the game has until its config says otherwise.
Settings game_defaults();

// A key of server.toml, which is also a flag.
struct ConfigKey {
    store::Setting setting;
    std::string_view value_name;
    std::string_view help;
};

// The keys that these two give write to `settings`, which must outlive them. A relative path starts from `base`.
std::vector<ConfigKey> server_config_keys(Settings& settings, const store::Path& base = {});
store::Settings game_config_keys(Settings& settings);

// `text`, if given, stands for what the file holds. Throws store::ConfigError.
void read_server_config(const store::Path& file, Settings& settings, const std::optional<std::string>& text = {});

// The keys of server.toml whose values differ, and that a running server cannot change.
std::vector<std::string_view> keys_needing_restart(const Settings& running, const Settings& wanted);

// Takes from `wanted` all that a running server can change, and gives the keys of what differed.
std::vector<std::string_view> take_live_settings(Settings& running, const Settings& wanted);

void copy_setting(std::string_view key, const Settings& from, Settings& to);

// PORT, HOST, HOST:PORT or the panel's link. Throws std::invalid_argument.
wire::ServerAddress parse_panel_address(std::string_view text);

}  // namespace cwo::host
