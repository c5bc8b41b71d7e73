#include "relay/viewer.hpp"

#include <algorithm>

namespace cwo::relay {
namespace {

constexpr std::size_t state_bytes_per_flush = std::size_t{64} * 1024;
constexpr std::size_t small_state_bytes = 128;  // The packet limit alone keeps these within the rate.
constexpr std::size_t roster_players_examined = 256;

}  // namespace

std::size_t Viewer::update_views(Interest& interest) {
    std::vector<View> dropped;
    const std::size_t examined = interest.update(self_, listener_, views_, dropped);
    for (const View& view : dropped)
        if (view.revision > 0) stream_.queue(view.subject->roster_message());
    return examined;
}

void Viewer::forget(PlayerId departed) {
    const auto found = std::ranges::lower_bound(views_, departed, {}, &View::id);
    if (found != views_.end() && found->id == departed) views_.erase(found);
}

Viewer::Sent Viewer::send(const Players& players, Instant last_change, Instant now) {
    Sent sent;
    const bool blocked = outbox_.backlog() > 0;
    const bool by_datagram = path_.usable(now);
    // Poses may have gone missing, for longer than their short times can bridge.
    if (by_datagram != by_datagram_ || (was_blocked_ && !blocked && !by_datagram))
        for (View& view : views_) view.restate = true;
    by_datagram_ = by_datagram;
    was_blocked_ = blocked;

    if (!blocked) sent.again = queue_states(now);
    if (by_datagram || !blocked) sent.writes += send_poses(by_datagram);
    if (blocked) return sent;

    if (last_change >= previous_lap_began_ && now >= roster_due_) queue_roster(players, now);
    if (last_change >= previous_lap_began_) sent.again = std::min(sent.again, roster_due_);
    if (stream_.queued_bytes() > 0) {
        std::string frames;
        stream_.flush(frames);
        outbox_.send(frames, now);
        ++sent.writes;
    }
    return sent;
}

// Returns when those that had to wait can go.
Instant Viewer::queue_states(Instant now) {
    std::erase_if(rests_, [&](const Rest& rest) { return rest.until <= now; });
    Instant again = never;
    for (View& view : views_) {
        if (view.revision == view.subject->revision() && !view.restate) continue;
        if (stream_.queued_bytes() > state_bytes_per_flush) return now + 1ms;
        if (const auto rest = std::ranges::find(rests_, view.id, &Rest::player); rest != rests_.end()) {
            again = std::min(again, rest->until);
            continue;
        }
        const std::string& state = view.subject->state_message(view.revision);
        stream_.queue(state);
        if (state.size() > small_state_bytes)
            rests_.push_back({view.id, now + from_seconds(static_cast<double>(state.size()) / state_bytes_per_second)});
        if (view.revision == 0) view.pose = view.subject->newest_pose();
        view.revision = view.subject->revision();
        view.restate = false;
    }
    return again;
}

std::size_t Viewer::send_poses(bool by_datagram) {
    std::size_t datagrams = 0;
    std::optional<wire::PoseListWriter> list;
    const auto finish = [&] {
        if (!list) return;
        by_datagram ? path_.send(buffer_) : stream_.queue(buffer_);
        datagrams += by_datagram ? 1 : 0;
        list.reset();
    };
    for (View& view : views_) {
        const Player& subject = *view.subject;
        const std::uint64_t newest = subject.newest_pose();
        if (view.revision == 0 || (view.near ? newest : subject.newest_key_pose()) <= view.pose) continue;
        const std::uint64_t count = view.near ? std::min<std::uint64_t>(newest - view.pose, Player::kept_poses) : 1;
        for (std::uint64_t pose = newest + 1 - count; pose <= newest; ++pose) {
            if (buffer_.size() + wire::PoseListWriter::max_entry_bytes > wire::max_datagram_message_bytes) finish();
            if (!list) {
                buffer_.clear();
                wire::append_message(buffer_, wire::Poses{});
                list.emplace(buffer_, self_.id());
            }
            list->add(view.id, subject.pose(pose));
        }
        view.pose = newest;
    }
    finish();
    return datagrams;
}

void Viewer::queue_roster(const Players& players, Instant now) {
    roster_due_ = now + roster_interval;
    if (roster_next_ == PlayerId{}) lap_began_ = now;
    std::size_t room = roster_bytes;
    std::size_t examined = 0;
    for (auto next = std::ranges::lower_bound(players, roster_next_, {}, &Player::id); next != players.end(); ++next) {
        Player& player = **next;
        roster_next_ = player.id();
        if (++examined > roster_players_examined) return;
        if (&player == &self_ || !player.placed() || player.changed_at() < previous_lap_began_ ||
            std::ranges::binary_search(views_, player.id(), {}, &View::id))
            continue;
        const std::string& entry = player.roster_message();
        if (entry.size() + 2 > room) return;
        room -= entry.size() + 2;
        stream_.queue(entry);
    }
    roster_next_ = {};
    previous_lap_began_ = lap_began_;
}

}  // namespace cwo::relay
