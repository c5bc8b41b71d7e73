#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/join_flags.hpp"
#include "game/solo_cells.hpp"
#include "net/connection.hpp"
#include "sim/spots.hpp"

namespace cwo::cli {

// What `watch`, `bot` and `pipe` have in common. The accessors throw UsageError.
class ClientFlags {
public:
    void add_to(CLI::App& command);

    // With a new identity each time, unless --identity names one.
    client::Options options() const;
    net::Impairment impairment() const;
    game::SoloCells solo_cells() const;
    sim::Spot spot() const;
    Instant end(Instant start) const { return seconds_ ? start + from_seconds(*seconds_) : never; }

    bool stands_somewhere() const { return !cell_.empty() || !position_.empty() || !landmark_.empty(); }
    bool has_identity() const { return !identity_.empty(); }
    const std::string& name() const { return name_; }
    void start_logging() const;

private:
    JoinFlags join_;
    std::string cell_;
    std::string worldspace_;
    std::string position_;
    std::string landmark_;
    std::string name_;
    std::string identity_;
    std::optional<std::vector<std::string>> solo_cells_;
    bool plain_ = false;
    bool verbose_ = false;
    std::optional<double> seconds_;
    double latency_ms_ = 0;
    double jitter_ms_ = 0;
    double loss_percent_ = 0;
};

}  // namespace cwo::cli
