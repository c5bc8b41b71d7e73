#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "fallout4/engine/forms.hpp"
#include "fallout4/engine/locks.hpp"
#include "model/equipment.hpp"

namespace cwo::fallout4::engine {

// Some of one item in an inventory, alike in their mods.
struct ItemStack {
    Form* form;
    std::uint32_t number;  // Its place among that item's stacks.
    ExtraList* extras;
    bool equipped;
};

// Holds the inventory's lock, so `visit` must not change the inventory.
template <typename Visit>
void for_each_stack(Ref* owner, Visit visit) {
    Inventory* inventory = Ref::inventory(owner);
    if (inventory == nullptr) return;
    const ReadLock lock(Inventory::lock(inventory));
    for (const InventoryItem& item : Inventory::items(inventory).items()) {
        if (item.form == nullptr) continue;
        std::uint32_t stack_number = 0;
        for (Stack* stack = item.first_stack; stack != nullptr; stack = Stack::next(stack))
            visit(ItemStack{item.form, stack_number++, Stack::extras(stack),
                            (Stack::flags(stack) & Stack::equipped) != 0});
    }
}

// Replaces the contents of `mods`, whose forms get no plugin name.
void read_mods(ExtraList* extras, std::vector<ItemMod>& mods);

// With the instance data, which the stack keeps alive: what the mods make of the item, its model among the rest.
Instance instance_of(const ItemStack& stack);

// Mods that this game lacks are left out.
void add_item(Ref* owner, Form* item, std::span<const ItemMod> mods);

// Null when the hand is empty.
Form* held_weapon(Actor* actor);

// Empty outside power armor. The handle in it is none for a moment on entering.
std::optional<Handle> worn_frame(Actor* actor);

// The item that the game locks on whoever is in a frame, and the pieces that go over it.
bool is_frame_item(Form* form);
bool is_armor_piece(Form* form);

}  // namespace cwo::fallout4::engine
