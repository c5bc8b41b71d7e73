#pragma once

#include "host/reach.hpp"

namespace cwo::host {

inline bool is_on_the_internet(const std::optional<wire::IpAddress>& address) {
    return address && wire::range_of(*address) == wire::IpRange::internet;
}

// All that decides who can reach a server.
struct Situation {
    const Settings& settings;
    const wire::ServerAddress& bound;
    const net::NetworkState& network;
    net::OwnAddresses own;  // Those that the server listens on.

    bool loopback_only() const { return wire::range_of_host(bound.host) == wire::IpRange::loopback; }
    bool forwarded() const {
        return network.ipv4.state == forward::Status::State::open && is_on_the_internet(network.ipv4.outside);
    }
};

// What the host can do about those who cannot get in. The result has no invites yet.
Reach advise(const Situation& at, Audience of_public_address);

}  // namespace cwo::host
