#include "proxy/curve.hpp"

#include <algorithm>

namespace cwo::proxy {
namespace {

constexpr double gravity = 686;  // A jump starts at 351 units a second and rises 90.
constexpr double resting_speed = 1;
constexpr double max_predicted_speed = 2000;
constexpr Duration min_knot_spacing = 2ms;

// A prediction runs at full speed at first, then brakes. If no word comes, it goes back to the last known position.
constexpr double full_speed_seconds = 0.1;
constexpr double standstill_seconds = 0.25;
constexpr double give_up_seconds = 0.5;
constexpr double return_seconds = 0.4;

// A cubic overshoots its ends only if a tangent is more than three times the chord (Fritsch and Carlson).
constexpr double max_tangent_chords = 3;

Vec3 limited_tangent(Vec3 tangent, const Vec3& chord, bool in_flight) {
    const double limit = max_tangent_chords * ground_length(chord);
    if (const double reach = ground_length(tangent); reach > limit) {
        tangent.x *= limit / reach;
        tangent.y *= limit / reach;
    }
    // The top of a jump may lie between two samples; the ground has no such bumps.
    const double bump = in_flight ? 30 : 0;
    const double rise = max_tangent_chords * chord.z;
    tangent.z = std::clamp(tangent.z, std::min(rise, 0.0) - bump, std::max(rise, 0.0) + bump);
    return tangent;
}

double seconds_of_travel(double seconds) {
    const double braking_span = standstill_seconds - full_speed_seconds;
    const double braking = std::clamp(seconds - full_speed_seconds, 0.0, braking_span);
    return std::min(seconds, full_speed_seconds) + braking - braking * braking / (2 * braking_span);
}

}  // namespace

void Curve::add(Instant time, const PathSample& sample, Duration interval) {
    Knot knot{time, {sample.position, wrapped_heading(sample.heading), sample.stance, sample.aim_pitch}};
    knot.measured = sample.velocity.has_value();
    knot.velocity = sample.velocity.value_or(Vec3{});
    knot.under_way = knot.measured ? length(knot.velocity) >= resting_speed : sample.stance.moving;
    if (empty() || !sample.stance.jumping) ground_ = sample.position.z;

    if (!empty() && time < end_time() + min_knot_spacing) {
        knot.time = end_time();
        from_end(0) = knot;
    } else {
        if (!empty()) wait_before(knot, interval);
        push(knot);
    }
    estimate_velocities();
}

void Curve::restart_at(Instant time) {
    size_ = 1;
    from_end(0).time = time;
}

void Curve::push(const Knot& knot) {
    knots_[end_++ % capacity] = knot;
    size_ = std::min(size_ + 1, capacity);
}

// A player who stands is silent, so a long gap was spent standing and the step was taken at its very end.
void Curve::wait_before(const Knot& next, Duration interval) {
    Knot waiting = from_end(0);
    if (waiting.under_way || next.time - waiting.time <= interval * 3 / 2) return;
    Duration step_time = interval;
    if (next.measured && next.under_way) {
        const double from_rest = 2 * length(next.point.position - waiting.point.position) / length(next.velocity);
        step_time = std::clamp(from_seconds(from_rest), min_knot_spacing, std::max(interval, min_knot_spacing));
    }
    if (next.time - step_time <= waiting.time) return;
    waiting.time = next.time - step_time;
    waiting.velocity = {};
    waiting.measured = true;
    push(waiting);
}

// Where the sender gave none, they are those of the parabola through the newest three knots.
void Curve::estimate_velocities() {
    if (size_ < 2) return;
    Knot& last = from_end(0);
    Knot& middle = from_end(1);
    if (!last.measured) {
        const double span = to_seconds(last.time - middle.time);
        const Vec3 slope = (last.point.position - middle.point.position) / span;
        Vec3 bend{};
        if (size_ > 2) {
            const Knot& first = from_end(2);
            const double span_before = to_seconds(middle.time - first.time);
            const Vec3 slope_before = (middle.point.position - first.point.position) / span_before;
            bend = (slope - slope_before) * (span / (span + span_before));
            if (first.point.stance.jumping != middle.point.stance.jumping) bend.z = 0;
        }
        last.velocity = slope + bend;
        if (!middle.measured) middle.velocity = slope - bend;
    }
}

CurvePoint Curve::at(Instant time) const {
    if (time >= end_time()) return predict(to_seconds(time - end_time()));
    for (std::size_t back = 1; back < size_; ++back)
        if (from_end(back).time <= time) return between(from_end(back), from_end(back - 1), time);
    return from_end(size_ - 1).point;
}

CurvePoint Curve::between(const Knot& from, const Knot& to, Instant time) {
    const double span = to_seconds(to.time - from.time);
    const double done = to_seconds(time - from.time) / span;
    const double left = 1 - done;
    const bool in_flight = from.point.stance.jumping && to.point.stance.jumping;
    const Vec3 chord = to.point.position - from.point.position;
    const Vec3 leaving = limited_tangent(from.velocity * span, chord, in_flight);
    const Vec3 arriving = limited_tangent(to.velocity * span, chord, in_flight);

    CurvePoint point = from.point;
    point.position += chord * (done * done * (3 - 2 * done)) + (leaving * left - arriving * done) * (done * left);
    point.heading += turn_between(from.point.heading, to.point.heading) * done;
    point.aim_pitch += (to.point.aim_pitch - from.point.aim_pitch) * done;
    return point;
}

CurvePoint Curve::predict(double seconds) const {
    const Knot& last = from_end(0);
    CurvePoint point = last.point;
    if (seconds > give_up_seconds) point.stance.moving = point.stance.sprinting = point.stance.jumping = false;
    if (!last.under_way || seconds >= give_up_seconds + return_seconds) return point;

    const double travel = seconds_of_travel(seconds);
    Vec3 step = last.velocity * (travel * std::min(1.0, max_predicted_speed / std::max(length(last.velocity), 1.0)));
    if (last.point.stance.jumping) {
        step.z -= gravity * travel * travel / 2;
        if (point.position.z >= ground_) step.z = std::max(step.z, ground_ - point.position.z);
    } else if (size_ > 1 && from_end(1).point.stance.jumping) {
        step.z = 0;  // What is left of the fall in a landing's velocity.
    }
    const double back = std::max(0.0, seconds - give_up_seconds) / return_seconds;
    point.position += step * (1 - back * back * (3 - 2 * back));
    return point;
}

}  // namespace cwo::proxy
