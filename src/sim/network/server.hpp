#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "relay/relay.hpp"
#include "sim/network/route.hpp"

namespace cwo::sim {

// The real relay on a simulated network.
class Server final : public relay::Transport {
public:
    // `now` is the session's clock, which is also the server's.
    Server(relay::Settings settings, const Instant& now);

    void start();
    void shut_down();
    void crash();
    bool running() const { return relay_.has_value(); }
    relay::Relay& relay() { return relay_.value(); }

    Bottleneck uplink;
    bool frozen = false;     // Its machine still accepts connections, and buffers what it can.
    Duration turn_length{};  // For this long after each turn of its loop it does nothing, as on a full processor.

    void attach(Route& route) { routes_.push_back(&route); }
    std::shared_ptr<Connection> accept(Route& route);  // Null when nothing listens.

    Instant next_event() const;
    void run();

    std::size_t write(relay::ConnectionId id, std::span<const std::string_view> parts) override;
    void close(relay::ConnectionId id) override;
    void send_datagram(const relay::Endpoint& to, std::string_view datagram) override;

private:
    struct End {
        std::shared_ptr<Connection> connection;
        bool announced = false;
        bool awaits_room = false;
        bool closed = false;
    };

    void serve(relay::ConnectionId id, End& end);

    relay::Settings settings_;
    const Instant& now_;
    std::vector<Route*> routes_;
    std::map<relay::ConnectionId, End> ends_;
    std::uint64_t accepted_ = 0;
    Instant next_poll_ = never;
    Instant busy_until_{};
    std::optional<relay::Relay> relay_;
};

}  // namespace cwo::sim
