#include "cli/bot_crowd.hpp"

namespace cwo::cli {

void BotCrowd::add(client::Options options, sim::WandererOptions walk, game::SoloCells solo_cells,
                   net::Impairment impairment) {
    options.keep_players = false;
    bots_.emplace_back(loop_, std::move(options), std::move(walk), std::move(solo_cells), impairment);
}

void BotCrowd::run_frame(Instant now, log::Level level) {
    for (Bot& bot : bots_) {
        bot.seat.log_notices(&bot == &bots_.front() ? level : log::Level::debug);
        bot.reporter.report(now, bot.wanderer.read_player(now), bot.seat.mailbox().latest().link);
    }
}

}  // namespace cwo::cli
