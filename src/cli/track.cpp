#include "cli/track.hpp"

#include <algorithm>

#include "cli/session.hpp"
#include "game/reporter.hpp"
#include "sim/track_player.hpp"
#include "store/recording_reader.hpp"

namespace cwo::cli {
namespace {

constexpr std::size_t max_track_rows = 1'000'000;  // Over four hours at 60 a second.

std::vector<Transform> read_track(const Track& track, const ClientFlags& flags) {
    auto file = store::open_to_read(store::path_from_utf8(track.file));
    store::RecordingReader reader(file, track.file);
    const auto name = flags.name().empty() ? nullptr : share(flags.name());
    std::vector<Transform> rows;
    Instant latest{};
    while (auto packet = reader.next()) {
        auto* row = std::get_if<Transform>(&*packet);
        if (row == nullptr) continue;
        if (rows.size() == max_track_rows)
            throw std::runtime_error(
                fmt::format("{} has more than {} transforms. Use cwo replay for it.", track.file, max_track_rows));
        if (!rows.empty() && row->player != rows.front().player)
            reader.warn_once("players",
                             "a second playerId begins, but a track is one player. cwo replay brings back each.");
        if (row->client_time && *row->client_time < latest)
            reader.warn_once("order", "the time goes back here. Such rows play at once, so sort them by clientTime.");
        latest = std::max(latest, row->client_time.value_or(latest));
        if (name) row->profile.name = name;
        rows.push_back(std::move(*row));
    }
    if (rows.empty()) throw std::runtime_error(fmt::format("{} holds no transform", track.file));
    return rows;
}

// Without --start the first row falls now, even when only later rows have a time.
Instant start_of_track(const Track& track, std::vector<Transform>& rows) {
    if (track.start) return from_unix_seconds(*track.start);
    const auto timed = std::ranges::find_if(rows, [](const Transform& row) { return row.client_time.has_value(); });
    if (timed == rows.end()) return net::now();
    const Instant first = *timed->client_time - (timed - rows.begin()) * Duration{1s} / 60;
    rows.front().client_time = first;
    return net::now() - first.time_since_epoch();
}

}  // namespace

void follow_track(const Track& track, const ClientFlags& flags, net::Loop& loop, net::StopSignal& stop) {
    std::vector<Transform> rows = read_track(track, flags);
    client::Options options = flags.options();
    options.keep_players = options.keep_events = false;
    Session session(loop, std::move(options), flags.impairment());
    const Instant end = flags.end(net::now());
    const auto wait_until = [&](Instant time) {
        do {
            session.log_notices(log::Level::info);
            if (stop.wait_until(std::min({time, end, net::now() + 50ms})) || net::now() >= end) return false;
        } while (net::now() < time);
        return true;
    };
    while (session.mailbox().latest().link.phase != client::Phase::online)
        if (!wait_until(net::now() + 2ms)) {
            if (net::now() >= end) session.require_ever_connected();
            return;
        }

    const Instant start = start_of_track(track, rows);
    sim::TrackPlayer player(std::move(rows), start);
    game::Reporter reporter(flags.solo_cells(), session.mailbox());
    TokenBucket catching_up(0, 300);
    for (Instant frame = player.next_frame(); frame != never; frame = player.next_frame()) {
        if (const auto wait = std::chrono::floor<std::chrono::hours>(frame - net::now()); wait >= 1h)
            log::warning("The next row is due in {} h. A row falls at --start plus its clientTime.", wait.count());
        if (!wait_until(frame)) return;
        if (!reporter.report(frame, player.read_player(frame), session.mailbox().latest().link)) continue;
        // Late rows catch up no faster than the mailbox and the server take them.
        if (net::now() > frame + 100ms && !wait_until(net::now() + (catching_up.take(net::now()) ? 1ms : 10ms))) return;
    }
    // Without this wait, the close would overtake the last datagrams.
    wait_until(net::now() + 200ms);
}

}  // namespace cwo::cli
