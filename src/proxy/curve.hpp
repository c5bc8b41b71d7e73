#pragma once

#include <array>
#include <cstddef>

#include "model/remote_player.hpp"

namespace cwo::proxy {

struct CurvePoint {
    Vec3 position{};
    double heading = 0;
    Stance stance;
    double aim_pitch = 0;
};

// The recent part of one leg of a path, as a smooth function of time.
class Curve {
public:
    static constexpr std::size_t capacity = 32;

    bool empty() const { return size_ == 0; }
    void clear() { size_ = 0; }

    // `interval` is the usual time between samples of a player who moves.
    void add(Instant time, const PathSample& sample, Duration interval);

    // Retimes the newest sample, and forgets those before it.
    void restart_at(Instant time);

    // The oldest sample before its time; a bounded prediction after the newest. Needs a sample.
    CurvePoint at(Instant time) const;

    Instant end_time() const { return from_end(0).time; }
    const Vec3& end_position() const { return from_end(0).point.position; }

private:
    struct Knot {
        Instant time{};
        CurvePoint point;
        Vec3 velocity{};
        bool measured = false;  // The velocity is the sender's own, not worked out from neighbours.
        bool under_way = false;
    };

    const Knot& from_end(std::size_t back) const { return knots_[(end_ - 1 - back) % capacity]; }
    Knot& from_end(std::size_t back) { return knots_[(end_ - 1 - back) % capacity]; }
    void push(const Knot& knot);
    void wait_before(const Knot& next, Duration interval);
    void estimate_velocities();
    static CurvePoint between(const Knot& from, const Knot& to, Instant time);
    CurvePoint predict(double seconds) const;

    std::size_t end_ = 0;
    std::size_t size_ = 0;
    double ground_ = 0;  // The height at which the player last stood.
    std::array<Knot, capacity> knots_{};
};

}  // namespace cwo::proxy
