#include "sim/faults/ordeal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/audit/audit.hpp"
#include "sim/faults/event_ledger.hpp"
#include "sim/faults/restless_player.hpp"

namespace cwo::sim::test {
namespace {

constexpr Duration time_to_agree = 2s;
constexpr Duration time_to_recover = 5s;  // For the server to find that a thin link has widened.
constexpr std::size_t smallest_crowd = 10;
constexpr Duration time_to_list_one = 100ms;
constexpr Duration time_to_show_a_heartbeat = 500ms;
constexpr Duration time_to_reconnect = 15s;
constexpr Duration world_calms_before_healing = 3s;
constexpr Duration rest_after_knockdown = 2s;
constexpr Duration check_interval = 50ms;

constexpr WorldFaults troubled_world{.max_load_time = 900ms,
                                     .spawn_failure = 0.3,
                                     .refused_event = 0.2,
                                     .cell_unload = 0.5,
                                     .late_outfit = 0.3,
                                     .model_losses_per_second = 0.05,
                                     .armor_failure = 0.1,
                                     .knockdowns_per_second = 0.02};

// JSON carries raw IDs, so load orders may differ only where everyone has the secure link.
LoadOrder draw_load_order(Random& random, bool may_differ) {
    LoadOrder order{{PluginName("Fallout4.esm"), PluginName("Home.esp"), PluginName("Bandanas.esp")},
                    {PluginName("Scarves.esl")}};
    if (!may_differ) return order;
    if (random.chance(0.3)) order.full.pop_back();
    if (random.chance(0.5)) order.full.insert(order.full.begin() + 1, PluginName("Other.esp"));
    if (random.chance(0.5)) order.light = {PluginName("Tiny.esl"), PluginName("SCARVES.ESL")};
    return order;
}

class Ordeal {
public:
    Ordeal(std::uint64_t seed, bool narrate) : random_(seed), session_(seed), ledger_(seed), narrate_(narrate) {
        const bool all_secure = random_.chance(0.3);
        long_ = random_.chance(0.05);
        crowd_ = !long_ && random_.chance(0.01);
        for (std::size_t count = crowd_ ? smallest_crowd + random_.below(31) : 2 + random_.below(4); count > 0; --count)
            seat_player(all_secure || (crowd_ && random_.chance(0.9)), all_secure);
    }

    std::string run() {
        const Instant healing = session_.now() + (long_ ? 80s : random_.between(5s, 25s));
        while (session_.now() < healing && failure_.empty()) {
            if (healing - session_.now() < world_calms_before_healing) calm_worlds();
            strike();
            pass(std::min(random_.between(0s, 1s), healing - session_.now()));
        }
        if (failure_.empty()) heal();
        await_agreement();
        if (failure_.empty()) exchange_last_events();
        return failure_;
    }

private:
    struct Seat {
        std::string name;
        RestlessPlayer player;
        Machine* machine = nullptr;
        int launches = 1;
        Duration wall_clock_error{};
        Instant sleeps_until{};
    };

    void seat_player(bool secure, bool all_secure) {
        const std::string name =
            fmt::format("{}{}", static_cast<char>('A' + (seats_.size() % 26)), seats_.size() < 26 ? "" : "x");
        MachineOptions options{.plain = !secure && random_.chance(0.5), .conditions = healthy_link()};
        // A JSON reader gets all of a crowd's lines, which is more than the smallest buffer can ever carry.
        if (options.plain && crowd_) options.conditions.stream_buffer = 65536;
        options.released = !options.plain && random_.chance(0.2);
        options.world = {random_.bits(), random_.chance(0.5) ? troubled_world : WorldFaults{},
                         draw_load_order(random_, all_secure)};
        options.world.features = {random_.chance(0.9), random_.chance(0.9), random_.chance(0.9)};
        options.max_proxies = random_.chance(0.1) ? 1 + random_.below(2) : limits::default_proxies;
        options.frame_time = random_.pick(std::array<Duration, 5>{16'667us, 16'667us, 33ms, 24ms, 7ms});
        options.clock_offset = random_.between(-1h, 1h);
        options.clock_drift = random_.between(-0.001, 0.001);

        Seat& seat = seats_.emplace_back(Seat{name, {random_.bits(), name, *options.world.load_order}});
        seat.machine = &session_.add(seat.player, options);
        const bool stamps = !options.plain || random_.chance(0.8);
        if (options.plain)
            seat.machine->line().restamp = [&seat, stamps](Instant time) {
                return stamps ? std::optional(time + seat.wall_clock_error) : std::nullopt;
            };
        tell(name, fmt::format("joins: {}{}, cap {}, {} us a frame",
                               options.plain      ? "JSON"
                               : options.released ? "released"
                                                  : "secure",
                               stamps ? "" : " without stamps", options.max_proxies, options.frame_time.count()));
    }

    Conditions healthy_link() {
        const Duration delay = random_.between(500us, 40ms);
        return {.delay = delay,
                .jitter = random_.between(0s, delay / 4),
                .datagrams_blocked = random_.chance(0.1),
                .stream_buffer = random_.chance(0.3) ? 4096U : 65536U,
                .largest_datagram = random_.chance(0.2) ? 576U : 1500U};
    }

    Duration outage() { return random_.between(0s, random_.chance(0.3) ? (long_ ? 60s : 18s) : 3s); }

    void strike() {
        Seat& seat = seats_[random_.below(seats_.size())];
        const double kind = random_.between(0.0, 1.0);
        if (kind < 0.58) {
            tell(seat.name, play(seat.player));
        } else if (kind < 0.82) {
            tell(seat.name, harm_link(seat.machine->route()));
        } else if (kind < 0.96) {
            tell(seat.name, harm_machine(seat));
        } else {
            tell("The server", harm_server(session_.server()));
        }
    }

    std::string play(RestlessPlayer& player) {
        switch (random_.below(12)) {
            case 0:
                player.change_gear();
                return "changes gear";
            case 1:
                player.change_face();
                return "changes face";
            case 2:
                player.change_stance();
                return "changes stance";
            case 3:
                player.set_walking(true);
                return "walks";
            case 4:
            case 5:
                player.set_walking(false);
                return "stands";
            case 6:
                player.travel({});
                return "teleports";
            case 7:
                player.change_armor();
                return "gets into or out of power armor";
            case 8:
                player.change_action();
                return "changes aim, swimming or menu";
            case 9:
                player.gesture();
                return "gestures";
            case 10:
                player.change_extra();
                return "changes a mod's data";
            default:
                player.travel(random_.between(0s, 3s));
                return "passes a door";
        }
    }

    std::string harm_link(Route& route) {
        Conditions& link = route.conditions;
        switch (random_.below(8)) {
            case 6:
                return throttle(route.downlink, 32, "downloads");
            case 7:
                return throttle(route.uplink, 16, "uploads");
            case 0:
            case 1:
                link.delay = random_.between(1ms, 200ms);
                link.jitter = random_.between(0s, link.delay);
                link.loss = random_.between(0.0, 0.25);
                link.duplication = random_.between(0.0, 0.2);
                // For its first seconds, nothing can tell a longer route from a queue, or heavy loss from a full link.
                seemed_full_ = true;
                return fmt::format("loses {:.0f}%, {} ms away", 100 * link.loss, link.delay.count() / 1000);
            case 2:
                ++route.port;
                return "gets another port";
            case 3:
                return for_a_while(link.datagrams_blocked, "has no UDP");
            default:
                return for_a_while(link.cut, "is cut off");
        }
    }

    std::string harm_machine(Seat& seat) {
        Machine& machine = *seat.machine;
        const Duration span = outage();
        const std::string how_long = fmt::format(" for {:.2f} s", to_seconds(span));
        if (!machine.running()) return "is still down";
        switch (random_.below(7)) {
            case 6:
                rejoin(seat);
                return "leaves and joins again";
            case 0:
                machine.stall_game(span);
                return "stalls its game" + how_long;
            case 1:
                machine.freeze(span, false);
                return "freezes" + how_long;
            case 2:
                machine.freeze(span, true);
                seat.sleeps_until = session_.now() + span;
                return "sleeps" + how_long;
            case 3:
                machine.world().drop_actors();
                return "saves the game";
            case 4:
                seat.wall_clock_error += random_.chance(0.5) ? random_.between(-1h, 1h) : random_.between(-2s, 2s);
                return fmt::format("has a wall clock {:.2f} s off", to_seconds(seat.wall_clock_error));
            default:
                machine.crash();
                if (random_.chance(0.7)) later(span, [this, &seat] { relaunch(seat); });
                return "crashes";
        }
    }

    std::string harm_server(Server& server) {
        if (random_.chance(0.3)) return throttle(server.uplink, 16.0 * static_cast<double>(seats_.size()), "uploads");
        if (random_.chance(0.3)) return for_a_while(server.frozen, "freezes");
        const bool politely = random_.chance(0.5);
        politely ? server.shut_down() : server.crash();
        later(outage(), [&server] { server.start(); });
        return politely ? "shuts down" : "crashes";
    }

    // A JSON player has no identity, so the server cannot know the old one for the same until its connection ends.
    static void rename_if_plain(Seat& seat) {
        if (seat.machine->options().plain) seat.player.rename(fmt::format("{}{}", seat.name, ++seat.launches));
    }

    static void rejoin(Seat& seat) {
        rename_if_plain(seat);
        seat.machine->rejoin();
    }

    std::string throttle(Bottleneck& link, double least_kilobits, std::string_view verb) {
        link.kilobits_per_second = least_kilobits * random_.between(1.0, 4.0);
        seemed_full_ = true;
        link.queue_bytes = random_.chance(0.5) ? 3000 : 30'000;
        later(outage(), [&link] { link.kilobits_per_second = 0; });
        return fmt::format("{} at {:.0f} kbit/s behind {} bytes", verb, link.kilobits_per_second, link.queue_bytes);
    }

    void relaunch(Seat& seat) {
        rename_if_plain(seat);
        seat.machine->launch();
        if (calm_) calm_worlds();
        tell(seat.name, "starts again");
    }

    std::string for_a_while(bool& fault, std::string_view what) {
        const Duration span = outage();
        fault = true;
        later(span, [&fault] { fault = false; });
        return fmt::format("{} for {:.2f} s", what, to_seconds(span));
    }

    void later(Duration span, std::function<void()> mend) { mends_.emplace(session_.now() + span, std::move(mend)); }

    void mend_until(Instant time) {
        while (!mends_.empty() && mends_.begin()->first <= time) mends_.extract(mends_.begin()).mapped()();
    }

    void calm_worlds() {
        calm_ = true;
        for (Machine& machine : session_.machines())
            if (machine.running()) machine.world().faults() = {};
    }

    static bool slept_through_calm(const Seat& seat, Instant healed) {
        return seat.machine->running() && healed < seat.sleeps_until + world_calms_before_healing;
    }

    void heal() {
        tell("The network", "heals");
        mend_until(never);
        calm_worlds();
        // At the cap, proxies change hands for as long as players move, and each handover takes a moment.
        const bool capped = std::ranges::any_of(
            seats_, [&](const Seat& seat) { return seat.machine->options().max_proxies < seats_.size() - 1; });
        for (Seat& seat : seats_) {
            if (capped) seat.player.set_walking(false);
            Conditions& link = seat.machine->route().conditions;
            const bool blocked = link.datagrams_blocked;
            link = seat.machine->options().conditions;
            link.datagrams_blocked = blocked;
            // A sleeper's clock stands, so its world would save a fault for after the healing.
            if (slept_through_calm(seat, session_.now())) seat.machine->world().cancel_late_outfits();
            seat.machine->wake();
            seat.player.finish_loading();
        }
    }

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
        Duration patience = time_to_agree + (crowd_ ? time_to_list_one * std::ssize(seats_) : 0ms);
        // Others end a sleeper's crouch, and the heartbeat that restores it may leave only as the time is up.
        if (std::ranges::any_of(seats_, [&](const Seat& seat) { return slept_through_calm(seat, healed); }))
            patience += time_to_show_a_heartbeat;
        while (failure_.empty() && session_.now() < reconnected + patience + 500ms) {
            pass(check_interval);
            const relay::Metrics metrics = session_.server().relay().metrics();
            // A JSON reader is promised every line, however long its link takes over those of an outage.
            // A crowd always has some backlog.
            const bool catching_up = metrics.backlog_bytes > (crowd_ ? seats_.size() * 4 : 16) * 1024;
            if (any_queue_drains()) widened = session_.now();
            const bool recovering =
                seemed_full_ && (widened == session_.now() ||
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
            mend_until(session_.now());
        }
    }

    double seconds() const { return to_seconds(session_.now() - began_); }

    void fail(std::string_view why) {
        if (failure_.empty() && !why.empty()) failure_ = fmt::format("at {:.2f} s, {}", seconds(), why);
    }

    void tell(std::string_view who, std::string_view what) const {
        if (narrate_) fmt::print("{:6.2f} {} {}\n", seconds(), who, what);
    }

    Random random_;
    std::deque<Seat> seats_;
    Simulation session_;
    EventLedger ledger_;
    bool chatting_ = true;
    bool calm_ = false;
    bool crowd_ = false;
    bool seemed_full_ = false;  // A link has given the server a reason to hold back.
    Instant began_ = session_.now();
    bool narrate_;
    bool long_ = false;  // With outages that outlast every time-out.
    std::multimap<Instant, std::function<void()>> mends_;
    std::string failure_;
};

}  // namespace

std::string run_ordeal(std::uint64_t seed, bool narrate) { return Ordeal(seed, narrate).run(); }

}  // namespace cwo::sim::test
