#pragma once

#include "model/time.hpp"

namespace cwo::relay {

// Remembers that the server has been late with its own work, since that looks like a queue on every path.
class Overwork {
public:
    // Warns the host once it has lasted.
    void note(Instant now);
    // How much of a measured delay may be the server's own.
    Duration own_delay(Instant now) const;

private:
    Instant since_ = never;
    Instant noted_at_ = Instant::min();
    Instant logged_at_ = Instant::min();
};

}  // namespace cwo::relay
