#include "relay/interest.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace cwo::relay {
namespace {

// By local ID, which no load order changes. Spaces that share one are told apart afterwards.
std::uint64_t square_of(const Place& place, const Vec3& position, int east, int north) {
    const std::uint64_t space = local_id(place.outdoors() ? place.worldspace.id : place.cell.id);
    if (!place.outdoors()) return space << 32U;
    const auto along = [](double coordinate, int shift) {
        return static_cast<std::uint64_t>(std::floor(coordinate / Interest::leave_range) + shift + 0x8000);
    };
    return space << 32U | along(position.x, east) << 16U | along(position.y, north);
}

const View* find_view(const std::vector<View>& views, PlayerId id) {
    const auto found = std::ranges::lower_bound(views, id, {}, &View::id);
    return found != views.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

bool Interest::in_range(const Player& viewer, const Player& subject) {
    const Transform& here = viewer.state();
    const Transform& there = subject.state();
    return same_space(here.place, there.place) &&
           (!here.place.outdoors() || ground_length(there.pose.position - here.pose.position) <= enter_range);
}

void Interest::index(const Players& players) {
    grid_.clear();
    for (Player* player : players)
        if (player->placed()) {
            const Transform& state = player->state();
            grid_.push_back(
                {square_of(state.place, state.pose.position, 0, 0), state.pose.position, player, player->id()});
        }
    std::ranges::sort(grid_, {}, &Entry::square);
}

void Interest::remove(PlayerId departed) {
    std::erase_if(grid_, [&](const Entry& entry) { return entry.id == departed; });
}

std::size_t Interest::gather_around(const Player& viewer, const std::vector<View>& views) {
    const Place& place = viewer.state().place;
    const Vec3& position = viewer.state().pose.position;
    const int reach = place.outdoors() ? 1 : 0;
    std::size_t examined = 0;
    for (int east = -reach; east <= reach; ++east) {
        const auto first =
            std::ranges::lower_bound(grid_, square_of(place, position, east, -reach), {}, &Entry::square);
        const auto last = std::ranges::upper_bound(grid_, square_of(place, position, east, reach), {}, &Entry::square);
        for (const Entry& entry : std::span(first, last)) {
            ++examined;
            const Vec3 offset = entry.position - position;
            const double reach_needed = place.outdoors() ? ground_length(offset) : 0;
            if (entry.player == &viewer || reach_needed > leave_range ||
                !same_space(place, entry.player->state().place))
                continue;
            const View* known = find_view(views, entry.id);
            if (reach_needed <= enter_range || known != nullptr)
                candidates_.push_back({length(offset), entry.player, entry.id, known});
        }
    }
    return examined;
}

void Interest::choose(std::size_t most, Instant now) {
    const auto closer = [](const Candidate& a, const Candidate& b) {
        return a.distance != b.distance ? a.distance < b.distance : a.id < b.id;
    };
    const auto nth = [&](std::size_t count) {
        return candidates_.begin() + static_cast<std::ptrdiff_t>(std::min(count, candidates_.size()));
    };
    if (candidates_.size() > most) {
        // Those already in view count as closer, since a swap at the edge costs a whole profile.
        const auto weighed = [](const Candidate& candidate) {
            return candidate.distance * (candidate.known != nullptr && candidate.known->revision > 0 ? 0.9 : 1);
        };
        std::ranges::nth_element(candidates_, nth(most), {}, weighed);
        candidates_.resize(most);
    }
    std::ranges::partial_sort(candidates_, nth(max_near_views), closer);
    std::size_t taken = 0;
    for (std::size_t rank = 0; rank < candidates_.size(); ++rank) {
        Candidate& candidate = candidates_[rank];
        const bool was_near = candidate.known != nullptr && candidate.known->near;
        candidate.near = rank < max_near_views && taken < (was_near ? lingering_near_views : near_views);
        if (candidate.near && candidate.subject->sends_often(now)) ++taken;
    }
}

std::size_t Interest::update(const Player& viewer, bool everyone, std::vector<View>& views, std::vector<View>& dropped,
                             Instant now) {
    candidates_.clear();
    std::size_t examined = 0;
    if (everyone) {
        for (const Entry& entry : grid_)
            if (entry.player != &viewer) candidates_.push_back({0, entry.player, entry.id, find_view(views, entry.id)});
        examined = grid_.size();
        choose(examined, now);
    } else if (viewer.placed()) {
        examined = gather_around(viewer, views);
        choose(max_views, now);
    }

    std::ranges::sort(candidates_, {}, &Candidate::id);
    // Views are large, and mostly the same players stay in range.
    if (!std::ranges::equal(views, candidates_, {}, &View::id, &Candidate::id)) {
        for (const View& view : views)
            if (!std::ranges::binary_search(candidates_, view.id, {}, &Candidate::id)) dropped.push_back(view);
        new_views_.clear();
        for (const Candidate& each : candidates_)
            new_views_.push_back(each.known != nullptr ? *each.known : View{each.subject, each.id});
        views = new_views_;
    }
    for (std::size_t index = 0; index < views.size(); ++index) {
        views[index].near = candidates_[index].near;
        views[index].distance = candidates_[index].distance;
    }
    return examined;
}

}  // namespace cwo::relay
