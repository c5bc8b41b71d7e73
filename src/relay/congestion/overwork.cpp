#include "relay/congestion/overwork.hpp"

#include "model/log.hpp"

namespace cwo::relay {
namespace {

// About as long as datagrams can wait in the server's socket, and as that shows in clients' smoothed round trips.
constexpr Duration longest_own_delay = 600ms;
constexpr Duration shows_for = 3s;
constexpr Duration worth_telling_after = 5s;
constexpr Duration warning_interval = 5min;

}  // namespace

void Overwork::note(Instant now) {
    if (now > noted_at_ + shows_for) since_ = now;
    noted_at_ = now;
    if (now < since_ + worth_telling_after || now < logged_at_ + warning_interval) return;
    logged_at_ = now;
    log::warning("This computer's processor cannot keep up, so players see each other late. Lower max_players");
}

Duration Overwork::own_delay(Instant now) const { return now < noted_at_ + shows_for ? longest_own_delay : Duration{}; }

}  // namespace cwo::relay
