#include "fallout4/binding/gear_reader.hpp"

#include <algorithm>

#include "model/limits.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

Form* armor_in(Biped* biped, std::size_t tracked_slot) {
    return of_type(Biped::slots(biped)[Biped::tracked[tracked_slot]].form, FormType::armor);
}

}  // namespace

static_assert(tracked_slots.size() == Biped::tracked.size() + 1 && tracked_slots.back() == weapon_slot);

GearReader::GearReader(const LoadOrder& load_order) : load_order_(load_order) {
    for (const std::string_view slot : tracked_slots) equipment_.push_back({std::string(slot)});
}

void GearReader::read(Player* player, Profile& profile) {
    // The slots are empty while the player's 3D is rebuilt, which is no change of clothes.
    Biped* biped = Actor::biped(player);
    if (biped == nullptr || Ref::model(player) == nullptr) return;

    equipped_.clear();
    for_each_stack(player, [this](const ItemStack& stack) {
        if (stack.equipped) equipped_.push_back(stack);
    });

    power_armor_.in_frame = has(Feature::power_armor) && Actor::in_power_armor(player);
    power_armor_.pieces.clear();
    if (power_armor_.in_frame) {
        // The frame takes over the slots, so the clothes last seen stand.
        read_power_armor(biped);
    } else {
        for (std::size_t slot = 0; slot < Biped::tracked.size(); ++slot)
            describe(armor_in(biped, slot), equipment_[slot]);
        clothes_known_ = true;
    }
    describe(held_weapon(player), equipment_.back());

    if (clothes_known_) share_if_changed(profile.equipment, equipment_);
    share_if_changed(profile.power_armor, power_armor_);
}

// Bare skin and fists fill slots too, but are in no inventory.
const ItemStack* GearReader::equipped_stack(Form* form) const {
    const auto found = std::ranges::find(equipped_, form, &ItemStack::form);
    return found != equipped_.end() && !is_created(id_of(form)) ? &*found : nullptr;
}

void GearReader::describe(Form* form, EquippedItem& item) const {
    const ItemStack* stack = equipped_stack(form);
    item.form = stack != nullptr ? load_order_.describe(id_of(form)) : FormRef{};
    read_mods(stack != nullptr ? stack->extras : nullptr, item.mods);
    for (ItemMod& mod : item.mods) mod.form = load_order_.describe(mod.form.id);
}

void GearReader::read_power_armor(Biped* biped) {
    Equipment& pieces = power_armor_.pieces;
    for (std::size_t slot = 0; slot < Biped::tracked.size() && pieces.size() < limits::power_armor_pieces; ++slot) {
        Form* piece = armor_in(biped, slot);
        if (equipped_stack(piece) == nullptr) continue;
        const FormRef form = load_order_.describe(id_of(piece));
        if (std::ranges::find(pieces, form, &EquippedItem::form) == pieces.end())
            pieces.push_back({std::string(tracked_slots[slot]), form});
    }
}

}  // namespace cwo::fallout4
