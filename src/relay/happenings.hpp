#pragma once

#include <optional>
#include <string>

#include "model/ids.hpp"
#include "model/time.hpp"
#include "relay/transport.hpp"

// What the relay tells its host as it happens.
namespace cwo::relay {

// Someone has shown an identity, given a name, or left after doing either.
struct Visit {
    PlayerId player{};
    std::optional<PublicKey> identity;
    Peer peer;
    std::string name;  // As they gave it; empty without one.
    Instant joined{};
    Instant seen{};
    bool admitted = true;  // False while they wait for approval.
};

// Chat to everyone, or to those near. Whispers are not told of.
struct PublicChat {
    PlayerId player{};
    std::optional<PublicKey> identity;
    std::string label;
    std::string text;
    bool nearby = false;
};

}  // namespace cwo::relay
