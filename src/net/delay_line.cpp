#include "net/delay_line.hpp"

#include <algorithm>

namespace cwo::net {

Instant DelayLine::arrival(Instant now) {
    const auto jitter = impairment_.jitter.count();
    return now + std::max(impairment_.latency + Duration{std::uniform_int_distribution(-jitter, jitter)(random_)},
                          Duration{});
}

bool DelayLine::lost() { return std::bernoulli_distribution(impairment_.loss)(random_); }

void DelayLine::add_stream(Instant now, std::function<void()> deliver) {
    // The sender learns of a loss when the next packet's acknowledgement comes back.
    const Duration resend = 2 * impairment_.latency + 100ms;
    stream_clear_at_ = std::max(stream_clear_at_, arrival(now) + (lost() ? resend : Duration{}));
    held_.emplace(stream_clear_at_, std::move(deliver));
}

void DelayLine::add_datagram(Instant now, std::function<void()> deliver) {
    if (!lost()) held_.emplace(arrival(now), std::move(deliver));
}

void DelayLine::deliver_due(Instant now) {
    while (next_due() <= now || held_.size() > max_held) held_.extract(held_.begin()).mapped()();
}

}  // namespace cwo::net
