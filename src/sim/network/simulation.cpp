#include "sim/network/simulation.hpp"

#include <algorithm>

namespace cwo::sim {
namespace {

relay::Settings with_keys(relay::Settings settings) {
    settings.keys = wire::KeyPair::from_secret({});
    return settings;
}

}  // namespace

Simulation::Simulation(std::uint64_t seed, relay::Settings settings)
    : random_(seed), server_(with_keys(std::move(settings)), now_) {}

Machine& Simulation::add(proxy::PlayerSource& player, MachineOptions options) {
    const auto number = static_cast<std::uint8_t>(machines_.size() + 1);
    return machines_.emplace_back(number, std::move(options), player, server_, now_, random_.bits());
}

void Simulation::run(Duration span, const std::function<void(Machine&)>& after_frame) {
    const Instant end = now_ + span;
    while (true) {
        Instant next = server_.next_event();
        for (const Machine& machine : machines_) next = std::min(next, machine.next_event());
        now_ = std::clamp(next, now_, end);
        for (Machine& machine : machines_) machine.route().age(now_);
        if (next > end) return;

        if (server_.next_event() <= now_) server_.run();
        for (Machine& machine : machines_)
            if (machine.next_event() <= now_ && machine.run() && after_frame) after_frame(machine);
    }
}

}  // namespace cwo::sim
