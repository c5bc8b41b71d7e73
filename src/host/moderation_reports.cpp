#include <algorithm>
#include <ranges>

#include "host/moderation.hpp"
#include "model/text.hpp"

namespace cwo::host {
namespace {

bool holds(std::string_view text, const NameKey& part) { return search_key(text).find(part) != NameKey::npos; }

// A shorter part, or one from the middle, would match strangers by chance.
bool starts_id(std::string_view id, std::string_view typed) {
    return typed.size() >= 6 && (id == typed || (id.starts_with("key:") && id.substr(4).starts_with(typed)));
}

// Counts one more match, and says whether it belongs on the page.
template <typename Entry>
bool count_and_check_page(Found<Entry>& found, const Page& page) {
    return found.total++ >= page.offset && found.entries.size() < page.limit;
}

}  // namespace

std::string Moderation::id_shown_to(const Actor& reader, const Rule& rule) const {
    if (rule.identity || reader.is_host()) return rule_id(rule);
    PublicKey hash{};
    std::ranges::copy(wire::password_proof(secret_, "address " + rule.network), hash.begin());
    return "address:" + wire::key_to_text(hash).substr(0, 12);
}

std::vector<ListedRule> Moderation::rules(RuleKind kind, const Actor& reader) {
    const std::lock_guard lock(mutex_);
    records_.follow_clock();
    records_.read_rules(kind);
    enforce(kind);
    std::vector<Rule> all = records_.rules(kind);
    if (all.empty()) return {};
    const People everyone = people();
    std::vector<ListedRule> listed;
    for (Rule& rule : all) {
        ListedRule entry{id_shown_to(reader, rule), everyone.label_for(printable(rule.name), rule.identity),
                         !rule.network.empty(), std::move(rule)};
        if (!reader.is_host()) entry.rule.network.clear();
        listed.push_back(std::move(entry));
    }
    return listed;
}

Found<Visited> Moderation::history(const Page& page, const Actor& reader) {
    const std::lock_guard lock(mutex_);
    const People everyone = people();
    const NameKey part = search_key(page.search);
    Found<Visited> found;
    for (const Person& person : everyone.all()) {
        if (person.past.visits == 0) continue;
        const bool matches =
            part.empty() || starts_id(person.id, page.search) ||
            (part.find('#') != NameKey::npos && holds(tagged_name(person.past.name(), person.tag), part)) ||
            std::ranges::any_of(person.past.names, [&](const std::string& name) { return holds(name, part); }) ||
            (reader.is_host() && holds(person.past.network, part));
        if (!matches || !count_and_check_page(found, page)) continue;
        found.entries.push_back({person, !person.network().empty()});
        if (!reader.is_host()) found.entries.back().person.past.network.clear();
    }
    return found;
}

Found<store::Action> Moderation::actions(const Page& page, const Actor& reader) {
    const std::lock_guard lock(mutex_);
    const NameKey part = search_key(page.search);
    Found<store::Action> found;
    for (store::Action action : std::views::reverse(records_.actions())) {
        if (!reader.is_host()) action.network.clear();
        const auto fields = {&action.by, &action.text, &action.reason, &action.network};
        const bool matches = part.empty() || starts_id(action.person, page.search) ||
                             std::ranges::any_of(fields, [&](const std::string* field) { return holds(*field, part); });
        if (matches && count_and_check_page(found, page)) found.entries.push_back(std::move(action));
    }
    return found;
}

Revisions Moderation::revisions() {
    const std::lock_guard lock(mutex_);
    const std::uint64_t lists = records_.rules_revision();
    // The history also shows who is on a list, and mutes that last for one connection.
    return {records_.history().revision() + lists + records_.actions_revision(), lists, records_.actions_revision(),
            records_.chat().last_id()};
}

}  // namespace cwo::host
