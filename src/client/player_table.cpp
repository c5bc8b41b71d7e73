#include "client/player_table.hpp"

#include <algorithm>
#include <atomic>

#include "model/invariant.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"

namespace cwo::client {
namespace {

// A player with a lower ID than ours was there before us, if we hear of them this soon after joining. A large server's
// roster comes in parts, so each such player starts the time afresh.
constexpr Duration roster_pause = 5s;

// Process-wide, since a controller may outlive a client and be shown the next one's players.
std::uint64_t next_arrival() {
    static std::atomic<std::uint64_t> count = 0;
    return ++count;
}

bool has_path(const RemotePlayer& player) { return player.path.end_number() > 0; }

std::string name_of(const RemotePlayer& player) { return player.profile.name ? printable(*player.profile.name) : ""; }

struct Step {
    Instant sent;
    bool breaks;
    bool timely;
};

void add_step(RemotePlayer& player, const Pose& pose, Step step, Instant now) {
    const std::uint32_t leg = has_path(player) ? player.path.newest().leg + (step.breaks ? 1 : 0) : 0;
    player.path.add(
        {step.sent, now, pose.position, pose.heading, pose.velocity, pose.stance, leg, step.timely, pose.aim_pitch});
    player.pose = pose;
    player.received = now;
    ++player.revision;
}

void take_stamps(RemotePlayer& player, const Transform& transform) {
    player.movement = transform.movement;
    player.client_time = transform.client_time.value_or(Instant{});
    player.server_time = transform.server_time.value_or(Instant{});
}

}  // namespace

void PlayerTable::begin(PlayerId self, std::optional<Instant> welcomed, Instant now) {
    clear();
    self_ = self;
    welcomed_ = welcomed;
    began_ = now;
    roster_ends_ = now + roster_pause;
}

void PlayerTable::clear() {
    if (on_packet_)
        for (const Entry& entry : entries_) on_packet_(wire::Disconnect{entry.player.id});
    entries_.clear();
}

void PlayerTable::pass_on(const RemotePlayer& player, Transform report, Instant now) const {
    report.player = player.id;
    report.place = player.place;
    report.pose = player.pose;
    report.profile = player.profile;
    report.extra_changes = nullptr;
    // Poses and roster entries travel without the server's stamp.
    if (!report.server_time && welcomed_) report.server_time = *welcomed_ + (now - began_);
    on_packet_(report);
}

std::vector<PlayerTable::Entry>::iterator PlayerTable::position_of(PlayerId id) {
    return std::ranges::lower_bound(entries_, id, {}, [](const Entry& entry) { return entry.player.id; });
}

PlayerTable::Entry* PlayerTable::find(PlayerId id) {
    const auto found = position_of(id);
    return found != entries_.end() && found->player.id == id ? &*found : nullptr;
}

PlayerTable::Entry* PlayerTable::find_or_add(const Transform& transform, Instant now) {
    const PlayerId id = transform.player;
    if (Entry* known = find(id)) return known;
    if (id == self_ || entries_.size() >= limits::players) return nullptr;
    Entry& entry =
        *entries_.insert(position_of(id), {.player{.id = id, .arrival = next_arrival(), .profile = transform.profile}});
    const bool was_there = id < self_ && now < roster_ends_;
    if (was_there) roster_ends_ = now + roster_pause;
    mailbox_.notify(PlayerArrived{id, name_of(entry.player), was_there});
    return &entry;
}

void PlayerTable::take_transform(Transform transform, Instant now) {
    Entry* entry = find_or_add(transform, now);
    if (entry == nullptr) return;
    RemotePlayer& player = entry->player;
    const bool stored = !has_path(player) && (!welcomed_ || transform.server_time <= welcomed_);
    const bool breaks =
        breaks_path(transform.movement, player.place, transform.place, transform.pose.position - player.pose.position);
    take_stamps(player, transform);
    // Zero is the protocol's default for a stamp, and so says nothing.
    const Instant stamp = player.client_time != Instant{} ? player.client_time : player.server_time;
    add_step(player, transform.pose, {stamp != Instant{} ? stamp : now, breaks, !stored}, now);
    complete_profile(transform, player.place, player.profile);
    player.place = transform.place;
    player.profile.merge(transform.profile);
    if (on_packet_) pass_on(player, std::move(transform), now);
}

void PlayerTable::take_state(wire::State state, Instant now) {
    Transform& transform = state.transform;
    Entry* entry = find_or_add(transform, now);
    if (entry == nullptr) return;
    RemotePlayer& player = entry->player;
    const Instant time = transform.client_time.value_or(now);
    const bool breaks = state.leg != entry->order.leg() || player.distant || !same_space(player.place, transform.place);
    // The leg counter wraps, and may have come full circle while the player was out of range.
    if (breaks) entry->order = {};
    if (entry->order.accept_state(time, state.leg)) {
        take_stamps(player, transform);
        add_step(player, transform.pose, {time, breaks, false}, now);
    }
    player.distant = state.distant;
    complete_profile(transform, player.place, player.profile);
    player.place = transform.place;
    if (state.distant) player.profile = {.name = player.profile.name, .place_name = player.profile.place_name};
    player.profile.merge(transform.profile);
    ++player.revision;
    invariant(has_path(player), "every player in the table has a path");
    transform.client_time = player.client_time;
    if (on_packet_) pass_on(player, std::move(transform), now);
}

void PlayerTable::take_pose(PlayerId id, const wire::PackedPose& packed, Instant now) {
    Entry* entry = find(id);
    if (entry == nullptr || entry->player.distant) return;
    const auto timed = entry->order.accept_pose(packed, now);
    if (!timed) return;
    entry->player.movement = MovementType::normal;
    entry->player.client_time = timed->time;
    add_step(entry->player, timed->pose, {timed->time, false, true}, now);
    if (on_packet_) pass_on(entry->player, {.client_time = timed->time}, now);
}

void PlayerTable::remove(const wire::Disconnect& departure) {
    const PlayerId id = departure.player;
    if (on_packet_) on_packet_(departure);
    const Entry* entry = find(id);
    if (entry == nullptr) return;
    mailbox_.notify(PlayerLeft{id, name_of(entry->player)});
    entries_.erase(position_of(id));
}

void PlayerTable::copy_to(std::vector<RemotePlayer>& players) const {
    players.resize(entries_.size());
    for (std::size_t index = 0; index < players.size(); ++index) {
        const RemotePlayer& truth = entries_[index].player;
        if (players[index].arrival != truth.arrival || players[index].revision != truth.revision)
            players[index] = truth;
    }
}

}  // namespace cwo::client
