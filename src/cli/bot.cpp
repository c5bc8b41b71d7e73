#include <CLI/CLI.hpp>

#include <random>

#include "cli/bot_crowd.hpp"
#include "cli/client_flags.hpp"
#include "cli/frame_loop.hpp"
#include "cli/track.hpp"
#include "game/gesture_event.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"
#include "sim/mirror.hpp"

namespace cwo::cli {
namespace {

struct BotFlags {
    ClientFlags client;
    std::size_t count = 1;
    double radius = 1000;
    std::uint32_t seed = std::random_device()();
    Track track;
    bool mirror = false;
};

void wander(const BotFlags& flags, const sim::Spot& home, net::Loop& loop, net::StopSignal& stop) {
    if (flags.count > 1 && flags.client.has_identity())
        throw UsageError("--identity is one player's, so it cannot go with --count");
    BotCrowd crowd(loop, BotCrowd::OnRefusal::fail);
    for (std::size_t index = 0; index < flags.count; ++index) {
        std::string name = flags.client.name();
        if (flags.count > 1 && !name.empty())
            name = fmt::format("{} {}", clipped_utf8(name, limits::name_bytes - 5), index + 1);
        crowd.add(flags.client.options(), {flags.seed + index, name, home, flags.radius}, flags.client.solo_cells(),
                  flags.client.impairment());
    }
    const auto frame = [&](Instant now) {
        crowd.run_frame(now);
        return true;
    };
    if (run_frames(stop, flags.client.end(net::now()), frame)) crowd.require_ever_connected();
}

void mirror(const BotFlags& flags, net::Loop& loop, net::StopSignal& stop) {
    client::Options options = flags.client.options();
    options.listener = true;  // Until it has found someone, it stands nowhere.
    Session session(loop, std::move(options), flags.client.impairment());
    game::Reporter reporter(flags.client.solo_cells(), session.mailbox());
    sim::Mirror copy(flags.client.name());
    const auto frame = [&](Instant now) {
        session.log_notices(log::Level::info);
        const client::Snapshot& snapshot = session.mailbox().latest();
        const RemotePlayer* other = sim::Mirror::choose(snapshot.players);
        if (other != nullptr) copy.copy(now, *other);
        reporter.report(now, copy.read_player(now), snapshot.link);
        while (const auto event = session.mailbox().next_event()) {
            const auto gesture =
                other != nullptr && event->player == other->id ? game::gesture_of(*event) : std::nullopt;
            if (gesture) reporter.report_gesture(now, *gesture, copy.read_player(now), snapshot.link);
        }
        return true;
    };
    if (run_frames(stop, flags.client.end(net::now()), frame)) session.require_ever_connected();
}

}  // namespace

Command add_bot(CLI::App& program) {
    auto flags = std::make_shared<BotFlags>();
    CLI::App* app =
        program.add_subcommand("bot", "Add bots to a server, which wander, follow a recorded path, or copy a player");
    auto* count = app->add_option("--count", flags->count, "How many bots")
                      ->check(whole_between(1, limits::players))
                      ->capture_default_str();
    app->add_option("--radius", flags->radius, "How far they wander, in game units (70 to a metre)")
        ->check(number_between(0, 1e6))
        ->capture_default_str();
    app->add_option("--seed", flags->seed, "Makes looks and routes repeatable");
    auto* track =
        app->add_option("--track", flags->track.file, "Be one player who follows the JSON transform lines in this file")
            ->type_name("FILE")
            ->excludes(count);
    app->add_option("--start", flags->track.start, "The time at which the track's clientTime is 0")
        ->type_name("UNIX_SECONDS")
        ->check(number_between(0, limits::unix_seconds))
        ->needs(track);
    app->add_flag("--mirror", flags->mirror, "Copy the player with the lowest ID, a few steps away")
        ->excludes(count)
        ->excludes(track);
    flags->client.add_to(*app);
    return {app, [flags, track] {
                flags->client.start_logging();
                const sim::Spot spot = flags->client.spot();
                if ((track->count() > 0 || flags->mirror) && flags->client.stands_somewhere())
                    log::warning("--at, --cell and --position do nothing here: the {} decides the place",
                                 flags->mirror ? "other player" : "track");
                net::Loop loop;
                net::StopSignal stop(loop);
                if (track->count() > 0)
                    follow_track(flags->track, flags->client, loop, stop);
                else if (flags->mirror)
                    mirror(*flags, loop, stop);
                else
                    wander(*flags, spot, loop, stop);
            }};
}

}  // namespace cwo::cli
