#include "sim/faults/troubles.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cwo::sim::test {
namespace {

// A JSON player has no identity, so the server cannot know the old one for the same until its connection ends.
void rename_if_plain(Seat& seat) {
    if (seat.machine->options().plain) seat.player.rename(fmt::format("{}{}", seat.name, ++seat.launches));
}

void rejoin(Seat& seat) {
    rename_if_plain(seat);
    seat.machine->rejoin();
}

}  // namespace

bool slept_through_calm(const Seat& seat, Instant healed) {
    return seat.machine->running() && healed < seat.sleeps_until + world_calms_before_healing;
}

void Troubles::strike() {
    Seat& seat = seats_[random_.below(seats_.size())];
    const double kind = random_.between(0.0, 1.0);
    if (kind < 0.58) {
        party_.tell(seat.name, play(seat.player));
    } else if (kind < 0.82) {
        party_.tell(seat.name, harm_link(seat.machine->route()));
    } else if (kind < 0.96) {
        party_.tell(seat.name, harm_machine(seat));
    } else {
        party_.tell("The server", harm_server(session_.server()));
    }
}

void Troubles::mend_until(Instant time) {
    while (!mends_.empty() && mends_.begin()->first <= time) mends_.extract(mends_.begin()).mapped()();
}

void Troubles::calm_worlds() {
    calm_ = true;
    for (Machine& machine : session_.machines())
        if (machine.running()) machine.world().faults() = {};
}

void Troubles::heal() {
    party_.tell("The network", "heals");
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

Duration Troubles::outage() { return random_.between(0s, random_.chance(0.3) ? (party_.is_long() ? 60s : 18s) : 3s); }

std::string Troubles::play(RestlessPlayer& player) {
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

std::string Troubles::harm_link(Route& route) {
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

std::string Troubles::harm_machine(Seat& seat) {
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

std::string Troubles::harm_server(Server& server) {
    if (random_.chance(0.3)) return throttle(server.uplink, 16.0 * static_cast<double>(seats_.size()), "uploads");
    if (random_.chance(0.3)) return for_a_while(server.frozen, "freezes");
    const bool politely = random_.chance(0.5);
    politely ? server.shut_down() : server.crash();
    later(outage(), [&server] { server.start(); });
    return politely ? "shuts down" : "crashes";
}

std::string Troubles::throttle(Bottleneck& link, double least_kilobits, std::string_view verb) {
    link.kilobits_per_second = least_kilobits * random_.between(1.0, 4.0);
    seemed_full_ = true;
    link.queue_bytes = random_.chance(0.5) ? 3000 : 30'000;
    later(outage(), [&link] { link.kilobits_per_second = 0; });
    return fmt::format("{} at {:.0f} kbit/s behind {} bytes", verb, link.kilobits_per_second, link.queue_bytes);
}

std::string Troubles::for_a_while(bool& fault, std::string_view what) {
    const Duration span = outage();
    fault = true;
    later(span, [&fault] { fault = false; });
    return fmt::format("{} for {:.2f} s", what, to_seconds(span));
}

void Troubles::relaunch(Seat& seat) {
    rename_if_plain(seat);
    seat.machine->launch();
    if (calm_) calm_worlds();
    party_.tell(seat.name, "starts again");
}

void Troubles::later(Duration span, std::function<void()> mend) {
    mends_.emplace(session_.now() + span, std::move(mend));
}

}  // namespace cwo::sim::test
