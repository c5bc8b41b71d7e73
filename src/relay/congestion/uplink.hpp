#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "relay/congestion/overwork.hpp"
#include "relay/congestion/rate_control.hpp"
#include "relay/session.hpp"
#include "relay/settings.hpp"

namespace cwo::relay {

// Decides how fast each client may be sent to. A queue that most paths have at once is the host's own, and the rate
// that it allows is shared evenly; what a path has on top of that is its own affair.
class Uplink {
public:
    static constexpr Duration interval = 100ms;

    explicit Uplink(const Settings& settings) : settings_(settings) {}

    void update(std::span<Session* const> sessions, Instant now);
    // Before anything is sent to it.
    void add(Session& session, std::size_t sessions, Instant now) const;
    // The server itself is late, so for a while a short delay says nothing of the links.
    void note_overwork(Instant since, Instant now) { overwork_.note(since, now); }
    void report(Metrics& metrics) const;
    // Another update would change nothing that is reported, unless something is sent first.
    bool at_rest() const;

private:
    // No line that serves a game is thinner, in bytes a second.
    static constexpr double least_host_rate = 16'000;

    void measure(Session& session, Instant now) const;
    void choose_measuring(Session& session, bool by_datagram, std::size_t sessions, Instant now) const;
    Duration find_shared_queue(std::span<Session* const> sessions, Instant now);
    void control_host(std::span<Session* const> sessions, Duration shared_queue, Instant now);
    double limit() const;
    bool line_is_full() const { return host_.rate() != unlimited && host_.rate() <= limit(); }
    double even_share(std::span<Session* const> sessions);
    void log_changes(std::span<Session* const> sessions, Instant now);

    const Settings& settings_;
    RateControl host_{least_host_rate};
    Instant updated_{};
    Duration recent_shared_queue_{};
    Overwork overwork_;
    double sending_ = 0;  // Bytes a second.
    std::size_t held_back_ = 0;
    bool holding_back_ = false;
    bool told_of_limit_ = false;
    Instant limit_needed_at_ = Instant::min();
    std::vector<Duration> queues_;
    using NetworkQueue = std::pair<std::string_view, Duration>;
    std::vector<NetworkQueue> by_network_;
    std::vector<double> demands_;
};

}  // namespace cwo::relay
