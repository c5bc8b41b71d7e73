#pragma once

#include "model/local_player.hpp"
#include "model/remote_player.hpp"
#include "proxy/view.hpp"

namespace cwo::proxy {

// Whether the local player could see the other, the cap aside: visible, other_cell or too_far.
inline Visibility sight(const LocalPlayer& local, const RemotePlayer& other, bool was_in_sight) {
    if (!same_space(local.place, other.place)) return Visibility::other_cell;
    if (other.distant) return Visibility::too_far;
    if (!local.place.outdoors()) return Visibility::visible;
    const double range = was_in_sight ? sight_range + sight_margin : sight_range;
    return ground_length(other.pose.position - local.position) <= range ? Visibility::visible : Visibility::too_far;
}

}  // namespace cwo::proxy
