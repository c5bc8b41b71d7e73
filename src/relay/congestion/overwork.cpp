#include "relay/congestion/overwork.hpp"

#include <algorithm>

#include "model/log.hpp"
#include "relay/congestion/rate_control.hpp"

namespace cwo::relay {
namespace {

// About as long as datagrams can wait in the server's socket, and as that shows in clients' smoothed round trips.
constexpr Duration longest_own_delay = 600ms;
constexpr Duration shows_for = 3s;
constexpr Duration worth_telling_after = 5s;
constexpr Duration warning_interval = 5min;

}  // namespace

void Overwork::note(Instant since, Instant now) {
    const Instant from = std::max(since, noted_at_);
    const Duration left = std::max<Duration>(late_for_ - (from - noted_at_), {});
    late_for_ = std::min(left + (now - from), worth_telling_after);
    noted_at_ = now;
    if (late_for_ > RateControl::queue_to_back_off) excuses_until_ = now + shows_for;
    if (late_for_ < worth_telling_after || now < logged_at_ + warning_interval) return;
    logged_at_ = now;
    log::warning("This computer's processor cannot keep up, so players see each other late. Lower max_players");
}

Duration Overwork::own_delay(Instant now) const { return now < excuses_until_ ? longest_own_delay : Duration{}; }

}  // namespace cwo::relay
