#pragma once

#include <array>
#include <span>
#include <string_view>

#include "net/sockets/common.hpp"
#include "relay/transport.hpp"
#include "wire/secure/datagram.hpp"

namespace cwo::net {

// The server's UDP socket. On Linux it reads in batches, and answers from the address that a datagram was sent to,
// which on a machine with several is the only one that the client will hear.
class DatagramPort {
public:
    static constexpr std::size_t batch = 32;

    struct Received {
        relay::Endpoint from;
        std::string_view bytes;
    };

    explicit DatagramPort(udp::socket socket);

    // What has come, without waiting. Valid until the next call.
    std::span<const Received> receive();
    // A datagram that does not fit in the socket is lost, like any other.
    void send(const relay::Endpoint& to, std::string_view datagram);

    udp::socket& socket() { return socket_; }

private:
    udp::socket socket_;
    bool v6_;
    // One byte over, so that an oversize datagram shows as one.
    std::array<std::array<char, wire::max_datagram_bytes + 1>, batch> buffers_{};
    std::array<Received, batch> received_{};
};

}  // namespace cwo::net
