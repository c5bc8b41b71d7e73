#include "store/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/limits.hpp"

namespace cwo::store {
namespace {

constexpr Duration longest_disorder = 5s;      // A stamp further back means that the clock was set, or a new session.
constexpr Duration longest_transit = 1s;       // A player's clock further from the server's has drifted or stepped.
constexpr Duration shared_clock_span = 10min;  // A newcomer whose clock is this near another's shares that clock.
constexpr Duration longest_step = 24h;

}  // namespace

std::optional<Cue> Timeline::next() {
    while (auto packet = reader_.next()) {
        if (auto* transform = std::get_if<Transform>(&*packet)) return moved(std::move(*transform));
        const auto* departure = std::get_if<wire::Disconnect>(&*packet);
        if (departure == nullptr || players_.erase(departure->player) == 0) continue;
        if (departure->server_time) advance(server_origin_, *departure->server_time);
        return Cue{at_, at_, departure->player, std::nullopt};
    }
    return std::nullopt;
}

Cue Timeline::moved(Transform transform) {
    const bool was_empty = players_.empty();
    Player& player = players_[transform.player];
    if (players_.size() > limits::players) {
        reader_.fail(fmt::format("more than {} players are on at once", limits::players));
    }

    const Duration before = at_;
    if (transform.server_time) {
        advance(server_origin_, *transform.server_time);
    } else if (transform.client_time) {
        const Instant stamp = *transform.client_time;
        const bool shares_clock =
            newest_client_origin_ && abs(stamp - *newest_client_origin_ - at_) < shared_clock_span;
        if (!player.origin && shares_clock) player.origin = newest_client_origin_;
        if (!player.origin && player.last_at) at_ = std::max(at_, *player.last_at + unstamped_step);
        advance(player.origin, stamp);
        newest_client_origin_ = player.origin;
    } else if (player.last_at) {
        at_ = std::max(at_, *player.last_at + unstamped_step);
    }

    if (was_empty && at_ - before > longest_empty_wait) {
        const Duration skipped = at_ - before - longest_empty_wait;
        at_ -= skipped;
        for (Origin* origin : {&server_origin_, &newest_client_origin_, &player.origin}) {
            if (*origin) **origin += skipped;
        }
    }

    player.last_at = at_;
    player.profile.merge(transform.profile);
    transform.profile = player.profile;
    const Duration taken = transform.client_time ? taken_at(player, *transform.client_time) : at_;
    return {at_, taken, transform.player, std::move(transform)};
}

void Timeline::advance(Origin& origin, Instant stamp) {
    const Duration step = origin ? stamp - *origin - at_ : Duration::max();
    if (step < -longest_transit)
        reader_.warn_once("order", "the time goes back here. Lines play in the file's order, so sort them by time.");
    if (step < -longest_disorder || step > longest_step) {
        origin = stamp - at_;
    } else {
        at_ += std::max(step, Duration{});
    }
}

Duration Timeline::taken_at(Player& player, Instant stamp) const {
    if (!player.origin || abs(stamp - *player.origin - at_) > longest_transit) player.origin = stamp - at_;
    return stamp - *player.origin;
}

}  // namespace cwo::store
