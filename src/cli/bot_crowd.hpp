#pragma once

#include <deque>

#include "cli/seat.hpp"
#include "game/reporter.hpp"
#include "sim/wanderer.hpp"

namespace cwo::cli {

// Wandering players, each with a connection of its own.
class BotCrowd {
public:
    // Whether one bot's refusal ends the run. The demo's do not, since kicking one is a thing to try.
    enum class OnRefusal : std::uint8_t { fail, carry_on };

    BotCrowd(net::Loop& loop, OnRefusal on_refusal) : loop_(loop), on_refusal_(on_refusal) {}

    void add(client::Options options, sim::WandererOptions walk, game::SoloCells solo_cells = {},
             net::Impairment impairment = {});

    // The first bot's notices are logged, and speak for the rest.
    void run_frame(Instant now);
    void require_ever_connected() const { bots_.front().seat.require_ever_connected(); }

private:
    struct Bot {
        Bot(net::Loop& loop, client::Options options, sim::WandererOptions walk, game::SoloCells solo_cells,
            net::Impairment impairment)
            : seat(loop, std::move(options), impairment),
              wanderer(std::move(walk)),
              reporter(std::move(solo_cells), seat.mailbox()) {}

        Seat seat;
        sim::Wanderer wanderer;
        game::Reporter reporter;
    };

    net::Loop& loop_;
    OnRefusal on_refusal_;
    std::deque<Bot> bots_;
};

}  // namespace cwo::cli
