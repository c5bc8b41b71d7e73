#pragma once

#include <memory>

#include "cli/session.hpp"
#include "cli/watch/display.hpp"
#include "game/tick.hpp"
#include "sim/standing_player.hpp"
#include "sim/world.hpp"

namespace cwo::cli {

// The fake client: the game's own tick, run on a simulated world and shown on a display.
class Watcher {
public:
    Watcher(Session& session, game::Settings settings, const sim::Spot& spot, std::string name,
            std::unique_ptr<Display> display)
        : session_(session),
          player_(spot, std::move(name)),
          tick_(std::move(settings), session.mailbox(), world_, world_),
          display_(std::move(display)) {}

    // False once nobody is reading.
    bool run_frame(Instant now);

private:
    Session& session_;
    sim::StandingPlayer player_;
    sim::World world_{player_};
    game::Tick tick_;
    std::unique_ptr<Display> display_;
};

}  // namespace cwo::cli
