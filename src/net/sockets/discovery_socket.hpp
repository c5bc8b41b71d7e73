#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string_view>

#include "model/log.hpp"
#include "net/contained.hpp"
#include "net/sockets/common.hpp"
#include "wire/discovery.hpp"

namespace cwo::net {

// A socket that hands over each datagram until it is closed. `owner` keeps it alive that long.
class DiscoverySocket {
public:
    using Handler = std::function<void(std::string_view datagram, const udp::endpoint& from)>;

    explicit DiscoverySocket(asio::io_context& context) : socket_(context) {}

    udp::socket& socket() { return socket_; }

    void listen(const std::shared_ptr<void>& owner, const Handler& handler) {
        socket_.async_receive_from(asio::buffer(buffer_), from_,
                                   [this, owner, handler](const ErrorCode& error, std::size_t size) {
                                       if (!socket_.is_open()) return;
                                       // Windows reports here that an earlier datagram found its port closed.
                                       if (!error) contained([&] { handler({buffer_.data(), size}, from_); });
                                       listen(owner, handler);
                                   });
    }

    void send(std::string_view datagram, const udp::endpoint& to) {
        ErrorCode error;
        socket_.non_blocking(true, error);
        socket_.send_to(asio::buffer(datagram), to, 0, error);
        if (error) log::debug("Discovery cannot reach {}: {}", to.address().to_string(), error.message());
    }

    void close() {
        ErrorCode ignored;
        socket_.close(ignored);
    }

private:
    udp::socket socket_;
    udp::endpoint from_;
    std::array<char, wire::max_discovery_bytes + 1> buffer_{};
};

}  // namespace cwo::net
