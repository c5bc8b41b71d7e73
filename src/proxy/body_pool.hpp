#pragma once

#include <bitset>
#include <cstddef>
#include <memory>
#include <vector>

#include "model/limits.hpp"
#include "proxy/body.hpp"

namespace cwo::proxy {

// Makes and ends bodies, never more than the cap at once, and keeps those that were given back for reuse.
class BodyPool {
public:
    static constexpr Duration spare_lifetime = 30s;

    BodyPool(World& world, Wardrobe& wardrobe, std::size_t cap);

    std::size_t cap() const { return cap_; }

    // A spare that suits the profile, else a new body: at `position`, or held if that is null. Null if the spawn fails.
    std::unique_ptr<Body> take(Instant now, const Profile& profile, const Vec3& local_position, const Vec3* position);

    // Both take null too. Giving back does not touch the world.
    void give_back(Instant now, std::unique_ptr<Body> body);
    void remove(std::unique_ptr<Body> body);

    // Holds the spares, and removes those that are old or were left behind.
    void tend_spares(Instant now, const Vec3& local_position);
    void remove_spares();

private:
    struct Spare {
        std::unique_ptr<Body> body;
        Instant since;
    };

    std::unique_ptr<Body> take_spare(const Profile& profile);

    World& world_;
    Wardrobe& wardrobe_;
    std::size_t cap_;
    std::bitset<limits::proxies> slots_;
    std::vector<Spare> spares_;  // Oldest first.
};

}  // namespace cwo::proxy
