#pragma once

#include <functional>
#include <optional>
#include <string>

#include "wire/address.hpp"
#include "wire/keys.hpp"

namespace cwo::client {

struct Options {
    wire::ServerAddress server;
    wire::KeyPair identity;
    std::string password;
    bool plain = false;         // Never upgrade.
    bool listener = false;      // Sends no transforms, and wants to hear of everyone.
    bool can_lead_sky = false;  // Has a clock and weather to share.
    bool keep_players = true;   // A bot that looks at nobody can do without the table.

    std::optional<PublicKey> pin;  // The key that this host and port had before.
    std::string pin_file;          // Named to the person when the key has changed.
    // Called on the network thread with the key of a server that is not on loopback, when it is not `pin`.
    std::function<void(const PublicKey&)> remember_key;
};

}  // namespace cwo::client
