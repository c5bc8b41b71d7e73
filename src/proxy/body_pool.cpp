#include "proxy/body_pool.hpp"

#include <algorithm>

namespace cwo::proxy {

BodyPool::BodyPool(World& world, Wardrobe& wardrobe, std::size_t cap)
    : world_(world), wardrobe_(wardrobe), cap_(std::min(cap, limits::proxies)) {
    spares_.reserve(cap_);
}

std::unique_ptr<Body> BodyPool::take(Instant now, const Profile& profile, const Vec3& local_position,
                                     const Vec3* position) {
    if (auto spare = take_spare(profile)) return spare;
    if (slots_.count() >= cap_) {
        if (spares_.empty()) return nullptr;
        remove(std::move(spares_.front().body));
        spares_.erase(spares_.begin());
    }
    std::size_t slot = 0;
    while (slots_[slot]) ++slot;

    const bool female = profile.appearance && profile.appearance->is_female();
    const Vec3 start = position != nullptr ? *position : holding_position(local_position, slot);
    const auto actor = world_.spawn(female, start);
    if (!actor) return nullptr;
    slots_.set(slot);
    return std::make_unique<Body>(world_, wardrobe_, *actor, female, slot, now, start);
}

// A player who comes back gets their own body if it is still there, as that needs no change.
std::unique_ptr<Body> BodyPool::take_spare(const Profile& profile) {
    const auto suits = [&](const Spare& spare) { return spare.body->can_pass_to(profile); };
    const auto is_own = [&](const Spare& spare) { return spare.body->is_named(profile) && suits(spare); };
    auto found = std::ranges::find_if(spares_, is_own);
    if (found == spares_.end()) found = std::ranges::find_if(spares_, suits);
    if (found == spares_.end()) return nullptr;
    auto body = std::move(found->body);
    spares_.erase(found);
    body->pass_on();
    return body;
}

void BodyPool::give_back(Instant now, std::unique_ptr<Body> body) {
    if (body) spares_.push_back({std::move(body), now});
}

void BodyPool::remove(std::unique_ptr<Body> body) {
    if (!body) return;
    slots_.reset(body->slot());
    world_.remove(body->actor());
}

void BodyPool::tend_spares(Instant now, const Vec3& local_position) {
    for (Spare& spare : spares_) {
        if (spare.body->check(now) && spare.body->with_player() && now - spare.since < spare_lifetime) {
            spare.body->hold(now, local_position);
        } else {
            remove(std::move(spare.body));
        }
    }
    std::erase_if(spares_, [](const Spare& spare) { return !spare.body; });
}

void BodyPool::remove_spares() {
    for (Spare& spare : spares_) remove(std::move(spare.body));
    spares_.clear();
}

}  // namespace cwo::proxy
