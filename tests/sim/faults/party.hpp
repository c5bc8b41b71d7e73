#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "sim/faults/restless_player.hpp"
#include "sim/network/simulation.hpp"

namespace cwo::sim::test {

struct Seat {
    std::string name;
    RestlessPlayer player;
    Machine* machine = nullptr;
    int launches = 1;
    Duration wall_clock_error{};
    Instant sleeps_until{};
};

// The players of one simulated session, each with a machine, a link and a world that are drawn from the seed.
class Party {
public:
    Party(std::uint64_t seed, bool narrate);

    Random& random() { return random_; }
    std::deque<Seat>& seats() { return seats_; }
    Simulation& session() { return session_; }
    bool is_crowd() const { return crowd_; }
    // A long session has outages that outlast every time-out.
    bool is_long() const { return long_; }

    double seconds() const { return to_seconds(session_.now() - began_); }
    void tell(std::string_view who, std::string_view what) const;

private:
    void seat_player(bool secure, bool all_secure);
    Conditions healthy_link();

    Random random_;
    std::deque<Seat> seats_;
    Simulation session_;
    Instant began_ = session_.now();
    bool narrate_;
    bool crowd_ = false;
    bool long_ = false;
};

}  // namespace cwo::sim::test
