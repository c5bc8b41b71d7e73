#include "host/records.hpp"

#include <algorithm>

#include "model/log.hpp"
#include "model/text.hpp"
#include "net/addresses.hpp"

namespace cwo::host {
namespace {

constexpr Duration smallest_correction = 10s;

std::string random_run() { return fmt::format("{:08x}", wire::random_value<std::uint32_t>()); }

// The removal is logged, since a rule that was written by hand may have had a slip in its date.
void log_expired(const std::vector<Rule>& rules, Instant now) {
    for (const Rule& rule : rules) {
        if (rule.expires.value_or(never) <= now)
            log::info("The entry for {} has run out, and is removed from its list.", rule_id(rule));
    }
}

void erase_rule(std::vector<Rule>& rules, const Rule& gone) {
    std::erase_if(rules, [&](const Rule& rule) {
        return gone.identity ? rule.identity == gone.identity : !rule.identity && rule.network == gone.network;
    });
}

}  // namespace

std::string rule_id(const Rule& rule) { return rule.identity ? identity_id(*rule.identity) : rule.network; }

Records::Records(const store::Path& data_folder, Clocks clocks, std::chrono::days address_life)
    : clocks_(std::move(clocks)),
      address_life_(address_life),
      run_(random_run()),
      lists_{store::rule_list(data_folder, RuleKind::ban, net::network_named),
             store::rule_list(data_folder, RuleKind::mute, net::network_named),
             store::rule_list(data_folder, RuleKind::allowed, net::network_named)},
      booted_(clocks_.calendar() - clocks_.since_boot()),
      history_(data_folder),
      actions_(store::action_list(data_folder)) {
    for (auto& each : lists_) each.read();
    actions_.read();
}

Records::~Records() {
    try {
        if (history().has_unsaved()) sync();
    } catch (const std::exception& error) {
        log::error("The last visits are not in the history. {}", error.what());
    }
}

void Records::connect(relay::Settings& settings) {
    settings.bans = rules_for_relay(RuleKind::ban);
    settings.mutes = rules_for_relay(RuleKind::mute);
    settings.allowed = rules_for_relay(RuleKind::allowed);
    settings.on_visit = [this](const relay::Visit& visit) { note_visit(visit); };
    settings.on_chat = [this](const relay::PublicChat& said) {
        chat_.add({.time = clocks_.calendar(),
                   .kind = said.nearby ? "near" : "all",
                   .name = printable(said.label),
                   .text = printable(said.text),
                   .person = person_id(said.identity, said.player),
                   .player = said.player});
    };
}

std::string Records::person_id(const std::optional<PublicKey>& identity, PlayerId player) const {
    return identity ? identity_id(*identity) : fmt::format("guest:{}-{}", run_, number(player));
}

void Records::drop_expired(std::vector<Rule>& rules) const {
    std::erase_if(rules, [now = clocks_.calendar()](const Rule& rule) { return rule.expires.value_or(never) <= now; });
}

std::vector<Rule> Records::rules(RuleKind kind) const {
    std::vector<Rule> all = lists_.at(static_cast<std::size_t>(kind)).known();
    drop_expired(all);
    return all;
}

std::vector<Rule> Records::rules_for_relay(RuleKind kind) const {
    std::vector<Rule> all = rules(kind);
    const Duration lead = clocks_.calendar_lead();
    for (Rule& rule : all)
        if (rule.expires) *rule.expires -= lead;
    return all;
}

std::optional<Rule> Records::add_rule(RuleKind kind, const Rule& rule) {
    std::optional<Rule> replaced;
    list(kind).edit([&](std::vector<Rule>& all) {
        log_expired(all, clocks_.calendar());
        drop_expired(all);
        if (const auto same = std::ranges::find(all, rule_id(rule), rule_id); same != all.end()) replaced = *same;
        erase_rule(all, rule);
        all.push_back(rule);
    });
    std::vector<Rule>& timed = timed_here_.at(static_cast<std::size_t>(kind));
    std::erase_if(timed, [&](const Rule& each) { return std::ranges::count(list(kind).known(), each) == 0; });
    if (rule.expires) timed.push_back(rule);
    return replaced;
}

std::optional<Rule> Records::lift_rule(RuleKind kind, const Chooser& choose) {
    std::optional<Rule> lifted;
    list(kind).edit([&](std::vector<Rule>& all) {
        log_expired(all, clocks_.calendar());
        drop_expired(all);
        lifted = choose(all);
        if (lifted) erase_rule(all, *lifted);
    });
    return lifted;
}

void Records::follow_clock() {
    const Instant booted = clocks_.calendar() - clocks_.since_boot();
    const Duration step = std::chrono::round<std::chrono::seconds>(booted - std::exchange(booted_, booted));
    if (std::chrono::abs(step) < smallest_correction) return;
    for (std::size_t index = 0; index < lists_.size(); ++index) {
        std::vector<Rule>& timed = timed_here_.at(index);
        if (timed.empty()) continue;
        lists_.at(index).edit([&](std::vector<Rule>& all) {
            for (Rule& rule : all)
                if (rule.expires && std::ranges::count(timed, rule) > 0) *rule.expires += step;
        });
        for (Rule& rule : timed) *rule.expires += step;
    }
}

void Records::note_visit(relay::Visit visit) {
    const Duration lead = clocks_.calendar_lead();
    visit.joined += lead;
    visit.seen += lead;
    const std::lock_guard lock(queue_mutex_);
    if (queued_visits_.size() < max_queued_visits) queued_visits_.push_back(std::move(visit));
}

History& Records::history() {
    std::vector<relay::Visit> visits;
    {
        const std::lock_guard lock(queue_mutex_);
        visits.swap(queued_visits_);
    }
    for (const relay::Visit& visit : visits) history_.note(visit, person_id(visit.identity, visit.player));
    return history_;
}

void Records::sync() {
    const Instant since = clocks_.calendar() - address_life_;
    history().sync(since);
    const auto is_stale = [&](const store::Action& action) { return !action.network.empty() && action.time < since; };
    if (std::ranges::none_of(actions_.read(), is_stale)) return;
    actions_.edit([&](std::vector<store::Action>& all) {
        for (store::Action& action : all)
            if (is_stale(action)) action.network.clear();
    });
}

void Records::add_action(store::Action action) {
    action.time = std::chrono::floor<std::chrono::seconds>(clocks_.calendar());
    action.text = clipped_utf8(action.text, store::Action::max_text_bytes);
    actions_.edit([&](std::vector<store::Action>& all) {
        if (all.size() >= store::Action::max_count) {
            const auto said = static_cast<std::size_t>(std::ranges::count(all, "say", &store::Action::action));
            all.erase(said > kept_announcements ? std::ranges::find(all, "say", &store::Action::action) : all.begin());
        }
        all.push_back(action);
    });
}

std::uint64_t Records::rules_revision() const {
    std::uint64_t sum = 0;
    for (const auto& each : lists_) sum += each.revision();
    return sum;
}

}  // namespace cwo::host
