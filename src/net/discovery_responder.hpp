#pragma once

#include <memory>
#include <vector>

#include "net/loop.hpp"
#include "net/server.hpp"
#include "wire/discovery.hpp"

namespace cwo::net {

// Tells the local network about a server. One that listens only on loopback is found only from this machine.
class DiscoveryResponder {
public:
    // `loop` is the server's, and the server must outlive this. Throws std::runtime_error when the port is taken.
    DiscoveryResponder(Loop& loop, Server& server, std::uint16_t port = wire::discovery_port);
    ~DiscoveryResponder();

    std::uint16_t port() const;

    // The subnets that are answered beside the private ranges. For any thread.
    void also_answer(std::vector<wire::Subnet> subnets);

private:
    class Answerer;
    std::shared_ptr<Answerer> answerer_;
};

}  // namespace cwo::net
