#include "relay/viewer.hpp"

#include <algorithm>

#include "model/invariant.hpp"

namespace cwo::relay {
namespace {

constexpr std::size_t state_bytes_per_flush = std::size_t{64} * 1024;
constexpr std::size_t small_state_bytes = 128;  // The packet limit alone keeps these within the rate.
constexpr Duration long_block = 1s;
constexpr std::size_t roster_players_examined = 256;

}  // namespace

void Viewer::queue(std::string_view message) {
    const bool queued = session_.stream->queue(message);
    invariant(queued, "whatever the relay lets in fits in a message");
}

std::string Viewer::sealed_frames() {
    std::string frames;
    session_.stream->flush(frames);
    return frames;
}

std::size_t Viewer::update_views(Interest& interest, Instant now) {
    std::vector<View> dropped;
    const bool everyone = session_.hello.hears_everyone || (session_.hello.listener && !session_.player.placed());
    const std::size_t examined = interest.update(session_.player, everyone, views_, dropped, now);
    for (const View& view : dropped)
        if (view.revision > 0) queue(view.subject->roster_message(format_));
    return examined;
}

void Viewer::forget(PlayerId departed) {
    const auto found = std::ranges::lower_bound(views_, departed, {}, &View::id);
    if (found != views_.end() && found->id == departed) views_.erase(found);
}

Viewer::Sent Viewer::send(const Players& players, Instant last_change, Instant now) {
    Sent sent;
    const bool blocked = session_.outbox.backlog() > 0;
    const bool by_datagram = session_.path->usable(now);
    // Poses may have gone missing, for longer than their short times can bridge.
    if (by_datagram != by_datagram_ || (!blocked && !by_datagram && now > unblocked_at_ + long_block && was_blocked_))
        for (View& view : views_) view.restate = true;
    by_datagram_ = by_datagram;
    was_blocked_ = blocked;
    if (!blocked) unblocked_at_ = now;

    PathMeter& meter = session_.flow.meter;
    const std::uint32_t first_message = meter.next_message();
    if (!blocked) sent.again = queue_states(now);
    if ((by_datagram || !blocked) && !session_.hello.declines_poses) send_poses(sent, now);
    if (!blocked && last_change >= previous_lap_began_) {
        if (now >= roster_due_) queue_roster(players, now);
        sent.again = std::min(sent.again, roster_due_);
    }

    // What is queued so far goes ahead of the first slice. It has a frame of its own, since a frame is read only whole.
    std::optional<std::string> ahead;
    if (!by_datagram && meter.next_message() != first_message) {
        ahead = sealed_frames();
        meter.note_streamed(first_message, session_.outbox.written() + ahead->size());
    }
    const auto add_line = [&](std::string_view line) {
        if (!ahead) ahead = sealed_frames();
        queue(wire::to_bytes(wire::JsonLine{line}));
    };
    const auto finish_slice = [&] { return std::exchange(ahead, std::nullopt).value_or("") + sealed_frames(); };
    sent.writes += session_.reliable.send(session_.outbox, now, add_line, finish_slice);
    if (ahead || (!blocked && session_.stream->queued_bytes() > 0)) {
        session_.outbox.send(finish_slice(), now);
        ++sent.writes;
    }
    return sent;
}

// Returns when those that had to wait can go.
Instant Viewer::queue_states(Instant now) {
    std::erase_if(rests_, [&](const Rest& rest) { return rest.until <= now; });
    const std::size_t room = std::min(state_bytes_per_flush, session_.outbox.budget().stream_room(now));
    Instant again = never;
    for (View& view : views_) {
        if (view.revision == view.subject->revision() && !view.restate) continue;
        if (session_.stream->queued_bytes() > room) return now + 1ms;
        // A player who joins again must not overtake their own departure, or they would be shown twice.
        if (view.revision == 0 && session_.reliable.departure_waits()) {
            again = std::min(again, now + 1ms);
            continue;
        }
        if (const auto rest = std::ranges::find(rests_, view.id, &Rest::player); rest != rests_.end()) {
            again = std::min(again, rest->until);
            continue;
        }
        const std::string& state = view.subject->state_message(view.revision, format_);
        queue(state);
        if (state.size() > small_state_bytes)
            rests_.push_back({view.id, now + from_seconds(static_cast<double>(state.size()) / state_bytes_per_second)});
        if (view.revision == 0) view.pose = view.subject->newest_pose();
        view.revision = view.subject->revision();
        view.restate = false;
        view.time = view.subject->time();
    }
    return again;
}

void Viewer::send_poses(Sent& sent, Instant now) {
    SendBudget& budget = session_.outbox.budget();
    // On the stream, waiting events would keep the budget overdrawn. So poses go along with each slice of them.
    if (budget.balance(now) < 0 && (by_datagram_ || session_.reliable.empty())) {
        budget.note_held_back();
        sent.again = std::min(sent.again, std::clamp(budget.paid_off(now), now + 1ms, now + 100ms));
    } else if (session_.flow.meter.stalled(now)) {
        sent.again = std::min(sent.again, now + 50ms);
    } else {
        if (const auto token = session_.flow.meter.next_probe(budget.spent(), now))
            session_.path->send(wire::to_bytes(wire::Challenge{*token}), now);
        const std::size_t queued = session_.stream->queued_bytes();
        const std::size_t datagrams = poses_.send(views_, by_datagram_, now);
        sent.writes += datagrams;
        if ((datagrams > 0 || session_.stream->queued_bytes() > queued) && poses_.worth_batching(now))
            resting_until_ = next_tick(now);
        if (poses_.left_some_out()) sent.again = std::min(sent.again, next_tick(now));
    }
}

// Each client has its own moment in the tick. So no burst fills a thin link, and no client is always last in one.
Instant Viewer::next_tick(Instant now) const {
    constexpr std::uint64_t golden_share = 21'940;  // Of the tick's microseconds, which spreads any run of IDs evenly.
    const Duration phase{number(session_.player.id()) * golden_share % tick.count()};
    const Instant soonest = now + tick / 4;
    return soonest + tick - (soonest.time_since_epoch() + phase) % tick;
}

void Viewer::queue_roster(const Players& players, Instant now) {
    std::size_t at_once = roster_due_ == Instant{} ? first_roster_entries : 0;
    roster_due_ = now + roster_interval;
    if (roster_next_ == PlayerId{}) lap_began_ = now;
    std::size_t room = roster_bytes;
    std::size_t examined = 0;
    for (auto next = std::ranges::lower_bound(players, roster_next_, {}, &Player::id); next != players.end(); ++next) {
        Player& player = **next;
        roster_next_ = player.id();
        if (++examined > roster_players_examined) return;
        if (&player == &session_.player || !player.placed() || player.changed_at() < previous_lap_began_ ||
            std::ranges::binary_search(views_, player.id(), {}, &View::id))
            continue;
        const std::string& entry = player.roster_message(format_);
        if (at_once == 0 && entry.size() + 2 > room) return;
        at_once -= std::min<std::size_t>(at_once, 1);
        room -= std::min(room, entry.size() + 2);
        queue(entry);
    }
    roster_next_ = {};
    previous_lap_began_ = lap_began_;
}

}  // namespace cwo::relay
