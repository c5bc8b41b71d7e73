#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/token_bucket.hpp"
#include "proxy/wardrobe.hpp"

namespace cwo::proxy {

// Keeps one actor in its player's gear and face.
class Dresser {
public:
    Dresser(World& world, Wardrobe& wardrobe, ActorId actor) : world_(world), wardrobe_(wardrobe), actor_(actor) {}

    // Whether that profile would overwrite all that has been done to the actor. Nothing can be reset to stock.
    bool can_cover_with(const Profile& profile);

    // Whether the actor has been given all of that profile.
    bool done_with(const Profile& profile) const;

    // For a new 3D, which may have brought the stock outfit back.
    void restart(Instant now);

    // These two need 3D, and are cheap when there is nothing to do. The first is true if it changed the weapon, the
    // second if it wrote a face, which may have taken the 3D away.
    bool fit_gear(Instant now, const Profile& profile);
    bool fit_face(const Profile& profile);

private:
    bool gear_is_new(const Profile& profile) const;
    bool wears_outfit() const;
    bool change_clothes();

    World& world_;
    Wardrobe& wardrobe_;
    ActorId actor_;

    Shared<Equipment> equipment_;
    Shared<PowerArmor> power_armor_;
    std::vector<Item> outfit_;
    std::vector<Item> given_;  // The outfit as last put on. The world lists what is worn, but not its mods.
    std::vector<FormId> worn_;
    std::optional<std::vector<FormId>> settled_for_;  // What it wore when repairs were given up.
    Instant next_check_{};
    Instant wary_until_{};
    int repairs_ = 0;
    TokenBucket changes_{4, 4};  // Dressing is dear for the game, and a sender may change gear in every packet.

    Shared<Appearance> appearance_;
    std::uint32_t face_parts_ = 0;  // A bit for each part that was ever written.
};

}  // namespace cwo::proxy
