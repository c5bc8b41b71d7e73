#pragma once

#include <optional>
#include <string>

#include "model/ids.hpp"
#include "model/time.hpp"

namespace cwo {

// Keeps out an identity, a network, or both.
struct Ban {
    std::optional<PublicKey> identity;
    std::string network;  // An IPv4 address or an IPv6 /64, as relay::Peer writes it; empty for none.
    std::string name;     // For the operator's list only.
    std::string reason;
    std::optional<Instant> expires;

    bool operator==(const Ban&) const = default;
};

}  // namespace cwo
