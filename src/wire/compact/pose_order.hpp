#pragma once

#include <algorithm>
#include <optional>

#include "wire/compact/pose.hpp"

namespace cwo::wire {

// A pose carries only the low bits of its time, so after a longer pause the sender sends a whole state.
inline constexpr Duration max_pose_gap = 3s;

// No state is overtaken by this much. One that seems to be shows that a clock, or our reading of the short times, has
// slipped, and it mends that.
inline constexpr Duration pose_time_slip = 8s;

// Poses that the stream held up are stale while newer ones are coming by datagram.
inline constexpr Duration stream_pose_holdoff = 250ms;

// Datagrams wait in the socket while a process is suspended, and a pose over five seconds old would be read as one from
// the future. Those that come at once after a long silence may be such; the stream has carried the poses meanwhile.
class DatagramBacklog {
public:
    // Call it for every authentic datagram.
    bool may_be_old(Instant now) {
        if (heard_ && now - *heard_ > long_silence) drained_ = now + drain_time;
        heard_ = now;
        return now < drained_;
    }

private:
    static constexpr Duration long_silence = 4s;
    static constexpr Duration drain_time = 100ms;

    std::optional<Instant> heard_;
    Instant drained_ = Instant::min();
};

// Puts one player's states and poses, which travel apart and overtake each other, back into one rising order.
class PoseOrder {
public:
    // Whether the pose inside a state is news. The state's other parts always are.
    bool accept_state(Instant time, std::uint8_t leg) {
        if (time_ && leg == leg_ && time <= *time_ && time > *time_ - pose_time_slip) return false;
        time_ = time;
        leg_ = leg;
        old_since_.reset();
        return true;
    }

    // Empty for a pose that is old, or of a leg whose state has not come yet or has been left behind.
    std::optional<TimedPose> accept_pose(const PackedPose& packed, Instant now) {
        if (!time_) return std::nullopt;
        TimedPose timed = packed.unpack(*time_ + max_pose_gap);
        if (timed.leg != leg_) return std::nullopt;
        if (timed.time <= *time_ && ends_old_run(timed.time, now)) timed = packed.unpack(timed.time + pose_time_wrap);
        if (timed.time <= *time_) return std::nullopt;
        time_ = timed.time;
        old_since_.reset();
        return timed;
    }

    std::uint8_t leg() const { return leg_; }

private:
    struct OldPose {
        Instant time;
        Instant arrived;
    };

    // Poses that seem old for a second, and keep pace with the clock, are not late. They are so far ahead of a state
    // that the stream held up that their time has wrapped.
    bool ends_old_run(Instant time, Instant now) {
        if (!old_since_) old_since_ = OldPose{time, now};
        return std::min(time - old_since_->time, now - old_since_->arrived) >= 1s;
    }

    std::optional<Instant> time_;
    std::optional<OldPose> old_since_;
    std::uint8_t leg_ = 0;
};

}  // namespace cwo::wire
