#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/ban.hpp"
#include "relay/happenings.hpp"
#include "wire/keys.hpp"

namespace cwo::relay {

// What a user may choose here has a row in the table in host/settings.cpp.
struct Settings {
    wire::KeyPair keys;
    std::string name = "Commonwealth Online";
    std::size_t max_players = 100;
    std::size_t max_per_address = 16;  // Connections from one network; loopback has no limit.
    std::size_t max_upload_kbit = 0;   // For all clients together, with headers. Zero for no cap.
    // Above so many connections the processor runs out before the upload does, so poses are only copied to those whose
    // links are not full. Users have no setting for it.
    std::size_t most_for_delta_poses = 1024;
    // A longer flush would leave the sockets unread, and what waits there ages. Users have no setting for this either.
    std::size_t most_writes_at_once = 128;
    std::string password;
    bool secure_only = false;
    bool share_sky = false;
    bool visits = true;     // Players may travel straight to one another. It is their games that obey this.
    bool approval = false;  // Only the allowed come in, and the rest wait.
    std::string motd;

    // Those in force from the first connection on.
    std::vector<Ban> bans;
    std::vector<Rule> mutes;
    std::vector<Rule> allowed;

    // Neither may block.
    std::function<void(const Visit&)> on_visit;
    std::function<void(const PublicChat&)> on_chat;

    // Given the session as whole JSON lines, as a listener would get them. It must not block.
    std::function<void(std::string_view lines)> record;
};

}  // namespace cwo::relay
