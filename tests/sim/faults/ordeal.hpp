#pragma once

#include <cstdint>
#include <string>

namespace cwo::sim::test {

// Plays one session full of faults, heals it, and requires every world to agree with the truth 2 s after the last
// reconnection. Returns what went wrong, or nothing. `narrate` prints each fault and the programs' logs.
std::string run_ordeal(std::uint64_t seed, bool narrate);

}  // namespace cwo::sim::test
