#pragma once

#include <deque>

#include "cli/seat.hpp"
#include "game/reporter.hpp"
#include "sim/wanderer.hpp"

namespace cwo::cli {

// Wandering players, each with a connection of its own.
class BotCrowd {
public:
    explicit BotCrowd(net::Loop& loop) : loop_(loop) {}

    void add(client::Options options, sim::WandererOptions walk, game::SoloCells solo_cells = {},
             net::Impairment impairment = {});

    // The first bot's notices are logged at `level`, and speak for the rest.
    void run_frame(Instant now, log::Level level);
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
    std::deque<Bot> bots_;
};

}  // namespace cwo::cli
