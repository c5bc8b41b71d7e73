#pragma once

#include <array>
#include <mutex>
#include <string>
#include <vector>

#include "host/chat_log.hpp"
#include "host/clocks.hpp"
#include "host/history.hpp"
#include "host/orders.hpp"
#include "relay/settings.hpp"
#include "store/rule_lists.hpp"

namespace cwo::host {

using store::RuleKind;

// What tells a rule from the others in its list.
std::string rule_id(const Rule& rule);

// What a server remembers of its people: three lists, the history, who did what, and chat. It is made before the relay
// and outlives it. The relay's thread only adds to a queue; the rest is for one thread at a time, which Moderation sees
// to. Times are the calendar's, and whatever touches a file may throw store::FileError.
class Records {
public:
    static constexpr std::size_t max_queued_visits = 16384;
    // While there are more announcements than this in the record, they make way before anything else.
    static constexpr std::size_t kept_announcements = 512;

    Records(const store::Path& data_folder, Clocks clocks, std::chrono::days address_life);
    ~Records();

    // Gives a relay that is about to be made its lists, and its way to tell of visits and chat.
    void connect(relay::Settings& settings);

    const Clocks& clocks() const { return clocks_; }
    // Changes with each start.
    const std::string& run() const { return run_; }
    std::string person_id(const std::optional<PublicKey>& identity, PlayerId player) const;

    // As of the last read or change, without those that have run out.
    std::vector<Rule> rules(RuleKind kind) const;
    // The same on the relay's clock.
    std::vector<Rule> rules_for_relay(RuleKind kind) const;
    void read_rules(RuleKind kind) { list(kind).read(); }
    // Gives the one with the same ID that it replaces, if any.
    std::optional<Rule> add_rule(RuleKind kind, const Rule& rule);
    // `choose` gets the rules in force, and gives the one to lift, if any.
    using Chooser = std::function<std::optional<Rule>(const std::vector<Rule>&)>;
    std::optional<Rule> lift_rule(RuleKind kind, const Chooser& choose);
    // After the system clock is corrected, what this server gave a length keeps that length.
    void follow_clock();

    // With every visit that the relay has told of.
    History& history();
    void note_visit(relay::Visit visit);  // On the session clock, from any thread.
    // Stores the history, and forgets old addresses.
    void sync();
    void set_address_life(std::chrono::days life) { address_life_ = life; }

    void add_action(store::Action action);
    // The oldest first.
    const std::vector<store::Action>& actions() { return actions_.read(); }

    ChatLog& chat() { return chat_; }

    std::uint64_t rules_revision() const;
    std::uint64_t actions_revision() const { return actions_.revision(); }

private:
    store::SharedList<Rule>& list(RuleKind kind) { return lists_.at(static_cast<std::size_t>(kind)); }
    void drop_expired(std::vector<Rule>& rules) const;

    Clocks clocks_;
    std::chrono::days address_life_;
    std::string run_;
    std::array<store::SharedList<Rule>, 3> lists_;
    std::array<std::vector<Rule>, 3> timed_here_;  // Those that this server gave a length, and that are still listed.
    Instant booted_;
    History history_;
    store::SharedList<store::Action> actions_;
    ChatLog chat_;

    std::mutex queue_mutex_;
    std::vector<relay::Visit> queued_visits_;
};

}  // namespace cwo::host
