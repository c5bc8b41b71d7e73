#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/moderation.hpp"
#include "host/moderators.hpp"
#include "host/reach.hpp"
#include "host/settings.hpp"
#include "host/upkeep.hpp"
#include "net/discovery_responder.hpp"
#include "net/server.hpp"
#include "store/recorder.hpp"

namespace cwo::host {

struct Reloaded {
    std::vector<std::string_view> changed;
    std::vector<std::string_view> needing_restart;
    std::string message;
};

// Reads what a start would read in the data folder, and makes nothing. Throws store::FileError.
void check_data_folder(const Settings& settings);

// A whole server, for `cwo serve`, the demo and the game alike: the relay on a thread of its own, with its key, its
// records, discovery, the router's forwarding and the recording. Its members may be called from any other thread.
class Host {
public:
    // Throws std::runtime_error with one line that names the cause. What it can do without is only a warning.
    // Destroying it tells the players, and frees the ports before it returns.
    explicit Host(Settings settings);

    // Opens the recording, if the settings name one; nothing before this call is lost. It moves an earlier file aside,
    // so call it once nothing else can fail the start: that file may be a running server's. Throws store::FileError.
    void start_recording();

    Settings settings() const;

    // Takes all of `wanted`, unless some of it needs a restart. Then it takes nothing, and gives those keys.
    std::vector<std::string_view> change_settings(const Settings& wanted);

    // Reads the config and the lists again, takes what needs no restart, and drops nobody. `text` stands for the config
    // file's. A bad config changes nothing, and throws a Refusal.
    Reloaded reload(const std::optional<std::string>& text = {});

    // Numeric, and with the port that was taken.
    wire::ServerAddress bound() const { return {server_.address(), server_.port()}; }
    bool loopback_only() const { return server_.loopback_only(); }

    // Where a client on this computer joins, with the server's key.
    wire::ServerAddress own_address() const;

    // The invites, and who can use each, as things stand now.
    Reach reach() const;

    // Calls `watcher` now, and from another thread after each change of address or word from the router. It replaces an
    // earlier watcher, and must not call this itself.
    void watch_reach(std::function<void(const Reach&)> watcher);

    // Empty when the server cannot be found by discovery.
    std::optional<std::uint16_t> discovery_port() const;

    const store::Path& data_folder() const { return data_folder_; }
    Instant started() const { return started_; }
    const RelayAccess& relay() const { return relay_; }
    Moderation& moderation() { return moderation_; }
    Moderators& moderators() { return moderators_; }
    Records& records() { return records_; }

private:
    relay::Settings relay_settings();
    std::vector<std::string_view> take_settings(const Settings& wanted);
    void start_discovery();
    void start_watching_network();
    void take_network(const net::NetworkState& network);

    std::mutex change_mutex_;  // Held through a change of settings, and taken before settings_mutex_.
    mutable std::mutex settings_mutex_;
    Settings settings_;
    store::Path data_folder_;
    wire::KeyPair keys_;
    Instant started_ = net::now();
    Moderators moderators_;
    // These two outlive the loop, which tells them of the last departures.
    Records records_;
    store::Recorder recorder_;
    net::Loop loop_;
    net::Server server_;
    RelayAccess relay_;
    Moderation moderation_;
    Upkeep upkeep_{1s, [this] { moderation_.keep_up(); }};
    std::optional<net::DiscoveryResponder> discovery_;

    mutable std::mutex network_mutex_;
    net::NetworkState network_;
    std::mutex watcher_mutex_;  // Held during a call, so that calls come one at a time and in order.
    std::function<void(const Reach&)> watcher_;
    std::optional<net::NetworkWatch> network_watch_;  // Last, since its thread uses the rest.
};

}  // namespace cwo::host
