#pragma once

#include <optional>
#include <string>

#include "cli/client_flags.hpp"
#include "net/stop_signal.hpp"

namespace cwo::cli {

struct Track {
    std::string file;
    std::optional<double> start;  // The Unix second at which its time 0 falls.
};

// Plays as one player whose game reports the file's rows, and returns at their end.
void follow_track(const Track& track, const ClientFlags& flags, net::Loop& loop, net::StopSignal& stop);

}  // namespace cwo::cli
