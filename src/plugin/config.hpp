#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "fallout4/features.hpp"
#include "game/tick.hpp"
#include "host/settings.hpp"
#include "model/log.hpp"
#include "overlay/settings.hpp"
#include "plugin/hotkey.hpp"
#include "store/files.hpp"
#include "wire/address.hpp"

namespace cwo::plugin {

// CommonwealthOnline.toml explains each key.
struct Config : overlay::Settings {
    std::optional<wire::ServerAddress> server;
    bool server_is_stock = false;  // It is this computer only because version 0.1 shipped that.
    bool search = false;           // For a server on the local network.
    std::string password;
    bool hosts = false;
    host::Settings hosting = host::game_defaults();         // For `host = true`.
    host::Settings button_hosting = host::game_defaults();  // For the Host button, which adds its own password.
    game::Settings game;
    Hotkey list_key = parse_hotkey("F6");
    Hotkey toggle_key = parse_hotkey("F7");
    Hotkey check_key = parse_hotkey("F8");
    Hotkey emote_key = parse_hotkey("F3");
    Hotkey chat_key = parse_hotkey("F2");
    Hotkey ping_key = parse_hotkey("F4");
    proxy::Gesture emote = proxy::Gesture::cheer;
    fallout4::FeatureSet features_off;
    log::Level log_level = log::Level::info;

    bool names_a_server() const { return server || search || hosts; }
    bool sets_hosting_password() const { return hosts && !password.empty(); }
};

// Either may be missing. Where both set a key, the player's own wins.
struct ConfigFiles {
    store::Path beside_dll;  // Where version 0.1 kept all settings. A mod manager may replace it.
    store::Path own;
};

// Throws store::FileError, which for a mistake in a file gives its line.
Config load_config(const ConfigFiles& files);

// Throws store::ConfigError unless load_config would take this as the player's own file.
void check_own_config(std::string_view bytes, std::string_view file_name);

// Takes one `key = value` on top of what was loaded. Throws store::ConfigError.
void change_config(Config& config, std::string_view line);

}  // namespace cwo::plugin
