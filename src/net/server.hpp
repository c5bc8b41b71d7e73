#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "net/loop.hpp"
#include "relay/relay.hpp"

namespace cwo::net {

// A relay on real sockets: TCP and UDP on one port.
class Server {
public:
    // Port 0 takes a free one. Throws std::runtime_error with one line that names the cause and the remedy.
    Server(Loop& loop, const std::string& bind, std::uint16_t port, relay::Settings settings);
    // Has the loop tell the clients and close, and does not wait for it.
    ~Server();

    std::uint16_t port() const;
    std::string address() const;  // The numeric address that it is bound to.
    bool loopback_only() const;
    bool on_every_address() const;

    // Runs `work` on the loop's thread, the only one that may touch the relay. Callable from any thread.
    void with_relay(std::function<void(relay::Relay&, Instant now)> work);

private:
    class Sockets;
    std::shared_ptr<Sockets> sockets_;
};

}  // namespace cwo::net
