#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/orders.hpp"
#include "host/people.hpp"
#include "host/records.hpp"
#include "host/relay_access.hpp"

namespace cwo::host {

// An entry of one of the three lists, as one reader may see it.
struct ListedRule {
    std::string id;
    std::string label;
    bool by_address = false;
    Rule rule;  // Without its network, for a moderator.
};

// Someone in the history, as one reader may see them.
struct Visited {
    Person person;  // Without their network, for a moderator.
    bool has_address = false;
};

struct Page {
    std::string search;
    std::size_t offset = 0;
    std::size_t limit = 100;
};

template <typename Entry>
struct Found {
    std::vector<Entry> entries;
    std::size_t total = 0;  // On all pages.
};

// Each rises when its list may have changed.
struct Revisions {
    std::uint64_t history = 0;
    std::uint64_t lists = 0;
    std::uint64_t actions = 0;
    std::uint64_t chat = 0;
};

// Orders about people, and the lists of them, for the panel and for the host of a game. Callable from any thread but
// the relay's; a call waits for the relay and the disk. Each order is stored before it is enforced, goes on the record,
// and gives what was done, in words for its actor. It throws a Refusal or a store::FileError when nothing was done.
class Moderation {
public:
    // `secret` hides addresses in the IDs that moderators get.
    Moderation(RelayAccess relay, Records& records, const wire::SecretKey& secret)
        : relay_(std::move(relay)), records_(records), secret_(secret) {}

    std::string kick(const Actor& actor, const Order& order);
    std::string tell(const Actor& actor, const Order& order);
    std::string say(const Actor& actor, std::string_view text);
    // Puts on the record what was done elsewhere, and gives `done` back.
    std::string note(const Actor& actor, std::string action, const std::string& done);

    // These four are in moderation_lists.cpp.
    std::string ban(const Actor& actor, const Order& order);
    std::string mute(const Actor& actor, const Order& order);
    std::string allow(const Actor& actor, const Order& order);
    // `words` is an entry's ID, a name or an address that only one entry has, or whatever names a person.
    std::string lift(RuleKind kind, const Actor& actor, std::string_view words);

    // These four are in moderation_reports.cpp. What a moderator gets holds no address.
    std::vector<ListedRule> rules(RuleKind kind, const Actor& reader);
    Found<Visited> history(const Page& page, const Actor& reader);
    Found<store::Action> actions(const Page& page, const Actor& reader);
    Revisions revisions();

    // Takes up edits by hand or by another server, and a corrected clock, and stores the history. What it cannot read
    // or write is logged once and returned; a damaged list holds as it last was.
    std::vector<std::string> keep_up();
    void set_address_life(std::chrono::days life);

private:
    People people();
    std::string add_rule(RuleKind kind, const Actor& actor, const Order& order, const People& everyone,
                         const People::Named& named);
    std::string id_shown_to(const Actor& reader, const Rule& rule) const;
    std::vector<Rule> rules_meant_by(const std::string& words, const std::vector<Rule>& all, const People& everyone,
                                     const Actor& actor) const;
    std::string unmute_guest(const Actor& actor, const std::string& words, const People& everyone);
    void enforce(RuleKind kind);
    std::string kick_the_disallowed(const People& before) const;
    std::string record(const Actor& actor, store::Action action, const std::string& done_for_host = {});
    void note_those_still_here();

    RelayAccess relay_;
    Records& records_;
    wire::SecretKey secret_;
    std::mutex mutex_;  // Held from reading a list until the relay has it, so that no order undoes another.
    // The lists' revision and the calendar's lead when each list was last given to the relay.
    std::map<RuleKind, std::pair<std::uint64_t, Duration>> enforced_;
    std::vector<std::string> problems_;  // Those of the last keep_up(), which have been logged.
    Instant presence_due_{};
};

}  // namespace cwo::host
