#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "client/notice.hpp"
#include "net/sockets/connector.hpp"
#include "wire/address.hpp"
#include "wire/secure/datagram.hpp"

namespace cwo::net {

// One attempt to reach a server, and the connection that comes of it.
class Call : public std::enable_shared_from_this<Call> {
public:
    // None is called after hang_up(), and none after `unreachable` or `closed`.
    struct Events {
        // `discovered` is the address, if it came from the search of the local network.
        std::function<void(bool loopback, std::optional<tcp::endpoint> discovered)> connected;
        std::function<void(client::Failure::Cause cause)> unreachable;
        std::function<void(std::string_view bytes)> bytes;
        std::function<void(std::string_view datagram)> datagram;
        std::function<void(std::string_view reason)> closed;
    };

    Call(Loop& loop, Events events);

    void dial(const wire::ServerAddress& server, const NearbySearch& nearby);
    void send(std::string_view bytes);
    std::size_t unsent() const { return unsent_.size(); }
    void send_datagram(std::string_view datagram);
    void hang_up();

private:
    void begin(ErrorCode error, tcp::socket socket, bool discovered);
    void read();
    void write();
    void receive();
    void deliver(const std::function<void(std::string_view)>& event, std::string_view bytes);
    void fail(const ErrorCode& error);

    Events events_;
    bool over_ = false;
    Loop& loop_;
    std::shared_ptr<Connector> connector_;
    tcp::socket stream_;
    udp::socket datagrams_;
    std::string unsent_;
    bool awaiting_room_ = false;
    std::array<char, 16384> stream_buffer_{};
    std::array<char, wire::max_datagram_bytes + 1> datagram_buffer_{};
};

}  // namespace cwo::net
