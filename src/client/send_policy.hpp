#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "model/local_player.hpp"
#include "model/pace.hpp"
#include "model/token_bucket.hpp"
#include "model/transform.hpp"

namespace cwo::client {

enum class Cadence : std::uint8_t { json, secure };

// Turns what a game reports every frame into the transforms that are worth sending. It never allocates.
class SendPolicy {
public:
    static constexpr Duration json_interval = 100ms;
    static constexpr Duration secure_interval = 33'333us;
    static constexpr Duration heartbeat = 2s;
    static constexpr double min_step = 3;
    static constexpr double min_turn = 0.02;
    static constexpr Duration moving_hold = 100ms;  // One still frame is not a stop.
    static constexpr int repeats = 3;               // Of a last pose on the secure link, where any one can be lost.

    // `player` is null in a loading screen.
    std::optional<Transform> update(Instant now, const LocalPlayer* player, bool solo, Cadence cadence);

private:
    struct Point {
        Instant time{};
        Vec3 position{};
    };

    void observe(Instant now, const LocalPlayer& player);
    MovementType classify(const LocalPlayer& player) const;
    Vec3 measure_velocity(Instant now, const Vec3& position);
    void stand_still();
    bool moved_enough(Cadence cadence) const;
    Transform emit(Instant now, Cadence cadence);

    Transform current_;  // Its movement type and `profile_changed_` gather until the next send.
    bool profile_changed_ = false;
    bool seen_ = false;
    bool absent_ = false;
    bool solo_ = false;  // Lasts through the loading screen that leads out.
    Instant moved_at_{};
    std::array<Point, 8> trail_{};
    std::size_t trail_size_ = 0;

    std::optional<Pose> sent_pose_;
    Instant sent_at_{};
    Pace pace_;
    int repeats_left_ = 0;
    TokenBucket prompt_sends_{40, 20};  // A flag that flickers at 240 frames a second must not pass the server's limit.
};

}  // namespace cwo::client
