#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "net/loop.hpp"
#include "wire/address.hpp"
#include "wire/discovery.hpp"

namespace cwo::net {

struct FoundServer {
    wire::ServerAddress address;
    wire::ServerInfo info;
};

// This machine, and the broadcast address of each IPv4 network that it is on.
std::vector<wire::ServerAddress> local_network_targets(std::uint16_t port = wire::discovery_port);
using SearchTargets = std::function<std::vector<wire::ServerAddress>(std::uint16_t port)>;

// Asks each target, which may be a broadcast address, and listens for a moment.
class ServerSearch {
public:
    static constexpr Duration usual_wait = 300ms;
    static constexpr std::size_t max_found = 64;

    // `done` runs once, on the loop's thread. Servers on this machine come first, then by order of answer.
    ServerSearch(Loop& loop, std::vector<wire::ServerAddress> targets,
                 std::function<void(std::vector<FoundServer>)> done, Duration wait = usual_wait);
    // After it, `done` is not called.
    ~ServerSearch();

private:
    class Asker;
    std::shared_ptr<Asker> asker_;
};

}  // namespace cwo::net
