#include "relay/sky_share.hpp"

#include <algorithm>

namespace cwo::relay {

std::optional<wire::WorldState> SkyShare::take(PlayerId player, wire::WorldState state, Instant now) {
    candidates_[player] = Standing::has_a_sky;
    if (player != leader_) return std::nullopt;
    silent_at_ = now + silence_limit;
    state.player = player;
    state.server_time = now;
    if (forced_weather_) state.sky.weather = forced_weather_;
    last_ = state;
    return relayed_.take(now) ? last_ : std::nullopt;
}

void SkyShare::impose(const SkyOverride& sky) {
    if (sky.weather || !sky.minute_of_day) forced_weather_ = sky.weather;
    last_.reset();
}

bool SkyShare::elect(Instant now) {
    const auto current = candidates_.find(leader_);
    const bool present = current != candidates_.end();
    if (now >= silent_at_) {
        silent_at_ = never;
        if (present) current->second = Standing::silent;
    }
    if (present && current->second != Standing::silent) return false;

    // After one silent leader, the rest of a crowd of listeners need not each have a turn.
    auto next = std::ranges::find_if(candidates_,
                                     [&](const auto& entry) { return present && entry.second == Standing::has_a_sky; });
    if (next == candidates_.end())
        next = std::ranges::find_if(candidates_, [](const auto& entry) { return entry.second != Standing::silent; });
    if (next == candidates_.end()) next = present ? current : candidates_.begin();
    const PlayerId chosen = next == candidates_.end() ? PlayerId{} : next->first;
    if (chosen == leader_) return false;
    leader_ = chosen;
    last_.reset();
    silent_at_ = chosen == PlayerId{} ? never : now + silence_limit;
    return true;
}

}  // namespace cwo::relay
