#pragma once

#include <deque>
#include <functional>

#include "sim/network/machine.hpp"

namespace cwo::sim {

// A server and its players in virtual time, which jumps from one event to the next. A seed always plays out alike.
class Session {
public:
    explicit Session(std::uint64_t seed);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    // At most 255. `player` must outlive the session.
    Machine& add(proxy::PlayerSource& player, MachineOptions options = {});

    // `after_frame` is called after each game frame of each machine.
    void run(Duration span, const std::function<void(Machine&)>& after_frame = {});

    Instant now() const { return now_; }
    Server& server() { return server_; }
    std::deque<Machine>& machines() { return machines_; }

private:
    Instant now_ = from_unix_seconds(1.8e9);
    Random random_;
    Server server_;
    std::deque<Machine> machines_;
};

}  // namespace cwo::sim
