#pragma once

#include "model/time.hpp"

namespace cwo::relay {

// Remembers that the server has been late with its own work, since that looks like a queue on every path.
class Overwork {
public:
    // It has been late from `since` until now. The host is warned once that has gone on for most of the time.
    void note(Instant since, Instant now);
    // How much of a measured delay may be the server's own.
    Duration own_delay(Instant now) const;

private:
    Duration late_for_{};  // Less the time in which it has kept up since.
    Instant noted_at_{};
    Instant excuses_until_ = Instant::min();
    Instant logged_at_ = Instant::min();
};

}  // namespace cwo::relay
