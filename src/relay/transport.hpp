#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cwo::relay {

// Chosen by the transport, and never reused.
enum class ConnectionId : std::uint64_t {};

struct Peer {
    std::string address;
    std::string network;  // What limits and bans go by: the IPv4 address, or the IPv6 /64.
    bool loopback = false;

    // Empty for this machine, so that a host cannot ban or mute themselves by address.
    std::string_view remote_network() const { return loopback ? std::string_view() : network; }
};

// Where a datagram came from. The relay only compares these and hands them back.
struct Endpoint {
    std::array<std::uint8_t, 16> address{};
    std::uint16_t port = 0;
    std::uint32_t scope = 0;
    std::array<std::uint8_t, 16> local_address{};  // Ours that it reached, from which the answer must come.

    bool operator==(const Endpoint&) const = default;
};

// The relay's way out. No call blocks, and none calls back into the relay.
class Transport {
public:
    virtual ~Transport() = default;

    // Takes as much as fits now, and says how much. After a short write, Relay::on_writable follows when there is room.
    virtual std::size_t write(ConnectionId connection, std::span<const std::string_view> parts) = 0;

    // Closes once what was written has had a fair chance to arrive. The relay hears no more of this connection.
    virtual void close(ConnectionId connection) = 0;

    virtual void send_datagram(const Endpoint& to, std::string_view datagram) = 0;
};

}  // namespace cwo::relay
