#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "model/text.hpp"
#include "panel/api.hpp"
#include "wire/keys.hpp"

namespace cwo::panel::api {
namespace {

std::optional<std::string> parameter(std::string_view query, const std::string& name) {
    for (std::size_t start = 0; start < query.size();) {
        const std::size_t end = std::min(query.find('&', start), query.size());
        std::string pair(query.substr(start, end - start));
        start = end + 1;
        if (!pair.starts_with(name + '=')) continue;
        std::ranges::replace(pair, '+', ' ');
        if (auto value = percent_decoded(pair.substr(name.size() + 1))) return value;
        throw host::Refusal(host::Refusal::Kind::invalid, fmt::format("{} must be percent-encoded.", name));
    }
    return std::nullopt;
}

std::size_t count_in(const Call& call, const std::string& name, std::size_t otherwise) {
    const auto text = parameter(call.query, name);
    if (const auto count = text ? parse_number<std::size_t>(*text) : otherwise) return *count;
    throw host::Refusal(host::Refusal::Kind::invalid, fmt::format("{} must be a whole number.", name));
}

host::Page page_in(const Call& call) {
    return {std::string(trimmed(parameter(call.query, "search").value_or(""))), count_in(call, "offset", 0),
            count_in(call, "limit", host::Page().limit)};
}

void write_rules(const Call& call, std::string_view key, host::RuleKind kind) {
    wire::JsonWriter& json = call.json;
    const auto listed = call.backend.moderation.rules(kind, call.actor);
    const Instant now = call.backend.records.clocks().calendar();
    json.key(key).list(listed, [&](const host::ListedRule& entry) {
        json.object([&, &rule = entry.rule] {
            json.key("id").text(entry.id);
            json.key("name").text(printable(rule.name));
            json.key("label").text(entry.label);
            json.key("reason").text(printable(rule.reason));
            if (rule.identity) json.key("identity").text(wire::key_to_text(*rule.identity));
            write_if_any(json, "address", rule.network);
            if (rule.expires) {
                json.key("expires").whole(unix_second(*rule.expires));
                json.key("secondsLeft")
                    .whole(static_cast<std::uint64_t>(std::max(*rule.expires - now, Duration{}) / 1s));
            }
            if (entry.by_address) json.key("byAddress").boolean(true);
        });
    });
}

void write_visited(wire::JsonWriter& json, const host::Visited& visited) {
    constexpr std::array<std::string_view, 3> statuses{"on", "waiting", "away"};
    const host::Person& person = visited.person;
    const store::Visitor& past = person.past;
    json.key("person").text(person.id);
    json.key("name").text(past.name());
    json.key("label").text(person.label);
    json.key("tag").text(person.tag);
    if (past.identity) json.key("identity").text(wire::key_to_text(*past.identity));
    json.key("names").list(past.names, [&](const std::string& name) { json.text(name); });
    write_if_any(json, "address", past.network);
    json.key("loopback").boolean(past.loopback);
    json.key("hasAddress").boolean(visited.has_address);
    json.key("firstSeen").whole(unix_second(past.first_seen));
    json.key("lastSeen").whole(unix_second(past.last_seen));
    json.key("visits").whole(past.visits);
    json.key("kicks").whole(past.kicks);
    json.key("bans").whole(past.bans);
    json.key("status").text(statuses.at(static_cast<std::size_t>(person.status)));
    if (person.connected()) json.key("playerId").whole(number(person.player));
    json.key("banned").boolean(person.banned);
    json.key("muted").boolean(person.muted);
    json.key("allowed").boolean(person.allowed);
}

}  // namespace

void bans(const Call& call) { write_rules(call, "bans", host::RuleKind::ban); }
void mutes(const Call& call) { write_rules(call, "mutes", host::RuleKind::mute); }
void allowed(const Call& call) { write_rules(call, "allowed", host::RuleKind::allowed); }

void history(const Call& call) {
    const auto found = call.backend.moderation.history(page_in(call), call.actor);
    call.json.key("history").list(found.entries, [&](const host::Visited& visited) {
        call.json.object([&] { write_visited(call.json, visited); });
    });
    call.json.key("total").whole(found.total);
}

void chat(const Call& call) {
    wire::JsonWriter& json = call.json;
    const auto lines = call.backend.records.chat().after(count_in(call, "after", 0));
    json.key("chat").list(lines, [&](const host::ChatLine& line) {
        json.object([&] {
            json.key("id").whole(line.id);
            json.key("time").whole(unix_second(line.time));
            json.key("kind").text(line.kind);
            json.key("name").text(line.name);
            json.key("text").text(line.text);
            if (line.player != PlayerId{}) json.key("playerId").whole(number(line.player));
            write_if_any(json, "person", line.person);
            write_if_any(json, "to", line.to);
        });
    });
}

void actions(const Call& call) {
    wire::JsonWriter& json = call.json;
    const auto found = call.backend.moderation.actions(page_in(call), call.actor);
    json.key("actions").list(found.entries, [&](const store::Action& action) {
        json.object([&] {
            json.key("time").whole(unix_second(action.time));
            json.key("by").text(action.by);
            json.key("action").text(action.action);
            json.key("text").text(action.text);
            write_if_any(json, "reason", action.reason);
            write_if_any(json, "person", action.person);
            write_if_any(json, "address", action.network);
        });
    });
    json.key("total").whole(found.total);
}

void moderators(const Call& call) {
    wire::JsonWriter& json = call.json;
    json.key("moderators").list(call.backend.moderators.active(), [&](const store::Moderator& moderator) {
        json.object([&] {
            json.key("name").text(moderator.name);
            json.key("created").whole(unix_second(moderator.created));
        });
    });
}

}  // namespace cwo::panel::api
