#include "plugin/reported_player.hpp"

#include <algorithm>

namespace cwo::plugin {

void ReportedPlayer::update(Instant now, bool allow_visits, const client::LinkStatus& link, Shared<Extra> extra) {
    allow_visits_ = allow_visits;
    extra_ = std::move(extra);
    const bool weak_now = link.ping > weak_ping || link.loss > weak_loss;
    weak_changes_at_ = weak_now == weak_ ? never : std::min(weak_changes_at_, now + settling_time);
    if (now < weak_changes_at_) return;
    weak_ = weak_now;
    weak_changes_at_ = never;
}

const LocalPlayer* ReportedPlayer::read_player(Instant now) {
    const LocalPlayer* read = game_.player().read_player(now);
    if (read == nullptr) return nullptr;
    player_ = *read;
    player_.stance.no_visits = !allow_visits_ || solo_cells_.contains(player_) || in_private_story(now);
    player_.stance.weak_connection = weak_;
    player_.profile.extra = extra_;
    return &player_;
}

// Only this game knows how far its player's story has come, so it is this one that turns visitors away.
bool ReportedPlayer::in_private_story(Instant now) {
    if (now < next_story_check_) return in_private_story_;
    next_story_check_ = now + 1s;
    proxy::Travel* travel = game_.travel();
    const auto ties = travel != nullptr ? travel->ties() : std::nullopt;
    in_private_story_ = ties && (ties->in_prologue || ties->in_memory);
    return in_private_story_;
}

}  // namespace cwo::plugin
