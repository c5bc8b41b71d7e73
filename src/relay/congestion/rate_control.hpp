#pragma once

#include <cstdint>
#include <limits>

#include "model/time.hpp"

namespace cwo::relay {

inline constexpr double unlimited = std::numeric_limits<double>::infinity();

constexpr double kilobits(double bytes_per_second) { return bytes_per_second * 8 / 1000; }

// What tells of a queue: many times a second, a few times, or a second late.
enum class QueueSource : std::uint8_t { receipts, probes, pings };

// What is known of one direction of a link.
struct LinkReading {
    Duration queue{};      // How much longer a packet takes than on the empty link.
    double delivered = 0;  // Bytes a second that lately got through.
    bool lossy = false;    // It has just lost more than chance explains.
    bool coarse = false;   // `delivered` is only what was sent, so a cut shows much later.
    QueueSource source = QueueSource::receipts;
};

// How many bytes a second a link may be given. There is no limit until a queue builds or much is lost. Then it is a
// little under what got through, until the queue has gone, and from there it rises ever faster until it is not needed.
class RateControl {
public:
    static constexpr Duration queue_to_back_off = 60ms;

    explicit RateControl(double least_rate) : least_rate_(least_rate) {}

    // `held_back` says that the limit has kept something waiting since the last call. Returns true when backing off has
    // not shortened the delay, which therefore is no queue of ours: the caller should take it as the link's own.
    [[nodiscard]] bool update(const LinkReading& reading, bool held_back, Instant now);

    // For when the queue has turned out to be on another link.
    void drop_limit_set_after(Instant time);

    double rate() const { return rate_; }

private:
    bool back_off(const LinkReading& reading, Instant now);

    double least_rate_;
    double rate_ = unlimited;
    Instant updated_{};
    Instant needed_at_{};
    Instant limited_at_{};
    Instant cut_at_{};
    Duration queue_at_cut_{};
    Duration rising_for_{};
    Instant queue_since_ = never;  // Since it was last seen to fall.
    Instant short_queue_since_ = never;
    Duration longest_queue_{};
};

}  // namespace cwo::relay
