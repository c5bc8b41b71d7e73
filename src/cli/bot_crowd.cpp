#include "cli/bot_crowd.hpp"

#include "wire/event_data.hpp"

namespace cwo::cli {

void BotCrowd::add(client::Options options, const sim::WandererOptions& walk, game::SoloCells solo_cells,
                   net::Impairment impairment) {
    options.name = walk.name;
    options.keep_players = options.keep_events = false;
    bots_.emplace_back(loop_, std::move(options), walk, std::move(solo_cells), impairment);
}

void BotCrowd::run_frame(Instant now) {
    for (Member& bot : bots_) {
        if (on_refusal_ == OnRefusal::fail)
            bot.session.log_notices(&bot == &bots_.front() ? log::Level::info : log::Level::debug);
        const client::Snapshot& snapshot = bot.session.mailbox().latest();
        const client::LinkStatus& link = snapshot.link;
        const LocalPlayer* player = bot.player.read_player(now);
        bot.reporter.report(now, player, link);
        bot.clock.run_frame(now, snapshot.sky);
        if (const auto gesture = bot.player.take_gesture()) bot.reporter.report_gesture(now, *gesture, player, link);
        if (!chatting_ || link.phase != client::Phase::online) continue;
        if (const auto line = bot.player.take_chat_line(now);
            line && !bot.session.mailbox().send(wire::chat_event(*line)))
            log::debug("A bot's chat line was dropped: too many events are waiting");
    }
}

}  // namespace cwo::cli
