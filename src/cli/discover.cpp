#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <future>

#include "cli/arguments.hpp"
#include "cli/columns.hpp"
#include "cli/console.hpp"
#include "net/server_search.hpp"
#include "net/stop_signal.hpp"

namespace cwo::cli {
namespace {

struct DiscoverFlags {
    std::vector<std::string> addresses;
    std::uint16_t port = wire::discovery_port;
    double seconds = to_seconds(net::ServerSearch::usual_wait);
};

void discover(const DiscoverFlags& flags) {
    std::vector<wire::ServerAddress> targets;
    targets.reserve(flags.addresses.size());
    for (const std::string& address : flags.addresses) targets.push_back(address_argument(address, flags.port));
    if (targets.empty()) targets = net::local_network_targets(flags.port);

    net::Loop loop;
    net::StopSignal stop(loop);
    std::promise<std::vector<net::FoundServer>> answers;
    const Duration wait = from_seconds(flags.seconds);
    const net::ServerSearch search(loop, targets, [&](auto found) { answers.set_value(std::move(found)); }, wait);
    if (stop.wait_until(net::now() + wait)) return;

    Rows rows{{"ADDRESS", "PLAYERS", "PASSWORD", "NAME"}};
    for (const auto& [address, info] : answers.get_future().get()) {
        rows.push_back({wire::host_and_port(address), fmt::format("{}/{}", info.players, info.max_players),
                        info.passworded ? "yes" : "no", info.name});
    }
    if (rows.size() == 1) {
        throw std::runtime_error(fmt::format(
            "No server answered on UDP port {}. One on another computer needs --bind 0.0.0.0, and that port open.",
            targets.front().port));
    }
    print_columns(rows);
    console::finish_results();
}

}  // namespace

Command add_discover(CLI::App& program) {
    auto flags = std::make_shared<DiscoverFlags>();
    CLI::App* app = program.add_subcommand("discover", "List the servers on the local network");
    app->add_option("address", flags->addresses, "Ask only these: HOST or HOST:DISCOVERY_PORT, or a broadcast address");
    app->add_option("--port", flags->port, "The servers' discovery port")
        ->check(whole_between(1, 65535))
        ->capture_default_str();
    app->add_option("--seconds", flags->seconds, "How long to listen")
        ->check(number_between(0.01, 60))
        ->capture_default_str();
    return {app, [flags] { discover(*flags); }};
}

}  // namespace cwo::cli
