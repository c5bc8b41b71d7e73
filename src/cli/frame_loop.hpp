#pragma once

#include <functional>

#include "net/stop_signal.hpp"

namespace cwo::cli {

// Calls `frame` 60 times a second until `end`, or until it returns false. Frames that are missed are skipped.
// Returns whether it ran to the end.
bool run_frames(net::StopSignal& stop, Instant end, const std::function<bool(Instant now)>& frame);

}  // namespace cwo::cli
