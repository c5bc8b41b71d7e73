#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "overlay/facts.hpp"

namespace cwo::overlay::samples {

inline const Instant start = from_unix_seconds(1'700'000'000);

inline std::vector<std::filesystem::path> font_folders() {
    return {"/usr/share/fonts/truetype/liberation", "/usr/share/fonts/truetype/wqy"};
}

inline std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t count = 0; count < times; ++count) all += text;
    return all;
}

inline std::string invite() { return "cwo://:hunter2@203.0.113.7:7777#" + std::string(43, 'A'); }

// 120 units over the origin, with a quarter turn of view across a 16 by 9 screen.
inline proxy::Camera camera_facing(double heading) {
    const auto east = static_cast<float>(std::sin(heading));
    const auto north = static_cast<float>(std::cos(heading));
    return {{{{north, -east, 0, 0}, {0, 0, 16.0F / 9, -120 * 16.0F / 9}, {east, north, 0, -1}, {east, north, 0, 0}}}};
}

inline Player player_at(std::uint32_t id, std::string name, double east, double north) {
    return {.id = PlayerId{id},
            .name = std::move(name),
            .place = "Red Rocket Truck Stop",
            .position = Vec3{east, north, 0},
            .head = Vec3{east, north, 140},
            .in_sight = true,
            .link = LinkQuality::good};
}

inline Facts offline() {
    return {.camera = camera_facing(0),
            .self = Self{},
            .settings = {.join_on_start = true},
            .host_options = {.server_name = "Nora's game"},
            .keys = {.chat = "F2", .ping = "F4", .emote = "F3"}};
}

inline Facts online(std::vector<Player> players) {
    Facts facts = offline();
    facts.session = {Connection::online, "Sanctuary Hills", "192.0.2.1:7777", "", 24ms};
    facts.players = std::move(players);
    return facts;
}

// Players of every kind, with the longest names and places in each script among them.
inline std::vector<Player> crowd(std::uint32_t count) {
    const std::vector<std::string> names{"Sam",
                                         repeated("W", 128),
                                         "Василиса Премудрая",
                                         "山田さくら",
                                         "Q&A <3 %s##x",
                                         repeated("辐射", 21),
                                         "김민준",
                                         "Zoë Ångström",
                                         "",
                                         repeated("Щ", 64)};
    std::vector<Player> players;
    for (std::uint32_t index = 0; index < count; ++index) {
        const double heading = index * 2.4 + 0.2;
        const double distance = 500 + 70.0 * index;
        Player& player = players.emplace_back(player_at(index + 2, names[index % names.size()],
                                                        distance * std::sin(heading), distance * std::cos(heading)));
        player.head->z += index % 7 * 90;
        player.link = static_cast<LinkQuality>((index + 1) % 3);
        player.dead = index % 9 == 4;
        player.in_menu = index % 7 == 3;
        if (index % 3 == 1) player.place = repeated("Massachusetts ", 9);
        if (index % 11 == 5) player.position = player.head = std::nullopt;
    }
    return players;
}

}  // namespace cwo::overlay::samples
