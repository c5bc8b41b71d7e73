#include "sim/faults/party.hpp"

#include <fmt/core.h>

#include <array>

namespace cwo::sim::test {
namespace {

constexpr std::size_t smallest_crowd = 10;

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

}  // namespace

Party::Party(std::uint64_t seed, bool narrate) : random_(seed), session_(seed), narrate_(narrate) {
    const bool all_secure = random_.chance(0.3);
    long_ = random_.chance(0.05);
    crowd_ = !long_ && random_.chance(0.01);
    for (std::size_t count = crowd_ ? smallest_crowd + random_.below(31) : 2 + random_.below(4); count > 0; --count)
        seat_player(all_secure || (crowd_ && random_.chance(0.9)), all_secure);
}

void Party::tell(std::string_view who, std::string_view what) const {
    if (narrate_) fmt::print("{:6.2f} {} {}\n", seconds(), who, what);
}

void Party::seat_player(bool secure, bool all_secure) {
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

Conditions Party::healthy_link() {
    const Duration delay = random_.between(500us, 40ms);
    return {.delay = delay,
            .jitter = random_.between(0s, delay / 4),
            .datagrams_blocked = random_.chance(0.1),
            .stream_buffer = random_.chance(0.3) ? 4096U : 65536U,
            .largest_datagram = random_.chance(0.2) ? 576U : 1500U};
}

}  // namespace cwo::sim::test
