#include "sim/faults/ordeal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/audit/audit.hpp"
#include "sim/faults/event_ledger.hpp"
#include "sim/faults/troubles.hpp"

namespace cwo::sim::test {
namespace {

constexpr Duration time_to_agree = 2s;
constexpr Duration time_to_recover = 5s;  // For the server to find that a thin link has widened.
constexpr Duration time_to_list_one = 100ms;
constexpr Duration time_to_show_a_heartbeat = 500ms;
constexpr Duration time_to_reconnect = 15s;
constexpr Duration rest_after_knockdown = 2s;
constexpr Duration check_interval = 50ms;

class Ordeal {
public:
    Ordeal(std::uint64_t seed, bool narrate) : party_(seed, narrate), ledger_(seed) {}

    std::string run() {
        const Instant healing = session_.now() + (party_.is_long() ? 80s : party_.random().between(5s, 25s));
        while (session_.now() < healing && failure_.empty()) {
            if (healing - session_.now() < world_calms_before_healing) troubles_.calm_worlds();
            troubles_.strike();
            pass(std::min(party_.random().between(0s, 1s), healing - session_.now()));
        }
        if (failure_.empty()) troubles_.heal();
        await_agreement();
        if (failure_.empty()) exchange_last_events();
        return failure_;
    }

private:
    // What a thin link had queued is as late as it was going to be.
    bool any_queue_drains() {
        const Instant now = session_.now();
        return session_.server().uplink.busy(now) || std::ranges::any_of(session_.machines(), [&](Machine& machine) {
                   return machine.route().uplink.busy(now) || machine.route().downlink.busy(now);
               });
    }

    // A proxy that was knocked down is replaced only after a rest, which a sleeper has not had by the healing.
    bool any_sleeper_awaits_a_proxy(Instant healed) const {
        const auto unspawned = [](const proxy::View& view) {
            return view.visibility == proxy::Visibility::not_spawned && !view.has_proxy;
        };
        return session_.now() < healed + rest_after_knockdown &&
               std::ranges::any_of(
                   seats_,
                   [&](const Seat& seat) {
                       return slept_through_calm(seat, healed) &&
                              std::ranges::any_of(seat.machine->tick().views(), unspawned);
                   });
    }

    void await_agreement() {
        const Instant healed = session_.now();
        Instant reconnected = healed;
        Instant widened = healed;
        const auto offline = [](Machine& machine) {
            return machine.running() && machine.link().phase != client::Phase::online;
        };
        // Those out of range are listed in turn, at about a kilobyte a second, which takes a crowd longer.
        Duration patience = time_to_agree + (party_.is_crowd() ? time_to_list_one * std::ssize(seats_) : 0ms);
        // Others end a sleeper's crouch, and the heartbeat that restores it may leave only as the time is up.
        if (std::ranges::any_of(seats_, [&](const Seat& seat) { return slept_through_calm(seat, healed); }))
            patience += time_to_show_a_heartbeat;
        while (failure_.empty() && session_.now() < reconnected + patience + 500ms) {
            pass(check_interval);
            const relay::Metrics metrics = session_.server().relay().metrics();
            // A JSON reader is promised every line, however long its link takes over those of an outage.
            // A crowd always has some backlog.
            const bool catching_up = metrics.backlog_bytes > (party_.is_crowd() ? seats_.size() * 4 : 16) * 1024;
            if (any_queue_drains()) widened = session_.now();
            const bool recovering = troubles_.seemed_full() &&
                                    (widened == session_.now() ||
                                     (metrics.players_held_back > 0 && session_.now() < widened + time_to_recover));
            if (catching_up || recovering || any_sleeper_awaits_a_proxy(healed) ||
                std::ranges::any_of(session_.machines(), offline))
                reconnected = session_.now();
            if (reconnected > widened + time_to_reconnect) fail("someone has not reconnected");
            if (session_.now() >= reconnected + patience) fail(disagreement(session_));
        }
    }

    // A gap can only be seen when a later event comes.
    void exchange_last_events() {
        chatting_ = false;
        std::map<Machine*, int> last;
        for (Machine& machine : session_.machines())
            if (machine.running() && !machine.options().released) last[&machine] = ledger_.send(machine);
        const auto all_heard = [&] {
            return std::ranges::all_of(last, [&](const auto& sent) {
                return std::ranges::all_of(last, [&](const auto& other) {
                    return other.first == sent.first || ledger_.has_heard(*other.first, *sent.first, sent.second);
                });
            });
        };
        for (const Instant limit = session_.now() + time_to_agree; failure_.empty() && !all_heard();
             pass(check_interval))
            if (session_.now() > limit) fail("someone's last event has not reached everyone");
    }

    void pass(Duration span) {
        const auto check = [this](Machine& machine) {
            bool connected = false;
            std::string broken = broken_invariant(machine, &connected);
            if (broken.empty()) broken = ledger_.check(machine, connected);
            if (!broken.empty()) fail(fmt::format("for {}, {}", seats_[machine.route().host - 1U].name, broken));
            if (chatting_ && !machine.options().released) ledger_.maybe_send(machine, session_.now());
        };
        for (const Instant end = session_.now() + span; session_.now() < end;) {
            session_.run(std::min(check_interval, end - session_.now()), check);
            fail(broken_invariant(session_.server()));
            troubles_.mend_until(session_.now());
        }
    }

    void fail(std::string_view why) {
        if (failure_.empty() && !why.empty()) failure_ = fmt::format("at {:.2f} s, {}", party_.seconds(), why);
    }

    Party party_;
    const std::deque<Seat>& seats_ = party_.seats();
    Simulation& session_ = party_.session();
    Troubles troubles_{party_};
    EventLedger ledger_;
    bool chatting_ = true;
    std::string failure_;
};

}  // namespace

std::string run_ordeal(std::uint64_t seed, bool narrate) { return Ordeal(seed, narrate).run(); }

}  // namespace cwo::sim::test
