#pragma once

#include "model/time.hpp"

namespace cwo {

// Picks events out of a faster stream so that they average one for each interval, whatever the stream's own rate.
class Pace {
public:
    bool due(Instant now) const { return now + slack >= next_; }

    void mark(Instant now, Duration interval) {
        const bool on_schedule = due(now) && now < next_ + interval / 2;
        next_ = (on_schedule ? next_ : now) + interval;
    }

private:
    static constexpr Duration slack = 3ms;  // Else a frame that is a hair early costs a whole frame.
    Instant next_{};
};

}  // namespace cwo
