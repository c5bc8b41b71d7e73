#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client/client.hpp"
#include "sim/network/server.hpp"

namespace cwo::sim {

// A client's sockets on the simulated network.
class Line final : public client::Link {
public:
    Line(Route& route, Server& server, const Instant& now) : route_(route), server_(server), now_(now) {}

    // If set, it replaces the `clientTime` of each JSON transform, as another program with another clock would.
    std::function<std::optional<Instant>(Instant)> restamp;

    Instant next_event() const;
    // Gives the client what has come, at that time on its own clock.
    void deliver(client::Client& client, Instant client_now);

    void dial(const wire::ServerAddress& server) override;
    void send(std::string_view bytes) override;
    std::size_t unsent() const override { return unsent_.size(); }
    void send_datagram(std::string_view datagram) override;
    void hang_up() override;

private:
    void knock(client::Client& client, Instant client_now);
    void flush();

    Route& route_;
    Server& server_;
    const Instant& now_;
    Instant next_knock_ = never;
    std::shared_ptr<Connection> connection_;
    std::string unsent_;
};

}  // namespace cwo::sim
