#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/ids.hpp"
#include "model/pose.hpp"
#include "model/time.hpp"
#include "overlay/settings.hpp"
#include "proxy/viewpoint.hpp"

// What the overlay is told. Any text may be a stranger's, and is only ever drawn.
namespace cwo::overlay {

enum class Connection : std::uint8_t { offline, connecting, needs_password, failed, online };

struct Session {
    Connection connection = Connection::offline;
    std::string server{};   // Its name, or else its host and port.
    std::string address{};  // What a Join order gives back, with the password that was asked for. Never drawn.
    std::string problem{};  // A sentence: why joining failed or is taking long, or that the password was wrong.
    std::optional<Duration> ping{};
};

struct KnownServer {
    std::string name{};     // Empty shows the host and port.
    std::string address{};  // What a Join order gives back. Only its host and port are drawn.
    std::string detail{};   // Such as "3 players, password".
};

enum class HostPhase : std::uint8_t { off, starting, running };

struct Hosting {
    HostPhase phase = HostPhase::off;
    std::string address{};  // Host and port, without the password.
    std::string who{};      // A sentence: who can use the invite.
    std::string advice{};   // What to do about those who cannot; while off, why the last start failed.
    bool copied = false;    // The invite that is best now has been put on the clipboard.
};

enum class LinkQuality : std::uint8_t { unknown, good, poor };

// Another player.
struct Player {
    PlayerId id{};
    std::string name{};
    std::string place{};
    std::optional<Vec3> position{};  // Only when it is in the local player's interior or worldspace.
    bool behind_door = false;        // They are indoors, and `position` is where they were last seen outside.
    std::optional<Vec3> head{};      // Where the name tag stands. None while they have no body in this game.
    bool in_sight = false;           // No wall hides the body.
    LinkQuality link = LinkQuality::unknown;
    bool dead = false;
    bool in_menu = false;
    std::string go_to_refusal{};  // A sentence, or empty when the local player can go to them.
};

struct Self {
    Vec3 position{};
    double heading = 0;
};

// For the Host button.
struct HostOptions {
    std::string server_name{};
    bool ask_router = true;
    bool password_is_random = true;  // Otherwise the config sets it.
};

// As the player knows them, such as "F6". Empty for a key that is not set.
struct KeyNames {
    std::string window = "F6";
    unsigned window_code = 0x75;  // Its Windows virtual-key code.
    std::string chat{};
    std::string ping{};
    std::string emote{};
};

struct FeatureOff {
    std::string name;
    std::string why;
};

// Keep one and change it in place, so that a steady frame allocates nothing.
struct Facts {
    bool in_menu = false;  // One of the game's menus or a loading screen is up: no name tags, compass or pings.
    std::optional<proxy::Camera> camera{};
    std::optional<Self> self{};
    std::vector<Player> players{};  // Sorted by ID.
    Session session{};
    Settings settings{};
    HostOptions host_options{};
    KeyNames keys{};

    // These and each player's go_to_refusal are read only while the overlay captures input.
    std::string clipboard{};
    std::vector<KnownServer> recent_servers{};
    std::vector<KnownServer> local_servers{};
    Hosting hosting{};
    bool can_go_back = false;  // To where the last trip to a friend began.
    std::vector<FeatureOff> features_off{};
    std::string self_check_result{};  // A sentence about the last one, or empty.
};

enum class Voice : std::uint8_t { all, nearby, whisper, emote, server, notice };

// Something that another player, the server or the plugin said. The overlay adds the local player's own lines itself.
struct ChatLine {
    Voice voice = Voice::notice;
    PlayerId player{};   // None for the server and for notices.
    std::string name{};  // The player's.
    std::string text{};  // For an emote, its name, such as "cheer".
};

}  // namespace cwo::overlay
