#pragma once

#include <optional>
#include <string>

#include "net/discovery.hpp"
#include "plugin/config.hpp"

namespace cwo::plugin {

// The relay inside the game. It lives on the loop's thread.
class HostedServer {
public:
    // Throws std::runtime_error with one line that names the cause and the remedy.
    HostedServer(net::Loop& loop, const Hosting& hosting, const store::Path& data_folder, std::uint16_t discovery_port);

    const Hosting& hosting() const { return hosting_; }

    // Where the host's own game joins.
    wire::ServerAddress own_address() const;

    // Writes the invite to the data folder, and returns what to tell the host.
    std::string publish_invite(const std::string& public_address) const;

private:
    Hosting hosting_;
    store::Path invite_file_;
    wire::KeyPair keys_;
    net::Server server_;
    std::optional<net::DiscoveryResponder> responder_;
};

}  // namespace cwo::plugin
