#include "relay/congestion/rate_control.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cwo::relay {
namespace {

constexpr Duration queue_to_rise = 30ms;
constexpr Duration time_to_drain = 1s;
constexpr Duration queue_that_changes = 15ms;
constexpr Duration time_to_show = 500ms;
constexpr Duration queue_that_falls = 30ms;
constexpr Duration patience_with_a_queue = 3s;
constexpr Duration unneeded_limit = 1s;
constexpr Duration coarse_age = 1200ms;
constexpr Duration longest_step = 200ms;

// The rise starts gently, since the capacity is most likely still near. It is thirtyfold after four seconds.
constexpr double first_rise_per_second = 0.15;
constexpr double added_rise_per_second = 0.35;

// The later a queue would show, the slower the rate must rise.
int slowness_of(QueueSource source) {
    if (source == QueueSource::receipts) return 1;
    return source == QueueSource::probes ? 2 : 4;
}

}  // namespace

bool RateControl::update(const LinkReading& reading, bool held_back, Instant now) {
    const Duration step = std::min(now - std::exchange(updated_, now), longest_step) / slowness_of(reading.source);
    if (reading.queue > queue_to_back_off || reading.lossy) return back_off(reading, now);
    queue_since_ = never;
    if (held_back) needed_at_ = now;
    // No queue drains in half its length, so this was a stall, of the link or of a machine, and it is over.
    const bool was_stall = reading.queue <= queue_to_rise && now < cut_at_ + queue_at_cut_ / 2;
    if (was_stall || now > needed_at_ + unneeded_limit) rate_ = unlimited;
    // A short queue is given time to drain. One that stays may be the link's own delay, and only rising can tell.
    short_queue_since_ = reading.queue > queue_to_rise ? std::min(short_queue_since_, now) : never;
    if (rate_ == unlimited || (short_queue_since_ != never && now < short_queue_since_ + time_to_drain)) return false;
    rising_for_ += step;
    rate_ *= std::exp((first_rise_per_second + (added_rise_per_second * to_seconds(rising_for_))) * to_seconds(step));
    return false;
}

void RateControl::drop_limit_set_after(Instant time) {
    if (limited_at_ <= time) return;
    rate_ = unlimited;
    queue_since_ = never;
}

bool RateControl::back_off(const LinkReading& reading, Instant now) {
    // While a queue lasts, what gets through is the capacity. The rest of it drains the queue in about a second.
    const double share = std::clamp(1 - to_seconds(reading.queue), 0.5, reading.coarse ? 0.8 : 0.9);
    const double fitting = std::max(least_rate_, reading.delivered * share);
    // A delay that merely stays may be no queue of ours. What gets through would follow each cut, down to nothing, so
    // then we cut only now and again.
    const bool worse = queue_since_ == never || reading.lossy || reading.queue > queue_at_cut_ + queue_that_changes;
    const bool stays =
        reading.queue > queue_at_cut_ - queue_that_changes && now > cut_at_ + time_to_show + reading.queue;
    // A coarse reading shows a cut only much later, and until then must not cause another.
    if (reading.coarse ? now > cut_at_ + coarse_age + reading.queue : worse || stays || fitting > rate_) {
        const double before =
            std::exchange(rate_, stays && !worse ? std::max(least_rate_, std::min(fitting, rate_ * 0.8)) : fitting);
        if (before == unlimited) limited_at_ = now;
        // A deep cut shows that the ones before were too shallow to tell anything.
        if (rate_ < before * 0.6) queue_since_ = never;
        cut_at_ = now;
        queue_at_cut_ = reading.queue;
    }
    needed_at_ = now;
    rising_for_ = {};
    short_queue_since_ = never;
    if (queue_since_ == never || reading.queue < longest_queue_ * 3 / 4 - queue_that_falls) {
        queue_since_ = now;
        longest_queue_ = reading.queue;
    }
    longest_queue_ = std::max(longest_queue_, reading.queue);
    // News of our backing off has to pass through the queue itself.
    if (now < queue_since_ + patience_with_a_queue + 2 * longest_queue_) return false;
    queue_since_ = never;
    rising_for_ = 3s;
    return true;
}

}  // namespace cwo::relay
