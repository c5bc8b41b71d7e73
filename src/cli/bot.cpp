#include <CLI/CLI.hpp>

#include <random>

#include "cli/bot_crowd.hpp"
#include "cli/client_flags.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"
#include "sim/mirror.hpp"
#include "sim/track_player.hpp"
#include "store/recording_reader.hpp"

namespace cwo::cli {
namespace {

constexpr std::size_t max_track_rows = 1'000'000;  // Over four hours at 60 a second.

struct BotFlags {
    ClientFlags client;
    std::size_t count = 1;
    double radius = 1000;
    std::uint32_t seed = std::random_device()();
    std::string track;
    std::optional<double> start;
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
    const auto frame = [&](Instant now) { return crowd.run_frame(now), true; };
    if (run_frames(stop, flags.client.end(net::now()), frame)) crowd.require_ever_connected();
}

void mirror(const BotFlags& flags, net::Loop& loop, net::StopSignal& stop) {
    client::Options options = flags.client.options();
    options.listener = true;  // Until it has found someone, it stands nowhere.
    Seat seat(loop, std::move(options), flags.client.impairment());
    game::Reporter reporter(flags.client.solo_cells(), seat.mailbox());
    sim::Mirror copy(flags.client.name());
    const auto frame = [&](Instant now) {
        seat.log_notices(log::Level::info);
        const client::Snapshot& snapshot = seat.mailbox().latest();
        if (!snapshot.players.empty()) copy.copy(now, snapshot.players.front());
        reporter.report(now, copy.read_player(now), snapshot.link);
        return true;
    };
    if (run_frames(stop, flags.client.end(net::now()), frame)) seat.require_ever_connected();
}

std::vector<Transform> read_track(const BotFlags& flags) {
    auto file = store::open_to_read(store::path_from_utf8(flags.track));
    store::RecordingReader reader(file, flags.track);
    const auto name = flags.client.name().empty() ? nullptr : share(flags.client.name());
    std::vector<Transform> rows;
    while (auto packet = reader.next()) {
        auto* row = std::get_if<Transform>(&*packet);
        if (row == nullptr) continue;
        if (rows.size() == max_track_rows)
            throw std::runtime_error(
                fmt::format("{} has more than {} transforms. Use cwo replay for it.", flags.track, max_track_rows));
        if (name) row->profile.name = name;
        rows.push_back(std::move(*row));
    }
    if (rows.empty()) throw std::runtime_error(fmt::format("{} holds no transform", flags.track));
    return rows;
}

// Without --start the first row falls now, even when only later rows have a time.
Instant start_of_track(const BotFlags& flags, std::vector<Transform>& rows) {
    if (flags.start) return from_unix_seconds(*flags.start);
    const auto timed = std::ranges::find_if(rows, [](const Transform& row) { return row.client_time.has_value(); });
    if (timed == rows.end()) return net::now();
    const Instant first = *timed->client_time - (timed - rows.begin()) * Duration{1s} / 60;
    rows.front().client_time = first;
    return net::now() - first.time_since_epoch();
}

void follow_track(const BotFlags& flags, net::Loop& loop, net::StopSignal& stop) {
    std::vector<Transform> rows = read_track(flags);
    client::Options options = flags.client.options();
    options.keep_players = false;
    Seat seat(loop, std::move(options), flags.client.impairment());
    const Instant end = flags.client.end(net::now());
    const auto wait_until = [&](Instant time) {
        do {
            seat.log_notices(log::Level::info);
            if (stop.wait_until(std::min({time, end, net::now() + 50ms})) || net::now() >= end) return false;
        } while (net::now() < time);
        return true;
    };
    while (seat.mailbox().latest().link.phase != client::Phase::online)
        if (!wait_until(net::now() + 2ms)) {
            if (net::now() >= end) seat.require_ever_connected();
            return;
        }

    const Instant start = start_of_track(flags, rows);
    sim::TrackPlayer player(std::move(rows), start);
    game::Reporter reporter(flags.client.solo_cells(), seat.mailbox());
    TokenBucket catching_up(0, 300);
    for (Instant frame = player.next_frame(); frame != never; frame = player.next_frame()) {
        if (!wait_until(frame)) return;
        if (!reporter.report(frame, player.read_player(frame), seat.mailbox().latest().link)) continue;
        // Late rows catch up no faster than the mailbox and the server take them.
        if (net::now() > frame + 100ms && !wait_until(net::now() + (catching_up.take(net::now()) ? 1ms : 10ms))) return;
    }
    // Or the close would overtake the last datagrams.
    wait_until(net::now() + 200ms);
}

}  // namespace

Command add_bot(CLI::App& program) {
    auto flags = std::make_shared<BotFlags>();
    CLI::App* app =
        program.add_subcommand("bot", "Join as dressed players who wander, follow a track, or mirror someone");
    auto* count = app->add_option("--count", flags->count, "How many wander")
                      ->check(number_between(1, limits::players))
                      ->capture_default_str();
    app->add_option("--radius", flags->radius, "How far from the place, in game units")
        ->check(number_between(0, 1e6))
        ->capture_default_str();
    app->add_option("--seed", flags->seed, "Makes looks and routes repeatable");
    auto* track = app->add_option("--track", flags->track, "Be one player whose game reports these transform lines")
                      ->type_name("FILE")
                      ->excludes(count);
    app->add_option("--start", flags->start, "When the track's clientTime 0 falls")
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
                    log::warning("--cell and --position do nothing here: the {} decides the place",
                                 flags->mirror ? "other player" : "track");
                net::Loop loop;
                net::StopSignal stop(loop);
                if (track->count() > 0)
                    follow_track(*flags, loop, stop);
                else if (flags->mirror)
                    mirror(*flags, loop, stop);
                else
                    wander(*flags, spot, loop, stop);
            }};
}

}  // namespace cwo::cli
