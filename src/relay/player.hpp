#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/pace.hpp"
#include "model/transform.hpp"
#include "wire/compact/pose.hpp"

namespace cwo::relay {

// What the relay knows of one player, kept in the shapes that its two kinds of reader need.
class Player {
public:
    static constexpr std::size_t poses_sent_at_once = 4;
    static constexpr std::size_t kept_poses = 32;  // As baselines: about a second's worth.

    explicit Player(PlayerId id) : id_(id) {}

    // A report from a JSON client, which other JSON clients get as it is. Says whether it broke the path.
    bool take_json(const Transform& update, Instant now);

    // A report from the secure link, which has already put it in order. Returns what JSON clients get of it, if
    // anything.
    std::optional<Transform> take_secure(const Transform& update, std::uint8_t leg, Instant now);

    // Once poses stop coming, the last one is also sent as a state, so that a lost datagram cannot leave the player
    // misplaced. JSON clients get it then if the pace had held it back.
    Instant settle_time() const { return settle_time_; }
    std::optional<Transform> settle();

    // For a player who reported while nobody could see them. It makes their state news.
    void appear(Instant now);

    PlayerId id() const { return id_; }
    bool placed() const { return poses_ > 0; }
    const Transform& state() const { return state_; }  // Merged. Like all below, it needs placed().

    // For JSON readers: the merged state as of the last line that they were sent.
    const Transform& json_state() const { return json_state_; }
    // The same as JSON. Many readers can need it at once, when the server itself has fallen behind.
    const std::string& json_state_lines();

    // For secure readers. Poses are numbered from 1; a key pose is one that far viewers get too.
    std::uint8_t leg() const { return leg_; }
    Instant time() const { return time_; }
    std::uint64_t newest_pose() const { return poses_; }
    std::uint64_t newest_key_pose() const { return key_pose_; }
    // Those before it are so much older than the newest that a viewer would read their short times as the future.
    std::uint64_t oldest_readable_pose() const { return first_pose_after_gap_; }
    bool sends_often(Instant now) const { return now < sends_often_until_; }  // So that not every pose is a key one.
    const wire::PoseSteps& pose(std::uint64_t pose_number) const { return recent_[pose_number % kept_poses]; }
    const wire::PackedPose& packed_pose(std::uint64_t pose_number) const {
        return packed_[pose_number % poses_sent_at_once];
    }

    // Rises when viewers need a state message, which holds the parts of the profile changed after `known_revision`.
    std::uint64_t revision() const { return revision_; }
    const std::string& state_message(std::uint64_t known_revision, wire::Format format);
    const std::string& roster_message(wire::Format format);
    Instant changed_at() const { return changed_at_; }

private:
    struct Encoded {
        std::string state;
        std::uint64_t state_since = 0;
        std::string roster;
    };

    Profile take(const Transform& update, Instant time, std::uint8_t leg, Instant now);
    void set_json_state();
    Transform next_json_line();
    std::string encode_state(Profile profile, bool distant, wire::Format format) const;

    // Read for every viewer in every flush, so they stay together.
    PlayerId id_;
    std::uint8_t leg_ = 0;
    Instant sends_often_until_{};
    std::uint64_t poses_ = 0;
    std::uint64_t key_pose_ = 0;
    std::uint64_t first_pose_after_gap_ = 0;
    std::uint64_t revision_ = 0;
    Instant time_{};  // The newest pose's. It goes back only with a new state.
    std::array<wire::PackedPose, poses_sent_at_once> packed_;
    std::array<wire::PoseSteps, kept_poses> recent_{};

    Transform state_;
    Instant key_time_{};
    Instant state_time_{};  // Of the pose in the newest revision.
    Instant changed_at_{};
    Instant settle_time_ = never;
    bool unsettled_ = false;
    Duration clock_shift_{};

    std::array<std::uint64_t, profile_part_count> revised_{};  // The revision that last changed each part.
    std::array<Encoded, 2> encoded_;                           // By format, until the next report.

    Transform json_state_;
    std::string json_state_lines_;  // Empty until it is needed.
    Pace json_pace_;
    bool json_behind_ = false;
};

// Every admitted client's player, sorted by ID.
using Players = std::vector<Player*>;

}  // namespace cwo::relay
