#pragma once

#include <cstdint>
#include <string>

#include "net/sockets/common.hpp"

namespace cwo::net {

struct Listeners {
    tcp::acceptor stream;
    udp::socket datagrams;
};

// Both on one port. Throws std::runtime_error with one line that names the cause and the remedy.
Listeners listen_on(asio::io_context& context, const std::string& bind, std::uint16_t port);

}  // namespace cwo::net
