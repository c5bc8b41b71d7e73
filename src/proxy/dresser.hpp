#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/token_bucket.hpp"
#include "proxy/form_resolver.hpp"

namespace cwo::proxy {

// Keeps one actor in its player's gear and face.
class Dresser {
public:
    Dresser(World& world, FormResolver& forms, ActorId actor) : world_(world), forms_(forms), actor_(actor) {}

    // Whether that profile would overwrite all that has been done to the actor. Nothing can be reset to stock.
    bool can_cover_with(const Profile& profile);

    // Whether the actor has been given all of that profile.
    bool done_with(const Profile& profile) const;
    bool has_face_of(const Profile& profile) const;

    // When the actor was last given an item or a face.
    Instant last_given() const { return last_given_; }

    // From now on the actor gets only pieces of power armor and weapons, and what else it has on is left alone.
    void enter_frame();

    // For a new 3D, which may have brought the stock outfit back.
    void restart(Instant now);

    // These two need 3D, and are cheap when there is nothing to do. The first is true if it changed the weapon, the
    // second if it wrote a face, which may have taken the 3D away.
    bool fit_gear(Instant now, const Profile& profile);
    bool fit_face(Instant now, const Profile& profile);

private:
    bool gear_is_new(const Profile& profile) const;
    bool wears_outfit() const;
    bool change_clothes(Instant now);
    void read_worn();

    World& world_;
    FormResolver& forms_;
    ActorId actor_;

    Shared<Equipment> equipment_;
    Shared<PowerArmor> power_armor_;
    std::vector<Item> outfit_;
    std::vector<Item> given_;  // The outfit as last put on. The world lists what is worn, but not its mods.
    std::vector<FormId> worn_;
    std::optional<std::vector<FormId>> worn_when_given_up_;  // Repairs begin again once it wears something else.
    bool in_frame_ = false;
    bool has_outfit_ = false;
    Instant last_given_{};
    Instant next_check_{};
    Instant wary_until_{};
    int repairs_ = 0;
    TokenBucket changes_{4, 4};  // Dressing is dear for the game, and a sender may change gear in every packet.

    Shared<Appearance> appearance_;
    std::uint32_t face_parts_ = 0;  // A bit for each part that was ever written.
};

}  // namespace cwo::proxy
