#include "host/moderation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/limits.hpp"
#include "model/log.hpp"

namespace cwo::host {
namespace {

// After a crash, the history is at most this far behind about those who were on.
constexpr Duration presence_interval = 10min;

std::string text_to_show(std::string_view typed) {
    std::string line = one_line("text", typed, limits::message_bytes);
    if (line.empty()) throw Refusal(Refusal::Kind::invalid, "The text must not be empty.");
    return line;
}

std::vector<relay::PlayerReport> all_connected(relay::Relay& relay, Instant now) {
    std::vector<relay::PlayerReport> all = relay.players(now);
    std::ranges::move(relay.waiting(now), std::back_inserter(all));
    return all;
}

}  // namespace

People Moderation::people() {
    records_.follow_clock();
    return {records_, relay_.ask(&all_connected)};
}

std::string Moderation::kick(const Actor& actor, const Order& order) {
    const std::lock_guard lock(mutex_);
    const People::Named named = people().find(order.player, People::Scope::connected, actor);
    const Person& person = named.person;
    const std::string reason = named.reason(order);
    if (!relay_.ask(
            [id = person.player, reason](relay::Relay& relay, Instant now) { return relay.kick(id, reason, now); }))
        throw not_on(person);
    records_.history().count(person.id, &store::Visitor::kicks);
    const std::string done = fmt::format("Kicked {}.", person.label);
    const std::string told = record(actor, {.action = "kick", .text = done, .reason = reason, .person = person.id});
    // Scripts that kick by number expect the bare name, and a number leaves no doubt.
    return named.by_number && told == done && !person.past.names.empty() ? fmt::format("Kicked {}.", person.past.name())
                                                                         : told;
}

std::string Moderation::tell(const Actor& actor, const Order& order) {
    const std::lock_guard lock(mutex_);
    const People::Named named = people().find(order.player, People::Scope::connected, actor);
    const Person& person = named.person;
    const std::string line = text_to_show(order.reason.empty() ? named.rest : order.reason);
    // Players see no other sign that an announcement is for them alone. The mark gives way to a long text.
    const std::string marked = "Moderator, to you: " + line;
    const auto tell = [id = person.player, shown = marked.size() <= limits::message_bytes ? marked : line](
                          relay::Relay& relay, Instant now) { return relay.tell(id, shown, now); };
    if (!relay_.ask(tell)) throw not_on(person);
    records_.chat().add({.time = records_.clocks().calendar(),
                         .kind = "tell",
                         .name = actor.name(),
                         .text = line,
                         .person = person.id,
                         .to = person.label});
    return record(
        actor, {.action = "tell", .text = fmt::format("Told {}.", person.label), .reason = line, .person = person.id});
}

std::string Moderation::say(const Actor& actor, std::string_view text) {
    const std::string line = text_to_show(text);
    const std::lock_guard lock(mutex_);
    relay_.ask([line](relay::Relay& relay, Instant now) { relay.announce(line, now); });
    records_.chat().add({.time = records_.clocks().calendar(), .kind = "say", .name = actor.name(), .text = line});
    return record(actor, {.action = "say", .text = "Sent the announcement.", .reason = line});
}

std::string Moderation::note(const Actor& actor, std::string action, const std::string& done) {
    const std::lock_guard lock(mutex_);
    return record(actor, {.action = std::move(action), .text = done});
}

std::string Moderation::record(const Actor& actor, store::Action action, const std::string& done_for_host) {
    const std::string whole = done_for_host.empty() ? action.text : done_for_host;
    std::string done = actor.is_host() ? whole : action.text;
    log::info("{}: {}", actor.is_host() ? "Operator" : "Moderator " + actor.moderator, whole);
    action.by = actor.name();
    try {
        records_.add_action(std::move(action));
    } catch (const store::FileError& error) {
        log::error("{}", error.what());
        done += fmt::format(" It is not on the record. {}", error.what());
    }
    return done;
}

void Moderation::enforce(RuleKind kind) {
    const std::pair state(records_.rules_revision(), records_.clocks().calendar_lead());
    if (enforced_.contains(kind) && enforced_.at(kind) == state) return;
    relay_.ask([kind, rules = records_.rules_for_relay(kind)](relay::Relay& relay, Instant now) {
        if (kind == RuleKind::ban) relay.set_bans(rules, now);
        if (kind == RuleKind::mute) relay.set_mutes(rules, now);
        if (kind == RuleKind::allowed) relay.set_allowed(rules, now);
    });
    enforced_[kind] = state;
}

void Moderation::note_those_still_here() {
    const Instant now = records_.clocks().session();
    if (presence_due_ == Instant{}) presence_due_ = now + presence_interval;
    if (now < presence_due_) return;
    presence_due_ = now + presence_interval;
    for (const relay::PlayerReport& each : relay_.ask(&all_connected)) {
        if (each.identity || !each.own_name.empty())
            records_.note_visit({each.id, each.identity, each.peer, each.own_name, each.joined, now, !each.waiting});
    }
}

std::vector<std::string> Moderation::keep_up() {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> problems;
    const auto attempt = [&](auto step) {
        try {
            step();
        } catch (const std::exception& error) {
            problems.emplace_back(error.what());
            if (std::ranges::count(problems_, problems.back()) == 0) log::error("{}", error.what());
        }
    };
    attempt([&] { records_.follow_clock(); });
    for (const RuleKind kind : {RuleKind::ban, RuleKind::mute, RuleKind::allowed}) {
        attempt([&] { records_.read_rules(kind); });
        attempt([&] { enforce(kind); });
    }
    attempt([&] { note_those_still_here(); });
    attempt([&] { records_.sync(); });
    return problems_ = problems;
}

void Moderation::set_address_life(std::chrono::days life) {
    const std::lock_guard lock(mutex_);
    records_.set_address_life(life);
}

}  // namespace cwo::host
