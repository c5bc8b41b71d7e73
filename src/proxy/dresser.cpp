#include "proxy/dresser.hpp"

#include <algorithm>
#include <utility>

namespace cwo::proxy {
namespace {

// The game may put the stock outfit back at any time, and most likely just after 3D has loaded.
constexpr Duration outfit_check = 3s;
constexpr Duration wary_outfit_check = 500ms;
constexpr Duration wary_time = 3s;

// Two garments may need one slot in this game, and would displace each other for ever.
constexpr int max_repairs = 3;

std::uint32_t parts_of(const Appearance& looks) {
    std::uint32_t bits = 0;
    for (const bool present : {looks.height.has_value(), looks.morph_weight.has_value(), looks.body_tint.has_value(),
                               looks.hair_color.has_value(), looks.facial_hair_color.has_value(),
                               looks.complexion.has_value(), looks.head_parts.has_value(), looks.morphs.has_value(),
                               looks.morph_regions.has_value(), looks.bone_morphs.has_value(), looks.tints.has_value()})
        bits = bits << 1U | (present ? 1U : 0U);
    return bits;
}

const Item* find_item(const std::vector<Item>& items, FormId form) {
    const auto found = std::ranges::find(items, form, &Item::form);
    return found == items.end() ? nullptr : &*found;
}

}  // namespace

bool Dresser::can_cover_with(const Profile& profile) {
    if (equipment_ && !profile.equipment) return false;
    if (face_parts_ == 0) return true;
    return profile.appearance && (face_parts_ & ~parts_of(forms_.looks(*profile.appearance))) == 0;
}

bool Dresser::done_with(const Profile& profile) const { return !gear_is_new(profile) && has_face_of(profile); }

bool Dresser::has_face_of(const Profile& profile) const {
    return !profile.appearance || profile.appearance == appearance_ ||
           (appearance_ && *profile.appearance == *appearance_);
}

void Dresser::enter_frame() {
    if (std::exchange(in_frame_, true)) return;
    has_outfit_ = false;
    power_armor_.reset();
}

void Dresser::restart(Instant now) {
    next_check_ = now;
    wary_until_ = now + wary_time;
    repairs_ = 0;
    worn_when_given_up_.reset();
}

bool Dresser::gear_is_new(const Profile& profile) const {
    const bool reported = in_frame_ ? profile.power_armor != nullptr : profile.equipment != nullptr;
    return reported && (profile.equipment != equipment_ || profile.power_armor != power_armor_);
}

bool Dresser::fit_gear(Instant now, const Profile& profile) {
    const bool is_new = gear_is_new(profile) && changes_.take(now);
    if (is_new) {
        equipment_ = profile.equipment;
        power_armor_ = profile.power_armor;
        outfit_ = in_frame_ ? forms_.armor_outfit(equipment_.get(), *power_armor_)
                            : forms_.outfit(*equipment_, power_armor_.get());
        has_outfit_ = true;
        restart(now);
    }
    if (!has_outfit_ || now < next_check_) return false;

    read_worn();
    next_check_ = now + (now < wary_until_ ? wary_outfit_check : outfit_check);
    if (is_new) return change_clothes(now);
    if (wears_outfit() || (worn_when_given_up_ && !std::ranges::is_permutation(*worn_when_given_up_, worn_))) {
        repairs_ = 0;
        worn_when_given_up_.reset();
    }
    if (wears_outfit() || worn_when_given_up_) return false;
    if (repairs_ == max_repairs) {
        worn_when_given_up_ = worn_;
        return false;
    }
    next_check_ = now + wary_outfit_check * (1 << repairs_++);
    return change_clothes(now);
}

void Dresser::read_worn() {
    world_.list_worn(actor_, worn_);
    if (!in_frame_) return;
    std::erase_if(worn_, [&](FormId form) {
        const Item* given = find_item(given_, form);
        return !(given != nullptr && given->weapon) && find_item(outfit_, form) == nullptr &&
               !world_.is_armor_piece(form);
    });
}

bool Dresser::wears_outfit() const {
    return worn_.size() == outfit_.size() &&
           std::ranges::all_of(worn_, [&](FormId form) { return find_item(outfit_, form) != nullptr; });
}

bool Dresser::change_clothes(Instant now) {
    bool weapon_changed = false;
    std::erase_if(worn_, [&](FormId form) {
        const Item* wanted = find_item(outfit_, form);
        const Item* given = find_item(given_, form);
        if (wanted != nullptr && (given != nullptr ? given->mods == wanted->mods : wanted->mods.empty())) return false;
        world_.unequip(actor_, form);
        weapon_changed = weapon_changed || (given != nullptr && given->weapon);
        return true;
    });
    for (const Item& item : outfit_) {
        if (std::ranges::find(worn_, item.form) != worn_.end()) continue;
        world_.equip(actor_, item);
        last_given_ = now;
        weapon_changed = weapon_changed || item.weapon;
    }
    given_ = outfit_;
    return weapon_changed;
}

bool Dresser::fit_face(Instant now, const Profile& profile) {
    if (!profile.appearance || profile.appearance == appearance_) return false;
    const bool differs = !has_face_of(profile);
    appearance_ = profile.appearance;
    if (!differs) return false;
    const Appearance looks = forms_.looks(*appearance_);
    if (parts_of(looks) == 0) return false;
    face_parts_ |= parts_of(looks);
    world_.set_appearance(actor_, looks);
    last_given_ = now;
    return true;
}

}  // namespace cwo::proxy
