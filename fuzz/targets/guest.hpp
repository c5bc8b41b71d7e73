#pragma once

#include <string>
#include <vector>

#include "client/client.hpp"
#include "game/tick.hpp"
#include "sim/sky.hpp"
#include "sim/standing_player.hpp"
#include "sim/world.hpp"

namespace cwo::fuzz {

// An honest player: the real client, tick and controller in a simulated world, standing by the examples' walk.
class Guest final : public client::Link {
public:
    explicit Guest(client::Options options);

    // One game frame, in which the world must be asked for nothing that the game would punish.
    void frame(Instant now);

    void dial(const wire::ServerAddress& /*server*/) override { ++dials; }
    void send(std::string_view bytes) override { said += bytes; }
    std::size_t unsent() const override { return clogged ? said.size() : 0; }
    void send_datagram(std::string_view datagram) override { datagrams.emplace_back(datagram); }
    void hang_up() override { ++hang_ups; }

    client::Mailbox mailbox;
    client::Client client;
    sim::StandingPlayer standing;

    // What the client has done, for the caller to act on.
    int dials = 0;
    int hang_ups = 0;
    std::string said;
    std::vector<std::string> datagrams;
    bool clogged = false;

private:
    sim::World world_{standing};
    sim::Sky sky_;
    game::Tick tick_;
};

}  // namespace cwo::fuzz
