#include "cli/watch/watcher.hpp"

#include "cli/console.hpp"

namespace cwo::cli {

bool Watcher::run_frame(Instant now) {
    tick_.run(now);
    while (const auto notice = seat_.next_notice()) display_->show_notice(*notice);
    display_->show_frame(now, tick_.snapshot(), tick_.views());
    return !console::closed();
}

}  // namespace cwo::cli
