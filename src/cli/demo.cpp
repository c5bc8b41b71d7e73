#include <CLI/CLI.hpp>

#include <set>

#include "cli/arguments.hpp"
#include "cli/bot_crowd.hpp"
#include "cli/console.hpp"
#include "cli/frame_loop.hpp"
#include "cli/host_flags.hpp"
#include "cli/platform.hpp"
#include "cli/server_with_panel.hpp"
#include "cli/watch/watcher.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"

namespace cwo::cli {
namespace {

constexpr double demo_radius = 2500;

struct DemoFlags {
    host::Settings server;
    std::size_t bots = 6;
    std::optional<double> seconds;
};

// With --approval, the demo's own clients need none. Their keys last for one run, so they go on no list.
void let_in(const host::Host& host, const std::set<PublicKey>& identities) {
    host.relay().ask([identities](relay::Relay& relay, Instant now) {
        for (const relay::PlayerReport& each : relay.waiting(now))
            if (each.identity && identities.contains(*each.identity)) relay.let_in(each.id, now);
    });
}

void demo(const DemoFlags& flags) {
    if (flags.bots >= flags.server.max_players)
        throw UsageError(
            fmt::format("{} bots and the table need --max-players {} or more", flags.bots, flags.bots + 1));
    if (flags.server.check) {
        check_server(flags.server);
        return;
    }
    console::log_from(flags.server.log_level);
    std::optional<ServerWithPanel> server;  // Outlives the loop, so that its own clients leave before it closes.
    net::Loop loop;
    net::StopSignal stop(loop);
    server.emplace(flags.server);
    std::vector<std::string> banner = server->banner();
    for (std::string& line : banner) {
        line = printable(line);
        console::print(line);
    }

    std::set<PublicKey> own_identities;
    const auto guest = [&](bool listener) {
        const auto keys = wire::KeyPair::generate();
        own_identities.insert(keys.public_key);
        return client::Options{.server = server->host().own_address(),
                               .identity = keys,
                               .password = flags.server.password,
                               .listener = listener};
    };
    BotCrowd crowd(loop, BotCrowd::OnRefusal::carry_on);
    for (std::size_t bot = 0; bot < flags.bots; ++bot)
        crowd.add(guest(false), {.seed = bot + 1, .radius = demo_radius, .visits_indoors = true});
    crowd.start_chatting();
    Session session(loop, guest(true), {});
    Watcher watcher(session, {.listen_only = true}, sim::sanctuary(), {},
                    terminal_size() ? make_table(banner) : make_event_lines());
    run_frames(stop, flags.seconds ? net::now() + from_seconds(*flags.seconds) : never, [&](Instant now) {
        if (flags.server.approval) let_in(server->host(), own_identities);
        crowd.run_frame(now);
        return watcher.run_frame(now);
    });
    console::finish_results([&] { return stop.wait_until(net::now()); });
}

}  // namespace

Command add_demo(CLI::App& program) {
    auto flags = std::make_shared<DemoFlags>();
    CLI::App* app =
        program.add_subcommand("demo", "Run a server with bots in Sanctuary, and watch them; others can join");
    app->add_option("--bots", flags->bots, "How many bots")
        ->check(whole_between(0, limits::players))
        ->capture_default_str();
    app->add_option("--seconds", flags->seconds, "Stop after this long")->check(number_between(0, 1e9));
    flags->server.log_level = log::Level::warning;
    flags->server.log_file.on = false;
    add_host_flags(*app, flags->server);
    return {app, [flags] { demo(*flags); }};
}

}  // namespace cwo::cli
