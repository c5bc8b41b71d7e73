#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "game/tick.hpp"
#include "model/log.hpp"
#include "plugin/hotkey.hpp"
#include "store/files.hpp"
#include "wire/address.hpp"

namespace cwo::plugin {

// What a server inside the game is started with.
struct Hosting {
    std::string bind = "127.0.0.1";
    std::uint16_t port = wire::default_port;
    std::string password;
    bool share_sky = false;

    bool operator==(const Hosting&) const = default;
};

// CommonwealthOnline.toml, which explains each key.
struct Config {
    std::optional<wire::ServerAddress> server = wire::ServerAddress{};  // None to search the local network.
    std::string password;
    std::string name;
    bool join_on_start = true;
    std::optional<Hosting> hosting;
    std::string public_address;
    game::Settings game;
    bool shared_time = true;
    bool shared_weather = true;
    Hotkey list_key = parse_hotkey("F6");
    Hotkey toggle_key = parse_hotkey("F7");
    log::Level log_level = log::Level::info;
};

// A missing file gives the defaults. Throws store::FileError, which for a mistake in the file gives its line.
Config load_config(const store::Path& file);

}  // namespace cwo::plugin
