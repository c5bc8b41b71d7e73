#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <random>

#include "net/connection.hpp"

namespace cwo::net {

// One direction of an impaired link: holds deliveries back, and loses some.
class DelayLine {
public:
    static constexpr std::size_t max_held = 8192;  // Beyond it the oldest is delivered early.

    DelayLine(Impairment impairment, std::uint32_t seed) : impairment_(impairment), random_(seed) {}

    // In order. What is lost comes after a resend, and holds up whatever follows.
    void add_stream(Instant now, std::function<void()> deliver);
    void add_datagram(Instant now, std::function<void()> deliver);

    void deliver_due(Instant now);
    Instant next_due() const { return held_.empty() ? never : held_.begin()->first; }
    void clear() { held_.clear(); }

private:
    Instant arrival(Instant now);
    bool lost();

    Impairment impairment_;
    std::minstd_rand random_;
    std::multimap<Instant, std::function<void()>> held_;
    Instant stream_clear_at_{};
};

}  // namespace cwo::net
