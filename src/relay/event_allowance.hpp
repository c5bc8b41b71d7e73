#pragma once

#include <optional>
#include <string_view>

#include "model/event.hpp"
#include "model/limits.hpp"
#include "model/token_bucket.hpp"

namespace cwo::relay {

// How many events one sender may have relayed.
class EventAllowance {
public:
    // Counts the event, or says which limit it would pass. A refused one costs nothing.
    std::optional<std::string_view> take(const Event& event, Instant now) {
        const bool is_chat = event.channel == chat_channel;
        const auto bytes = static_cast<double>(event.data.size());
        if (is_chat && chat_.available(now) < 1) return "Too much chat: the limit is one line a second, after five.";
        if (events_.available(now) < 1) return "Too many events: the limit is 20 a second, after 60.";
        if (!bytes_.take(now, bytes)) return "Too much data in events: the limit is 32 KiB a second.";
        events_.take(now);
        if (is_chat) chat_.take(now);
        return std::nullopt;
    }

private:
    static constexpr double burst = 60;
    static constexpr double burst_bytes = burst * limits::event_data_bytes;

    TokenBucket events_{20, burst};
    TokenBucket bytes_{32 * 1024, burst_bytes};
    TokenBucket chat_{1, 5};
};

}  // namespace cwo::relay
