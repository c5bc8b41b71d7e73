#pragma once

#include <deque>

#include "cli/session.hpp"
#include "game/reporter.hpp"
#include "sim/bot.hpp"
#include "sim/running_clock.hpp"

namespace cwo::cli {

// Wandering players, each with a connection of its own.
class BotCrowd {
public:
    // Whether one bot's refusal ends the run. The demo's do not, since kicking one is a thing to try.
    enum class OnRefusal : std::uint8_t { fail, carry_on };

    BotCrowd(net::Loop& loop, OnRefusal on_refusal) : loop_(loop), on_refusal_(on_refusal) {}

    void add(client::Options options, const sim::WandererOptions& walk, game::SoloCells solo_cells = {},
             net::Impairment impairment = {});

    // From now on each bot says something to everyone about twice a minute.
    void start_chatting() { chatting_ = true; }

    // The first bot's notices are logged, and speak for the rest.
    void run_frame(Instant now);
    void require_ever_connected() const { bots_.front().session.require_ever_connected(); }

private:
    struct Member {
        Member(net::Loop& loop, client::Options options, const sim::WandererOptions& walk, game::SoloCells solo_cells,
               net::Impairment impairment)
            : session(loop, std::move(options), impairment),
              player(walk),
              reporter(std::move(solo_cells), session.mailbox()),
              clock(session.mailbox()) {}

        Session session;
        sim::Bot player;
        game::Reporter reporter;
        sim::RunningClock clock;
    };

    net::Loop& loop_;
    OnRefusal on_refusal_;
    bool chatting_ = false;
    std::deque<Member> bots_;
};

}  // namespace cwo::cli
