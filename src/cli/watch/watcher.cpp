#include "cli/watch/watcher.hpp"

#include "cli/console.hpp"
#include "cli/watch/words.hpp"

namespace cwo::cli {

bool Watcher::run_frame(Instant now) {
    tick_.run(now);
    while (const auto notice = session_.next_notice()) display_->show_notice(*notice);
    for (const Event& event : tick_.events())
        if (const auto words = event_in_words(event, tick_.snapshot().players))
            display_->show_event(event.player, *words);
    display_->show_frame(now, tick_.snapshot(), tick_.views());
    return !console::closed();
}

}  // namespace cwo::cli
