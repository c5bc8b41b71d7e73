#include "relay/player.hpp"

#include <algorithm>

#include "model/invariant.hpp"
#include "wire/compact/messages.hpp"
#include "wire/compact/pose_order.hpp"
#include "wire/json.hpp"

namespace cwo::relay {
namespace {

constexpr Duration json_interval = 100ms;
constexpr Duration key_pose_interval = 150ms;  // Every fifth pose at 30 Hz, and every second at 10 Hz.
constexpr Duration longest_stumble = 1s;       // One who is silent for longer has stopped sending.
constexpr Duration settle_delay = 300ms;
constexpr Duration clock_step = 2s;

}  // namespace

bool Player::take_json(const Transform& update, Instant now) {
    // Secure readers drop a pose whose time does not rise, so a clock that steps or stands is bridged with ours.
    // A stamp that is merely late is a stall, and the packets behind it will make up the time.
    const Instant stamp = update.client_time.value_or(now);
    Instant time = wire::on_pose_step(stamp + clock_shift_);
    const Duration waited = now - state_.server_time.value_or(now);
    if (placed() && (time <= time_ || time - time_ > waited + clock_step)) {
        time = wire::on_pose_step(time_ + std::max(waited, wire::pose_time_step));
        clock_shift_ = time - stamp;
    }
    const bool broke = !placed() || breaks_path(update.movement, state_.place, update.place,
                                                update.pose.position - state_.pose.position);
    take(update, time, broke ? wire::next_leg(leg_) : leg_, now);
    set_json_state();
    return broke;
}

std::optional<Transform> Player::take_secure(const Transform& update, std::uint8_t leg, Instant now) {
    const Instant time = update.client_time.value_or(now);
    // Pace and order start afresh on a clock that has stepped back, or JSON readers would wait for it to catch up.
    const bool stepped_back = time < time_;
    if (stepped_back) json_state_.client_time.reset();
    const bool notable = !placed() || stepped_back || leg != leg_ || update.movement != MovementType::normal ||
                         update.place != state_.place || update.pose.stance != state_.pose.stance;
    const Profile changes = take(update, time, leg, now);
    json_behind_ = !notable && changes.empty() && !json_pace_.due(time_);
    if (json_behind_) return std::nullopt;
    return next_json_line();
}

Profile Player::take(const Transform& update, Instant time, std::uint8_t leg, Instant now) {
    Profile changes = state_.profile.merge(update.profile);
    // A viewer forgets a place's name with its space, so a name that goes on must be said again.
    if (!same_space(state_.place, update.place)) changes.place_name = state_.profile.place_name;
    const bool restated = !placed() || leg != leg_ || update.place != state_.place || !changes.empty() ||
                          std::chrono::abs(time - time_) > wire::max_pose_gap;
    // A viewer ends a crouch when heartbeats stop, so every second one goes as a state, which cannot be lost.
    const bool heartbeat_due = update.pose == state_.pose && time - state_time_ > wire::max_pose_gap;
    if (restated || heartbeat_due) {
        ++revision_;
        state_time_ = time;
    }
    std::size_t index = 0;
    for_each_part([&](const auto& part) {
        if (changes.*part.member) revised_[index] = revision_;
        ++index;
    });

    const bool moved = update.pose != state_.pose;
    if (moved || restated) changed_at_ = now;
    unsettled_ = !restated && (unsettled_ || moved);
    settle_time_ = unsettled_ ? now + settle_delay : never;

    recent_[++poses_ % kept_poses] = wire::steps_of({update.pose, time, leg});
    packed_[poses_ % poses_sent_at_once] = wire::PackedPose::from_steps(pose(poses_));
    if (std::chrono::abs(time - time_) > wire::max_pose_gap) first_pose_after_gap_ = poses_;
    if (restated || update.pose.stance != state_.pose.stance || time - key_time_ >= key_pose_interval) {
        key_pose_ = poses_;
        key_time_ = time;
    }
    const bool often = !state_.server_time || now - *state_.server_time < key_pose_interval;
    sends_often_until_ = often ? now + longest_stumble : now;
    time_ = time;
    leg_ = leg;

    Profile merged = std::move(state_.profile);
    state_ = update;
    state_.player = id_;
    state_.server_time = now;
    state_.profile = std::move(merged);
    state_.actions = nullptr;
    state_.extra_changes = nullptr;
    for (Encoded& encoded : encoded_) {
        encoded.state.clear();
        encoded.roster.clear();
    }
    return changes;
}

void Player::appear(Instant now) {
    state_.server_time = json_state_.server_time = changed_at_ = now;
    json_state_lines_.clear();
}

void Player::set_json_state() {
    json_state_ = state_;
    json_state_lines_.clear();
}

const std::string& Player::json_state_lines() {
    if (json_state_lines_.empty()) wire::append_line(json_state_lines_, json_state_);
    return json_state_lines_;
}

Transform Player::next_json_line() {
    // A state that poses overtook has the time of the newest of them, and JSON readers are promised a rising order.
    const Instant stamp = std::max(time_, json_state_.client_time.value_or(Instant{}) + 1us);
    json_pace_.mark(time_, json_interval);
    json_behind_ = false;
    Transform line = without_known_parts(state_, json_state_.place, json_state_.profile);
    set_json_state();
    line.client_time = json_state_.client_time = stamp;
    return line;
}

std::optional<Transform> Player::settle() {
    ++revision_;
    state_time_ = time_;
    unsettled_ = false;
    settle_time_ = never;
    if (!json_behind_) return std::nullopt;
    return next_json_line();
}

std::string Player::encode_state(Profile profile, bool distant, wire::Format format) const {
    invariant(placed(), "only a player with a place is shown to others");
    wire::State message{state_, leg_, distant, format};
    message.transform.client_time = time_;
    message.transform.profile = std::move(profile);
    if (distant) message.transform.server_time.reset();
    return wire::to_bytes(message);
}

const std::string& Player::state_message(std::uint64_t known_revision, wire::Format format) {
    invariant(known_revision <= revision_, "no viewer is ahead of the player that it views");
    Encoded& encoded = encoded_.at(static_cast<std::size_t>(format));
    if (encoded.state.empty() || known_revision != encoded.state_since) {
        Profile news;
        std::size_t index = 0;
        for_each_part([&](const auto& part) {
            if (revised_[index++] > known_revision) news.*part.member = state_.profile.*part.member;
        });
        encoded.state = encode_state(std::move(news), false, format);
        encoded.state_since = known_revision;
    }
    return encoded.state;
}

const std::string& Player::roster_message(wire::Format format) {
    std::string& roster = encoded_.at(static_cast<std::size_t>(format)).roster;
    if (roster.empty())
        roster = encode_state({.name = state_.profile.name, .place_name = state_.profile.place_name}, true, format);
    return roster;
}

}  // namespace cwo::relay
