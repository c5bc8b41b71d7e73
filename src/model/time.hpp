#pragma once

#include <chrono>
#include <cmath>

namespace cwo {

using namespace std::chrono_literals;

using Duration = std::chrono::microseconds;

// A clock that reads Unix time when the process starts and never steps afterwards. It has no now(): portable code is
// given the time, by net::now() or by a simulation.
struct SessionClock {
    using duration = Duration;
};
using Instant = std::chrono::time_point<SessionClock, Duration>;

inline constexpr Instant never = Instant::max();

constexpr double to_seconds(Duration span) { return static_cast<double>(span.count()) / 1e6; }
constexpr double to_unix_seconds(Instant time) { return to_seconds(time.time_since_epoch()); }
inline Duration from_seconds(double seconds) { return Duration{std::llround(seconds * 1e6)}; }
inline Instant from_unix_seconds(double seconds) { return Instant{from_seconds(seconds)}; }

}  // namespace cwo
