#include <CLI/CLI.hpp>

#include "cli/client_flags.hpp"
#include "cli/console.hpp"
#include "cli/frame_loop.hpp"
#include "cli/platform.hpp"
#include "cli/watch/watcher.hpp"
#include "cli/watch/words.hpp"

namespace cwo::cli {
namespace {

struct WatchFlags {
    ClientFlags client;
    std::size_t max_proxies = limits::default_proxies;
    bool frames = false;
};

void look_on(const WatchFlags& flags, net::Loop& loop, net::StopSignal& stop) {
    const sim::Spot spot = flags.client.spot();
    client::Options options = flags.client.options();
    const bool listener = !flags.client.stands_somewhere();
    options.listener = listener;
    const std::string place = place_in_words(spot.place, spot.position);
    const std::string heading =
        fmt::format("{} {}, on {}", listener ? "Looking on from" : "Standing",
                    listener ? place : catalog::with_preposition(place), wire::host_and_port(options.server));
    Session session(loop, std::move(options), flags.client.impairment());
    const auto display = [&] {
        if (flags.frames) return make_frame_lines();
        return terminal_size() ? make_table({heading}) : make_event_lines();
    };
    Watcher watcher(session, {flags.max_proxies, flags.client.solo_cells(), listener}, spot, flags.client.name(),
                    display());
    if (run_frames(stop, flags.client.end(net::now()), [&](Instant now) { return watcher.run_frame(now); }))
        session.require_ever_connected();
}

void watch(const WatchFlags& flags) {
    flags.client.start_logging();
    net::Loop loop;
    net::StopSignal stop(loop);
    look_on(flags, loop, stop);
    console::finish_results([&] { return stop.wait_until(net::now()); });
}

}  // namespace

Command add_watch(CLI::App& program) {
    auto flags = std::make_shared<WatchFlags>();
    CLI::App* app =
        program.add_subcommand("watch", "Show the players on a server, and which of them a game would show");
    app->add_option("--max-proxies", flags->max_proxies, "The most players that a game would show")
        ->check(whole_between(0, limits::proxies))
        ->capture_default_str();
    app->add_flag("--frames", flags->frames, "Print where each player is drawn, as JSON, 60 times a second");
    flags->client.add_to(*app);
    app->footer("Without --cell or --position it only listens, and others do not see it.");
    return {app, [flags] { watch(*flags); }};
}

}  // namespace cwo::cli
