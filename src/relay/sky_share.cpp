#include "relay/sky_share.hpp"

#include <algorithm>

namespace cwo::relay {

std::optional<wire::WorldState> SkyShare::take(PlayerId player, wire::WorldState state, Instant now) {
    silent_[player] = false;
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
    const auto current = silent_.find(leader_);
    const bool present = current != silent_.end();
    if (now >= silent_at_) {
        silent_at_ = never;
        if (present) current->second = true;
    }
    if (present && !current->second) return false;

    auto next = std::ranges::find_if(silent_, [](const auto& entry) { return !entry.second; });
    if (next == silent_.end()) next = present ? current : silent_.begin();
    const PlayerId chosen = next == silent_.end() ? PlayerId{} : next->first;
    if (chosen == leader_) return false;
    leader_ = chosen;
    last_.reset();
    silent_at_ = chosen == PlayerId{} ? never : now + silence_limit;
    return true;
}

}  // namespace cwo::relay
