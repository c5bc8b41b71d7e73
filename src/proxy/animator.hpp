#pragma once

#include <cstdint>
#include <optional>

#include "proxy/motion.hpp"
#include "proxy/world.hpp"

namespace cwo::proxy {

// Reads a gait from shown motion, steadily enough that one odd sample does not show.
class GaitReader {
public:
    const Locomotion& read(Instant now, const Rendered& shown);

private:
    Locomotion locomotion_;
    Vec3 velocity_{};
    Instant last_frame_{};
    Instant gait_confirmed_{};
};

// Keeps one actor's animation graph in a wanted state. The actor must have 3D.
class Animator {
public:
    // For a new 3D, whose graph knows nothing of what the old one was told.
    void restart(Instant now);

    // The graph must load a new weapon's animations before it can draw.
    void weapon_changed(Instant now);

    void animate(Instant now, World& world, ActorId actor, const Locomotion& wanted);
    void arm(Instant now, World& world, ActorId actor, bool drawn, bool wanted);

    // Whether the graph has the actor standing on the ground.
    bool has_stopped() const {
        return move_.is_at(AnimationEvent::move_stop) && jump_.is_at(AnimationEvent::jump_land);
    }

private:
    // One part of the graph's state, which is that of the last of its events that the graph took.
    struct Channel {
        std::optional<AnimationEvent> taken;
        std::optional<AnimationEvent> refused;
        std::uint32_t refusals = 0;
        Instant retry{};

        // True when the graph takes the event in this call, or `variant`, which some of its states take instead.
        bool drive(Instant now, World& world, ActorId actor, AnimationEvent wanted,
                   std::optional<AnimationEvent> variant = std::nullopt);
        bool is_at(AnimationEvent event) const;
    };

    Channel jump_;
    Channel sneak_;
    Channel move_;
    Channel sprint_;
    Channel pace_;
    Instant resend_move_ = never;
    Instant repeat_start_{};
    Instant weapon_ready_{};
    Instant next_draw_{};
    bool draw_wanted_ = false;
};

}  // namespace cwo::proxy
