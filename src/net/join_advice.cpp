#include "net/join_advice.hpp"

#include <fmt/core.h>

#include "wire/ip.hpp"

namespace cwo::net {

std::string why_unreachable(client::Failure::Cause cause, const wire::ServerAddress& server) {
    using enum client::Failure::Cause;
    using wire::IpRange;
    if (cause == unknown_host) return "that name was not found. Check its spelling, and that you are online.";
    const std::string seen =
        cause == connection_refused
            ? fmt::format("the connection was refused, so no server is running on port {} there", server.port)
        : cause == no_route ? "your network cannot reach that address"
                            : "there is no answer";
    const IpRange range = wire::range_of_host(server.host);
    if (range == IpRange::loopback || range == IpRange::nowhere)
        return fmt::format("{}. That address means this computer: to join a friend, use their invite.", seen);
    if (range == IpRange::home || range == IpRange::link_local) {
        return fmt::format(
            "{}. {} is a home-network address, which works only in the host's home. From elsewhere, the host must turn "
            "on \"Ask my router\" (for cwo serve, --forward) and send a new invite. In that home, check the host's "
            "firewall and bind setting.",
            seen, server.host);
    }
    if (range != IpRange::internet) {
        return fmt::format(
            "{}. {} works only inside a VPN or one provider's network. Check that you are both on that VPN.", seen,
            server.host);
    }
    const char* at_home = " In the host's own home, join through the local network instead.";
    if (cause == connection_refused)
        return seen + ", or the router does not forward it. Ask the host to start it and send a new invite." + at_home;
    if (server.host.find(':') != std::string::npos)
        return seen + ". You both need IPv6 for this address, and the host's firewall must let the port in.";
    if (cause == no_route) return seen + ". Check that you are online, and ask the host for a new invite.";
    return fmt::format(
        "{}. Ask the host for a new invite. If that fails too, their router must forward port {}, and their firewall "
        "must allow it.{}",
        seen, server.port, at_home);
}

std::string why_datagrams_are_blocked(const wire::ServerAddress& server) {
    return fmt::format(
        "UDP is blocked, so others may move less smoothly. The host should forward and allow port {} for UDP too; if "
        "they have, your own network blocks it.",
        server.port);
}

}  // namespace cwo::net
