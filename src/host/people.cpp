#include "host/people.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "model/profile.hpp"
#include "model/text.hpp"
#include "net/addresses.hpp"
#include "relay/lists.hpp"

namespace cwo::host {
namespace {

constexpr std::size_t max_listed_namesakes = 5;
constexpr std::size_t max_words_in_name = 64;

std::string tag_in(const store::Visitor& visitor) {
    return visitor.identity ? relay::tag_of(visitor.identity, {}) : visitor.guest.substr(visitor.guest.rfind('-') + 1);
}

std::string tagged_label(const std::string& name, const std::string& tag) {
    return tagged_name(name.empty() ? "Player" : name, tag);
}

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

Person connected_person(const relay::PlayerReport& report, std::string id, store::Visitor past, Duration lead) {
    past.identity = report.identity;
    past.network = report.peer.loopback ? report.peer.address : report.peer.network;
    past.loopback = report.peer.loopback;
    if (past.names.empty() && !report.own_name.empty()) past.names = {printable(report.own_name)};
    return {.id = std::move(id),
            .label = display_name(report.id, report.label),
            .tag = relay::tag_of(report.identity, report.id),
            .past = std::move(past),
            .status = report.waiting ? Person::Status::waiting : Person::Status::on,
            .player = report.id,
            .joined = report.joined + lead,
            .muted = report.muted,
            .allowed = report.allowed};
}

[[noreturn]] void refuse_namesakes(const std::string& text, const std::vector<Person>& meant) {
    std::vector<std::string> each;
    for (const Person& person : std::span(meant).first(std::min(meant.size(), max_listed_namesakes))) {
        each.push_back(fmt::format("{} ({})", tagged_name(person.past.name(), person.tag),
                                   person.connected() ? fmt::format("ID {}", number(person.player)) : "away"));
    }
    throw Refusal(Refusal::Kind::conflict,
                  fmt::format("Several players are called \"{}\": {}{}. Give an ID, or the name with its #tag.", text,
                              fmt::join(each, ", "), meant.size() > each.size() ? " and more" : ""));
}

}  // namespace

std::optional<std::string> network_in(const std::string& text, const Actor& actor) {
    if (!net::is_ip_address(text.substr(0, text.find('/')))) return std::nullopt;
    if (!actor.is_host()) throw Refusal(Refusal::Kind::forbidden, "Only the host may give an address.");
    try {
        return net::network_named(text);
    } catch (const std::invalid_argument& error) {
        throw Refusal(Refusal::Kind::invalid, fmt::format("A range of addresses cannot be listed: {}.", error.what()));
    }
}

People::People(Records& records, const std::vector<relay::PlayerReport>& connected)
    : history_(records.history()), now_(records.clocks().calendar()) {
    gather(records, connected);
    for (Person& person : all_) by_name_.emplace(name_key(person.past.name()), &person);
    mark_listed(records);
    label_those_away();
}

void People::gather(const Records& records, const std::vector<relay::PlayerReport>& connected) {
    std::map<std::string, const store::Visitor*> away;
    for (const store::Visitor& visitor : history_.all()) away.emplace(id_of(visitor), &visitor);
    const Duration lead = records.clocks().calendar_lead();
    for (const relay::PlayerReport& report : connected) {
        const std::string id = records.person_id(report.identity, report.id);
        const auto known = away.extract(id);
        all_.push_back(connected_person(report, id, known ? *known.mapped() : store::Visitor(), lead));
        all_.back().past.last_seen = now_;
    }
    std::ranges::stable_sort(all_, std::greater(), &Person::joined);
    std::vector<const decltype(away)::value_type*> latest_first;
    latest_first.reserve(away.size());
    for (const auto& entry : away) latest_first.push_back(&entry);
    std::ranges::stable_sort(latest_first, std::greater(), [](const auto* entry) { return entry->second->last_seen; });
    all_.reserve(all_.size() + away.size());
    for (const auto* entry : latest_first)
        all_.push_back({.id = entry->first, .tag = tag_in(*entry->second), .past = *entry->second});
}

void People::label_those_away() {
    for (const auto& [key, person] : by_name_) {
        if (person->connected()) continue;
        const std::string name = person->past.name();
        const bool plain = person->past.identity && !name.empty() && !is_shared(key, person->past.identity);
        person->label = plain ? name : tagged_label(name, person->tag);
    }
}

void People::mark_listed(const Records& records) {
    for (const auto& [kind, mark] : {std::pair(RuleKind::ban, &Person::banned),
                                     {RuleKind::mute, &Person::muted},
                                     {RuleKind::allowed, &Person::allowed}}) {
        std::set<PublicKey> identities;
        std::set<std::string> networks;
        for (const Rule& rule : records.rules(kind)) {
            if (!rule.network.empty()) networks.insert(rule.network);
            if (!rule.identity) continue;
            identities.insert(*rule.identity);
            if (kind == RuleKind::allowed && !rule.name.empty()) owners_.emplace(name_key(rule.name), *rule.identity);
        }
        for (Person& person : all_) {
            person.*mark = person.*mark || networks.contains(person.network()) ||
                           (person.past.identity && identities.contains(*person.past.identity));
        }
    }
}

bool People::belongs_to_another(const std::string& name, const std::optional<PublicKey>& identity) const {
    const auto owner = owners_.find(name_key(name));
    return owner != owners_.end() && owner->second != identity;
}

bool People::is_shared(const NameKey& name, const std::optional<PublicKey>& identity) const {
    if (const auto owner = owners_.find(name); owner != owners_.end()) return owner->second != identity;
    const auto [first, last] = by_name_.equal_range(name);
    return std::any_of(first, last, [&](const auto& entry) { return entry.second->past.identity != identity; });
}

std::string People::label_for(const std::string& name, const std::optional<PublicKey>& identity) const {
    if (!identity || (!name.empty() && !is_shared(name_key(name), identity))) return name;
    return tagged_label(name, relay::tag_of(identity, {}));
}

std::vector<Person> People::numbered(PlayerId player) const {
    auto found =
        std::ranges::find_if(all_, [&](const Person& each) { return each.connected() && each.player == player; });
    if (found == all_.end()) found = std::ranges::find(all_, history_.person_numbered(player), &Person::id);
    return found == all_.end() ? std::vector<Person>() : std::vector{*found};
}

std::vector<Person> People::named(const std::string& text, Scope scope) const {
    const NameKey key = name_key(text);
    if (key.empty()) return {};
    const auto those = [&](auto matches) {
        std::vector<Person> found;
        std::ranges::copy_if(all_, std::back_inserter(found), matches);
        return found;
    };
    std::set<const Person*> namesakes;
    for (auto [each, last] = by_name_.equal_range(key); each != last; ++each) namesakes.insert(each->second);
    const bool has_tag = text.find('#') != std::string::npos;
    std::vector<Person> found = those([&](const Person& person) {
        return namesakes.contains(&person) || ((has_tag || person.connected()) && name_key(person.label) == key) ||
               (has_tag && name_key(tagged_name(person.past.name(), person.tag)) == key);
    });
    if (found.empty()) {
        return those([&](const Person& person) {
            return std::ranges::count(std::views::drop(person.past.names, 1), key, name_key) > 0;
        });
    }
    if (!found.front().connected()) return found;
    // A name means whoever has it now, unless its owner is away, or a namesake who was beside them has just left.
    const Instant since = std::max(found.front().joined, now_ - 1h);
    std::erase_if(found, [&](const Person& person) {
        const bool owns_it = owners_.contains(key) && owners_.at(key) == person.past.identity;
        return !person.connected() && (scope == Scope::connected || (person.past.last_seen <= since && !owns_it));
    });
    return found;
}

std::vector<Person> People::meant_by(const std::string& text, Scope scope, const Actor& actor) const {
    // A number is always an ID. Otherwise a player named "7" would be kicked when player 7 has just left.
    if (is_number(text)) return numbered(PlayerId{parse_number<std::uint32_t>(text).value_or(0)});
    const auto identity = wire::key_from_text(text.starts_with("key:") ? text.substr(4) : text);
    if (identity || text.starts_with("guest:")) {
        const std::string id = identity ? identity_id(*identity) : text;
        if (const auto found = std::ranges::find(all_, id, &Person::id); found != all_.end()) return {*found};
        if (!identity) return {};
        return {{.id = id, .label = label_for("", identity), .past = {.identity = identity}}};
    }
    if (const auto network = scope == Scope::everyone ? network_in(text, actor) : std::nullopt) {
        const bool loopback = network->starts_with("127.") || *network == "::/64";
        return {{.past = {.network = *network, .loopback = loopback}}};
    }
    return named(text, scope);
}

People::Named People::find(const Who& who, Scope scope, const Actor& actor) const {
    const auto* player = std::get_if<PlayerId>(&who);
    const auto* text = std::get_if<std::string>(&who);
    const Words words = player ? Words{std::to_string(number(*player))} : text ? Words{*text} : std::get<Words>(who);
    std::string name;
    std::vector<Person> meant;
    std::size_t used = 0;
    for (std::size_t count = 1; count <= std::min(words.size(), max_words_in_name); ++count) {
        const std::string longer(trimmed(joined_words(std::span(words).first(count))));
        std::vector<Person> found = meant_by(longer, scope, actor);
        if (found.empty()) continue;
        if (!meant.empty()) {
            throw Refusal(Refusal::Kind::conflict,
                          fmt::format("That could mean \"{}\" or \"{}\". Put the name in quotes, and give the rest "
                                      "after --reason.",
                                      name, longer));
        }
        name = longer;
        meant = std::move(found);
        used = count;
    }
    if (meant.empty()) {
        throw Refusal(Refusal::Kind::not_found,
                      fmt::format("There is no player \"{}\".", clipped_utf8(words.empty() ? "" : words.front(), 128)));
    }
    if (meant.size() > 1) refuse_namesakes(name, meant);
    return {meant.front(), joined_words(std::span(words).subspan(used)), is_number(name)};
}

}  // namespace cwo::host
