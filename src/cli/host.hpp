#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/host_options.hpp"
#include "net/discovery.hpp"
#include "net/server.hpp"
#include "panel/http_edge.hpp"
#include "store/recorder.hpp"

namespace cwo::cli {

// A running server with all that goes with it: bans, the panel, discovery and the recording.
class Host {
public:
    // Throws std::runtime_error with one line that names the cause. What it can do without is only a warning.
    explicit Host(const HostOptions& options);

    // What the operator needs to know, a line each, without newlines.
    std::vector<std::string> banner() const;

    // Where a client on this machine joins, with the server's key.
    wire::ServerAddress address() const;

private:
    struct Stored {
        store::Path folder;
        wire::KeyPair keys;
        std::vector<Ban> bans;
        std::string token;
    };

    static Stored load(const HostOptions& options);
    relay::Settings relay_settings();
    std::vector<std::string> invites() const;
    void start_panel();
    void start_discovery();

    HostOptions options_;
    Stored stored_;
    store::Recorder recorder_;  // It outlives the loop, which writes the last departures to it.
    net::Loop loop_;
    net::Server server_;
    std::optional<panel::HttpServer> panel_;
    std::optional<net::DiscoveryResponder> discovery_;
};

}  // namespace cwo::cli
