#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fallout4/features.hpp"
#include "model/time.hpp"

namespace cwo::fallout4 {

// One thing that the self-check asks of the game and reads back.
struct Check {
    Feature feature;
    std::string expectation;     // What should be so, as in "the copy has 3D".
    std::vector<Feature> needs;  // It is left out when one of these is off or has failed.
    std::function<void()> begin;
    // Asked each frame. Without it the game has no result to read, and the player is told what to look for.
    std::function<bool()> holds;
    std::function<std::string_view()> obstacle;  // Why it cannot be tried here and now; empty when it can.
    Duration shown_for{};                        // It passes no sooner, so that the player sees it.
    Duration patience = 3s;
    bool blocks = true;  // Its failure keeps the checks that need its feature from being tried.
};

// Runs checks one after another and gives each feature a verdict. Its clock is the time run unpaused.
class CheckList {
public:
    explicit CheckList(const FeatureSwitches& switches) : switches_(switches) {}

    void add(Check check) { checks_.push_back(std::move(check)); }
    void let_others_follow_last() { checks_.back().blocks = false; }

    // Once a frame. True when all have been run.
    bool run(Duration now);

    std::vector<std::string_view> failed_features() const;
    std::size_t checks_left() const { return checks_.size() - results_.size(); }

    // What failed and what is off, in the player's words and short enough for the HUD.
    std::string summary() const;

    // A line for each feature with its verdict, and under it a line for each of its checks.
    std::string report() const;

private:
    enum class Outcome : std::uint8_t { left_out, unread, passed, failed };

    struct Result {
        Feature feature;
        Outcome outcome;
        std::string text;
    };

    std::string obstacle_to(const Check& check) const;
    Outcome outcome_of(Feature feature) const;
    void finish(Outcome outcome, std::string text);

    const FeatureSwitches& switches_;
    std::vector<Check> checks_;
    std::vector<Result> results_;  // One for each check that has been run.
    std::optional<Duration> begun_at_;
};

}  // namespace cwo::fallout4
