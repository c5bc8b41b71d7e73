#include "relay/secure_fanout.hpp"

#include <algorithm>

namespace cwo::relay {
namespace {

constexpr Duration view_interval = 250ms;
// Each player that is looked at earns this much rest, which holds that work to about a tenth of a core.
constexpr Duration rest_per_pair = 1us;
constexpr std::size_t most_pairs_at_once = 4096;

}  // namespace

void SecureFanout::add_viewer(Session& session, Instant now) {
    const PlayerId id = session.player.id();
    viewers_.insert(std::ranges::lower_bound(viewers_, id, {}, &Entry::id),
                    {id, {}, std::make_unique<Viewer>(session)});
    views_wanted_ = std::min(views_wanted_, now);
    timer_.request(now);
}

void SecureFanout::remove_player(PlayerId id) {
    std::erase_if(viewers_, [&](const Entry& entry) { return entry.id == id; });
    for (auto& entry : viewers_) entry.viewer->forget(id);
    interest_.remove(id);
    if (viewers_.empty()) behind_since_ = never;
}

void SecureFanout::player_changed(const Player& player, bool path_broke, Instant now) {
    last_change_ = std::max(last_change_, player.changed_at());
    if (player.changed_at() == now)
        views_wanted_ = std::min(views_wanted_, path_broke ? now : views_updated_ + view_interval);
    timer_.request(now);
}

void SecureFanout::check_route(PlayerId id, Instant now) {
    const auto found = std::ranges::lower_bound(viewers_, id, {}, &Entry::id);
    if (found != viewers_.end() && found->id == id && found->viewer->rerouted(now)) timer_.request(now);
}

Instant SecureFanout::views_due() const {
    return next_to_update_ ? views_rested_ : std::max(views_wanted_, views_rested_);
}

// On a large server one pass over the viewers takes several calls, so that no pose waits for all of it.
void SecureFanout::update_views(Instant now) {
    if (!next_to_update_) {
        interest_.index(players_);
        views_wanted_ = never;
        views_updated_ = now;
    }
    auto next = std::ranges::lower_bound(viewers_, next_to_update_.value_or(PlayerId{}), {}, &Entry::id);
    std::size_t examined = 0;
    for (; next != viewers_.end() && examined < most_pairs_at_once; ++next)
        examined += next->viewer->update_views(interest_, now);
    next_to_update_ = next == viewers_.end() ? std::nullopt : std::optional(next->id);
    views_rested_ = now + rest_per_pair * static_cast<Duration::rep>(examined);
}

std::vector<PlayerId> SecureFanout::flush(Instant now, bool last) {
    timer_.begin_flush();
    if (now >= views_due()) update_views(now);
    timer_.request(views_due());

    std::vector<PlayerId> too_far_behind;
    std::size_t writes = 0;
    for (std::size_t turn = 0; turn < viewers_.size(); ++turn) {
        const std::size_t index = (first_to_serve_ + turn) % viewers_.size();
        if (writes >= settings_.most_writes_at_once && !last) {
            first_to_serve_ = index;
            behind_since_ = std::min(behind_since_, now);
            timer_.request(now);
            return too_far_behind;
        }
        auto& [id, resting_until, viewer] = viewers_[index];
        if (now < resting_until && !last) {
            timer_.request(resting_until);
            continue;
        }
        const Viewer::Sent sent = viewer->send(players_, last_change_, now);
        resting_until = viewer->resting_until();
        writes += sent.writes;
        timer_.request(sent.again);
        if (viewer->too_far_behind(now)) too_far_behind.push_back(id);
    }
    behind_since_ = never;
    // Looking at a viewer costs a little even when nothing is written.
    timer_.end_flush(now, writes + (viewers_.size() / 16));
    return too_far_behind;
}

}  // namespace cwo::relay
