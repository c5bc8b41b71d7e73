#include "fallout4/check_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cwo::fallout4 {
namespace {

std::string first_few(const std::vector<std::string_view>& purposes) {
    constexpr std::size_t few = 3;
    std::string text;
    for (std::size_t index = 0; index < std::min(few, purposes.size()); ++index)
        text.append(index == 0 ? "" : "; ").append(purposes[index]);
    return purposes.size() > few ? fmt::format("{}; and {} more", text, purposes.size() - few) : text;
}

}  // namespace

bool CheckList::run(Duration now) {
    while (results_.size() < checks_.size()) {
        const Check& check = checks_[results_.size()];
        if (!begun_at_) {
            if (const std::string obstacle = obstacle_to(check); !obstacle.empty()) {
                finish(Outcome::left_out, fmt::format("not tried, since {}: {}", obstacle, check.expectation));
                continue;
            }
            begun_at_ = now;
            if (check.begin) check.begin();
        }
        const bool holds = !check.holds || check.holds();
        const Duration taken = now - *begun_at_;
        if (holds && taken >= check.shown_for)
            finish(check.holds ? Outcome::passed : Outcome::unread,
                   (check.holds ? "yes: " : "only you can tell whether ") + check.expectation);
        else if (taken >= check.shown_for + check.patience)
            finish(Outcome::failed, "NO: " + check.expectation);
        else
            return false;
    }
    return true;
}

std::string CheckList::obstacle_to(const Check& check) const {
    if (!switches_.on(check.feature)) return "it is off";
    for (const Feature needed : check.needs) {
        if (!switches_.on(needed)) return fmt::format("{} is off", info_of(needed).name);
        for (std::size_t done = 0; done < results_.size(); ++done)
            if (results_[done].feature == needed && results_[done].outcome == Outcome::failed && checks_[done].blocks)
                return fmt::format("{} failed", info_of(needed).name);
    }
    return std::string(check.obstacle ? check.obstacle() : "");
}

void CheckList::finish(Outcome outcome, std::string text) {
    results_.push_back({checks_[results_.size()].feature, outcome, std::move(text)});
    begun_at_.reset();
}

CheckList::Outcome CheckList::outcome_of(Feature feature) const {
    Outcome gravest = Outcome::left_out;
    for (const Result& result : results_)
        if (result.feature == feature) gravest = std::max(gravest, result.outcome);
    return gravest;
}

std::vector<std::string_view> CheckList::failed_features() const {
    std::vector<std::string_view> names;
    for (const FeatureInfo& info : features)
        if (outcome_of(info.feature) == Outcome::failed) names.push_back(info.name);
    return names;
}

std::string CheckList::summary() const {
    std::vector<std::string_view> failed;
    std::vector<std::string_view> off;
    for (const FeatureInfo& info : features) {
        if (outcome_of(info.feature) == Outcome::failed)
            failed.push_back(info.purpose);
        else if (!switches_.on(info.feature))
            off.push_back(info.purpose);
    }
    return fmt::format("Self-check: {}.{}", failed.empty() ? "nothing failed" : "failed at " + first_few(failed),
                       off.empty() ? "" : fmt::format(" Off, and so not tried: {}.", first_few(off)));
}

std::string CheckList::report() const {
    constexpr std::array<std::string_view, 4> verdicts{"not tried", "cannot be read back", "passed", "FAILED"};
    std::string text;
    for (const FeatureInfo& info : features) {
        const Outcome outcome = outcome_of(info.feature);
        if (!switches_.on(info.feature) && outcome != Outcome::failed) {
            text += fmt::format("{}: off ({})\r\n", info.name, switches_.why_off(info.feature));
            continue;
        }
        text += fmt::format("{}: {}\r\n", info.name, verdicts.at(static_cast<std::size_t>(outcome)));
        for (const Result& result : results_)
            if (result.feature == info.feature) text += fmt::format("    {}\r\n", result.text);
    }
    return text;
}

}  // namespace cwo::fallout4
