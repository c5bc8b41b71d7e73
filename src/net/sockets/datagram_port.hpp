#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "net/sockets/common.hpp"
#include "relay/transport.hpp"
#include "wire/ip.hpp"
#include "wire/secure/datagram.hpp"

namespace cwo::net {

// The server's UDP socket. It answers from the address that a datagram was sent to, which on a machine with several
// is the only one that the client will hear. On Linux it reads and writes in batches.
class DatagramPort {
public:
    static constexpr std::size_t batch = 32;

    struct Received {
        relay::Endpoint from;
        std::string_view bytes;
    };

    explicit DatagramPort(udp::socket socket);

    // Calls `readable` each time that something has come, until close(). It must keep this port alive, and not throw.
    void watch(std::function<void()> readable);
    void close();

    // What has come to the socket that was last readable, without waiting. Valid until the next call.
    std::span<const Received> receive();
    // It may wait for flush(). A datagram that does not fit in the socket is lost, like any other.
    void send(const relay::Endpoint& to, std::string_view datagram);
    void flush();

private:
    void await(udp::socket& socket, std::function<void()> readable);

    udp::socket socket_;
    udp::socket* ready_ = &socket_;
    std::function<void()> readable_;
    bool v6_;
#ifdef _WIN32
    udp::socket* socket_at(const wire::IpAddress& local);

    // Wine sends from the system's choice of address whatever it is told, so there each address gets a socket.
    static constexpr std::size_t max_address_sockets = 16;
    bool needs_address_sockets_ = false;
    std::map<wire::IpAddress, udp::socket> address_sockets_;
    LPFN_WSARECVMSG receive_message_ = nullptr;
#else
    struct Unsent {
        relay::Endpoint to;
        std::string bytes;
    };
    std::array<Unsent, batch> unsent_;
    std::size_t unsent_count_ = 0;
#endif
    // One byte over, so that an oversize datagram shows as one.
    std::array<std::array<char, wire::max_datagram_bytes + 1>, batch> buffers_{};
    std::array<Received, batch> received_{};
};

}  // namespace cwo::net
