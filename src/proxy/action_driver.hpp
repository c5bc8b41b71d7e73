#pragma once

#include <cstdint>
#include <optional>

#include "proxy/motion.hpp"
#include "proxy/world.hpp"

namespace cwo::proxy {

// Keeps one actor aiming, swimming and glancing at a Pip-Boy as its player does, and plays their gestures.
class ActionDriver {
public:
    // What the actor is doing, which decides what else it can do.
    struct Situation {
        bool standing_still = false;
        bool weapon_drawn = false;
        bool in_frame = false;
    };

    ActionDriver(World& world, ActorId actor) : world_(world), actor_(actor) {}

    // For a new 3D, which knows nothing of what the old one was told.
    void restart();

    // A graph that was rebuilt for power armor may slide with still legs until it is told to stop its idle.
    void stop_idle_soon(Instant now);

    // It takes the place of one that is still waiting.
    void request(Instant now, Gesture gesture);

    // The actor must have 3D.
    void drive(Instant now, const Rendered& shown, const Situation& situation);

private:
    // A state that one action starts and another ends.
    struct Toggle {
        bool on = false;
        std::uint32_t refusals = 0;
        Instant retry{};
    };

    void set(Instant now, Toggle& toggle, bool wanted, Action start, Action stop);
    void aim(std::optional<float> pitch);
    void drive_idles(Instant now, bool may_idle, bool in_pip_boy);
    void play_gesture(Instant now, bool may_idle, bool may_reload);

    World& world_;
    ActorId actor_;
    Toggle sights_;
    Toggle swimming_;
    std::optional<float> pitch_;
    bool pitch_known_ = true;  // False when a new 3D may have lost what it was given.

    bool glancing_ = false;
    bool must_stop_idle_ = false;
    Instant idle_ends_{};  // By then a glance or an emote has played out by itself.
    Instant next_idle_call_{};

    std::optional<Gesture> gesture_;
    Instant gesture_expires_{};
    Instant next_gesture_{};
};

}  // namespace cwo::proxy
