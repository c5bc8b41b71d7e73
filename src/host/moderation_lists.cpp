#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "host/moderation.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"
#include "relay/gate.hpp"
#include "relay/lists.hpp"

namespace cwo::host {
namespace {

using Scope = People::Scope;

struct Verbs {
    const char* add;
    const char* added;
    const char* lift;
    const char* lifted;
    const char* entry;
};

const Verbs& verbs_for(RuleKind kind) {
    static constexpr std::array<Verbs, 3> verbs{{{"ban", "Banned", "unban", "Lifted the ban on", "ban"},
                                                 {"mute", "Muted", "unmute", "Unmuted", "mute"},
                                                 {"allow", "Allowed", "disallow", "Disallowed", "allowed player"}}};
    return verbs.at(static_cast<std::size_t>(kind));
}

// To the second, as it is stored.
std::optional<Instant> end_of(const Order& order, Instant now) {
    if (!order.length) return std::nullopt;
    if (*order.length < 1s || *order.length > longest_ban)
        throw Refusal(Refusal::Kind::invalid, "It can last from a second to 100 years, or for ever.");
    return std::chrono::ceil<std::chrono::seconds>(now + *order.length);
}

// They have neither an identity nor an address that this order can go by.
[[noreturn]] void refuse_as_unlistable(RuleKind kind, const Person& person) {
    if (person.id.empty()) {
        throw Refusal(Refusal::Kind::conflict,
                      "That address is loopback, which is never banned or muted: behind a "
                      "tunnel, everybody has it.");
    }
    const std::string remedy =
        person.past.loopback
            ? "Their address is loopback, which is never banned. Kick them, or start the server with --secure-only."
            : fmt::format("You can {} them by address instead.", verbs_for(kind).add);
    throw Refusal(Refusal::Kind::conflict,
                  fmt::format("{} uses plain JSON, and so has no identity. {}", person.label, remedy));
}

// The loopback address can be allowed, but only by giving it: by a player's, it would let in a whole tunnel.
std::string network_to_list(RuleKind kind, const Person& person, const Order& order) {
    if (person.id.empty()) return kind == RuleKind::allowed ? person.past.network : person.network();
    return order.by_address ? person.network() : "";
}

std::string covered_by(const Rule& rule, const std::string& label, bool with_address) {
    if (rule.network.empty()) return label;
    if (label.empty()) return with_address ? "the address " + rule.network : "an address";
    return label + (with_address ? " and the address " + rule.network : " and their address");
}

// Throws unless the order is confirmed or nobody else has the address. Gives a sentence about those who do.
std::string check_sharing(const People& everyone, const Person& person, const Order& order, RuleKind kind) {
    constexpr std::size_t max_named = 10;
    std::vector<std::string> others;
    for (const Person& other : everyone.all()) {
        if (other.id != person.id && other.past.network == person.past.network && !other.banned &&
            (other.connected() || other.allowed))
            others.push_back(other.label);
    }
    if (others.empty()) return "";
    std::string names = fmt::format("{}", fmt::join(std::span(others).first(std::min(others.size(), max_named)), ", "));
    if (others.size() > max_named) names += fmt::format(" and {} more", others.size() - max_named);
    const bool only_its_user = person.id.empty() && others.size() == 1;
    if (order.confirmed || only_its_user || kind == RuleKind::allowed)
        return fmt::format(" That covers {} too.", names);
    throw Refusal(
        Refusal::Kind::conflict,
        fmt::format("Nothing was done yet: that would also {} {}, at the same address.", verbs_for(kind).add, names),
        others);
}

std::string remark_on_replacing(const std::optional<Rule>& earlier, const Rule& rule, RuleKind kind) {
    if (!earlier) return "";
    const bool loses_address = !earlier->network.empty() && earlier->network != rule.network;
    if (kind == RuleKind::allowed) return loses_address ? " The address that was allowed with them no longer is." : "";
    return fmt::format(" That replaces an earlier {}{}.", verbs_for(kind).entry,
                       loses_address ? ", whose address is free again" : "");
}

[[noreturn]] void refuse_as_unlisted(RuleKind kind, const std::string& typed, const std::vector<Person>& meant) {
    const bool by_address = std::ranges::any_of(
        meant, [&](const Person& each) { return kind == RuleKind::ban ? each.banned : each.allowed; });
    throw Refusal(Refusal::Kind::not_found,
                  fmt::format("No {} matches \"{}\".{}", verbs_for(kind).entry, typed,
                              by_address ? " An entry for their address covers them: give its ID from the list." : ""));
}

// A plain JSON client, for whom an order can only last as long as the connection.
bool is_guest_for_now(const Person& person, const Order& order) {
    return person.connected() && !person.past.identity && (!order.by_address || person.past.loopback);
}

}  // namespace

std::string Moderation::ban(const Actor& actor, const Order& order) {
    const std::lock_guard lock(mutex_);
    const People everyone = people();
    return add_rule(RuleKind::ban, actor, order, everyone, everyone.find(order.player, Scope::everyone, actor));
}

std::string Moderation::mute(const Actor& actor, const Order& order) {
    const std::lock_guard lock(mutex_);
    const People everyone = people();
    const People::Named named = everyone.find(order.player, Scope::everyone, actor);
    const Person& person = named.person;
    const Rule terms{.reason = named.reason(order), .expires = end_of(order, records_.clocks().session())};
    std::string done;
    if (is_guest_for_now(person, order)) {
        if (!relay_.ask(
                [id = person.player, terms](relay::Relay& relay, Instant) { return relay.set_mute(id, terms); }))
            throw not_on(person);
        done =
            record(actor, {.action = "mute",
                           .text = fmt::format("Muted {} until they reconnect: they have no identity.", person.label),
                           .reason = terms.reason,
                           .person = person.id});
    } else {
        done = add_rule(RuleKind::mute, actor, order, everyone, named);
    }
    relay_.ask([id = person.player, terms](relay::Relay& relay, Instant now) {
        relay.tell(id, "You are muted on this server" + relay::terms_of(terms, now + 1s), now);
    });
    return done;
}

std::string Moderation::allow(const Actor& actor, const Order& order) {
    const std::lock_guard lock(mutex_);
    const People everyone = people();
    // It takes no reason, so all the words are the name.
    const auto* words = std::get_if<Words>(&order.player);
    const People::Named named = everyone.find(words ? joined_words(*words) : order.player, Scope::everyone, actor);
    const Person& person = named.person;
    if (!is_guest_for_now(person, order)) return add_rule(RuleKind::allowed, actor, order, everyone, named);
    if (person.status != Person::Status::waiting) refuse_as_unlistable(RuleKind::allowed, person);
    if (!relay_.ask([id = person.player](relay::Relay& relay, Instant now) { return relay.let_in(id, now); }))
        throw Refusal(Refusal::Kind::conflict,
                      fmt::format("{} could not come in. The server may be full.", person.label));
    return record(actor, {.action = "allow",
                          .text = fmt::format("Let {} in for this visit only: they have no identity.", person.label),
                          .person = person.id});
}

std::string Moderation::add_rule(RuleKind kind, const Actor& actor, const Order& order, const People& everyone,
                                 const People::Named& named) {
    const Person& person = named.person;
    Rule rule{.identity = person.past.identity,
              .network = network_to_list(kind, person, order),
              .name = person.past.names.empty() && person.connected() ? person.label : person.past.name(),
              .reason = named.reason(order),
              .expires = end_of(order, records_.clocks().calendar())};
    // A second address would be stored as the reason, which moderators read.
    if (network_in(named.rest.substr(0, named.rest.find(' ')), Actor()))
        throw Refusal(Refusal::Kind::invalid, "Give one player or address at a time.");
    if (!rule.identity && rule.network.empty()) refuse_as_unlistable(kind, person);
    if (kind == RuleKind::allowed && person.past.names.empty()) rule.name.clear();
    if (kind == RuleKind::allowed && everyone.belongs_to_another(rule.name, rule.identity))
        rule.name = tagged_name(rule.name, person.tag);

    std::string remarks = rule.network.empty() ? "" : check_sharing(everyone, person, order, kind);
    if (order.length) remarks += " It holds" + relay::terms_of({.expires = Instant{*order.length}}, Instant{});
    if (order.by_address && rule.network.empty()) {
        remarks += person.past.loopback ? fmt::format(" That is by identity alone: loopback is never {} with a player.",
                                                      lower_case(verbs_for(kind).added))
                                        : " That is by identity alone: their address is not known.";
    }
    if (kind == RuleKind::allowed && person.banned) remarks += " They are still banned.";
    if (kind == RuleKind::allowed && person.id.empty() && person.past.loopback)
        remarks += " Whoever comes through a tunnel has that address too.";

    remarks += remark_on_replacing(records_.add_rule(kind, rule), rule, kind);
    enforce(kind);
    if (kind == RuleKind::ban) records_.history().count(person.id, &store::Visitor::bans);
    const auto done = [&](bool with_address) {
        return fmt::format("{} {}.{}", verbs_for(kind).added, covered_by(rule, person.label, with_address), remarks);
    };
    return record(actor,
                  {.action = verbs_for(kind).add,
                   .text = done(false),
                   .reason = rule.reason,
                   .person = person.id,
                   .network = rule.network},
                  done(true));
}

std::vector<Rule> Moderation::rules_meant_by(const std::string& words, const std::vector<Rule>& all,
                                             const People& everyone, const Actor& actor) const {
    std::vector<Rule> meant;
    const auto found = [&](const auto& matches) {
        std::ranges::copy_if(all, std::back_inserter(meant), matches);
        return !meant.empty();
    };
    const std::string network = network_in(words, actor).value_or("");
    if (found([&](const Rule& rule) { return id_shown_to(actor, rule) == words; })) return {meant.front()};
    const auto has_that_name_or_address = [&, key = name_key(words)](const Rule& rule) {
        const std::string tagged = tagged_name(rule.name, relay::tag_of(rule.identity, {}));
        return rule.covers({}, network) || name_key(rule.name) == key || name_key(tagged) == key;
    };
    if (found(has_that_name_or_address)) return meant;
    // An entry for someone else at the same address is not theirs to lose.
    found([persons = everyone.meant_by(words, Scope::everyone, actor)](const Rule& rule) {
        return std::ranges::any_of(persons, [&](const Person& each) {
            return rule.identity == each.past.identity && rule.covers(each.past.identity, each.network());
        });
    });
    return meant;
}

std::string Moderation::lift(RuleKind kind, const Actor& actor, std::string_view words) {
    const Verbs& verbs = verbs_for(kind);
    const std::string typed = one_line("ID, name or address", words, limits::name_bytes);
    if (typed.empty())
        throw Refusal(Refusal::Kind::invalid, fmt::format("Give the {}'s ID, name or address.", verbs.entry));
    const std::lock_guard lock(mutex_);
    const People before = people();
    const std::optional<Rule> lifted = records_.lift_rule(kind, [&](const std::vector<Rule>& all) {
        const std::vector<Rule> meant = rules_meant_by(typed, all, before, actor);
        if (meant.size() <= 1) return meant.empty() ? std::nullopt : std::optional(meant.front());
        throw Refusal(Refusal::Kind::conflict,
                      fmt::format("{} {}s match \"{}\". Give the ID of one.", meant.size(), verbs.entry, typed));
    });
    if (!lifted && kind == RuleKind::mute) return unmute_guest(actor, typed, before);
    if (!lifted) refuse_as_unlisted(kind, typed, before.meant_by(typed, Scope::everyone, actor));
    enforce(kind);
    const std::string remark = kind == RuleKind::allowed ? kick_the_disallowed(before) : "";
    const std::string label = before.label_for(printable(lifted->name), lifted->identity);
    const auto done = [&](bool with_address) {
        return fmt::format("{} {}.{}", verbs.lifted, label.empty() ? covered_by(*lifted, "", with_address) : label,
                           remark);
    };
    return record(actor,
                  {.action = verbs.lift,
                   .text = done(false),
                   .person = lifted->identity ? identity_id(*lifted->identity) : "",
                   .network = lifted->network},
                  done(true));
}

std::string Moderation::unmute_guest(const Actor& actor, const std::string& words, const People& everyone) {
    std::vector<Person> meant = everyone.meant_by(words, Scope::connected, actor);
    std::erase_if(meant, [](const Person& each) { return !each.connected() || !each.muted || each.past.identity; });
    if (meant.size() != 1) throw Refusal(Refusal::Kind::not_found, fmt::format("No mute matches \"{}\".", words));
    relay_.ask([id = meant.front().player](relay::Relay& relay, Instant) { relay.set_mute(id, std::nullopt); });
    return record(
        actor,
        {.action = "unmute", .text = fmt::format("Unmuted {}.", meant.front().label), .person = meant.front().id});
}

std::string Moderation::kick_the_disallowed(const People& before) const {
    std::set<PlayerId> were_allowed;
    for (const Person& person : before.all())
        if (person.connected() && person.allowed) were_allowed.insert(person.player);
    const bool any = relay_.ask([were_allowed](relay::Relay& relay, Instant now) {
        bool kicked = false;
        for (const relay::PlayerReport& player : relay.players(now)) {
            if (relay.settings().approval && !player.allowed && were_allowed.contains(player.id))
                kicked = relay.kick(player.id, "you need a moderator's approval to come back.", now);
        }
        return kicked;
    });
    return any ? " They were on, and have been put out." : "";
}

}  // namespace cwo::host
