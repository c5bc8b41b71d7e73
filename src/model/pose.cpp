#include "model/pose.hpp"

#include <algorithm>

#include "model/limits.hpp"

namespace cwo {

void set_velocity(Pose& pose, const Vec3& velocity) {
    const double ground_speed = std::min(ground_length(velocity), limits::speed);
    pose.velocity = velocity;
    pose.speed = std::min(length(velocity), limits::speed);
    pose.graph_speed = pose.stance.moving ? ground_speed : -1;
    pose.direction =
        ground_speed > 0 ? turn_between(pose.heading, std::atan2(velocity.x, velocity.y)) * 360 / full_turn : 0;
}

}  // namespace cwo
