#pragma once

#include <cstddef>

#include "proxy/action_driver.hpp"
#include "proxy/animator.hpp"
#include "proxy/armor_entry.hpp"
#include "proxy/dresser.hpp"
#include "proxy/view.hpp"

namespace cwo::proxy {

// Out of sight under the local player, where the actor's cell stays loaded.
Vec3 holding_position(const Vec3& local_position, std::size_t slot);

// One actor, and what has been asked of it. It may serve several players in turn.
class Proxy {
public:
    Proxy(World& world, FormResolver& forms, ActorId actor, bool female, std::size_t slot, Instant now,
          const Vec3& position);

    ActorId actor() const { return actor_; }
    std::size_t slot() const { return slot_; }
    bool shown() const { return shown_; }
    bool is_named(const Profile& profile) const { return name_ && profile.name && *name_ == *profile.name; }
    bool has_sex_of(const Profile& profile) const;

    // Whether it could pass to that player with no trace of the last.
    bool can_pass_to(const Profile& profile);
    void pass_on();

    // Reads its status. False when it is of no more use: the game has dropped it or put it down, or its 3D never came.
    bool check(Instant now);
    bool with_player() const { return status_.with_player; }
    bool down() const { return status_.down; }
    bool has_frame() const { return armor_.has_frame(); }

    // After check(). False when it is in power armor and must leave it, which only a new actor can.
    bool check_armor(Instant now, const Profile& profile, ArmorAttempts& attempts);

    // For time in which the game loads nothing: a loading screen, or a menu that pauses it.
    void restart_time_limits(Instant now);

    // Each frame, after check(): show() or hold(), then dress() and put_on_armor() if it has a player.
    bool can_show(Instant now) const;
    void show(Instant now, const Rendered& pose);
    void hold(Instant now, const Vec3& local_position);
    void dress(Instant now, const RemotePlayer& player);
    void put_on_armor(Instant now, const Profile& profile, ArmorAttempts& attempts);

    void perform(Instant now, Gesture gesture);

    void describe_in(View& view) const;

private:
    void read_status(Instant now);
    void put(Instant now, const Vec3& position, double heading);
    bool can_act() const { return status_.with_player && status_.model != 0; }

    World& world_;
    ActorId actor_;
    bool female_;
    std::size_t slot_;
    ActorStatus status_;
    bool shown_ = true;
    bool inherited_ = false;  // It may still look like its last player.
    bool named_ = false;
    Shared<std::string> name_;
    Vec3 position_;
    double heading_ = 0;
    double aim_pitch_ = 0;
    Locomotion locomotion_;
    Instant model_seen_;
    Instant next_face_;
    Instant next_show_{};
    Instant next_transfer_{};
    Instant last_move_{};
    GaitReader gait_;
    Animator animator_;
    ActionDriver actions_;
    ArmorEntry armor_;
    Dresser dresser_;
};

}  // namespace cwo::proxy
