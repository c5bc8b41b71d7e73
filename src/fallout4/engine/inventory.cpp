#include "fallout4/engine/inventory.hpp"

#include <algorithm>
#include <atomic>

#include "fallout4/engine/heap.hpp"
#include "fallout4/engine/locks.hpp"
#include "model/limits.hpp"

namespace cwo::fallout4::engine {
namespace {

// The engine's own way to link an extra into a list has no known ID. Nobody else sees this list yet, so it needs no
// lock.
ExtraList* new_list_with(ModExtra* extra) {
    auto* list = static_cast<ExtraList*>(allocate_bytes(ExtraList::size));
    ExtraList::construct(list);
    *ExtraList::last_link(list) = extra;
    ExtraList::last_link(list) = &Extra::next(extra);
    std::uint8_t*& presence = ExtraList::presence(list);
    if (presence == nullptr) presence = allocate<std::uint8_t>(ExtraList::presence_bytes).data();
    presence[ModExtra::extra_type / 8] |= 1U << ModExtra::extra_type % 8U;
    return list;
}

// The caller holds the list's lock.
template <typename Kind>
Kind* find_extra(ExtraList* extras) {
    Extra* extra = ExtraList::first(extras);
    while (extra != nullptr && Extra::type(extra) != Kind::extra_type) extra = Extra::next(extra);
    return static_cast<Kind*>(extra);
}

// A mod's properties are numbered anew for each type of item, so on another type they would mean something else.
bool fits(Form* mod, Form* item) {
    const FormType target = ObjectMod::target_type(static_cast<ObjectMod*>(mod));
    return target == Form::type(item) || target == FormType::none;
}

}  // namespace

void read_mods(ExtraList* extras, std::vector<ItemMod>& mods) {
    mods.clear();
    if (extras == nullptr) return;
    const ReadLock lock(ExtraList::lock(extras));
    auto* extra = find_extra<ModExtra>(extras);
    const ModBuffer* buffer = extra != nullptr ? ModExtra::buffer(extra) : nullptr;
    if (buffer == nullptr || buffer->entries == nullptr) return;
    for (const ModEntry& mod : std::span(buffer->entries, buffer->bytes / sizeof(ModEntry)))
        if (mod.disabled == 0 && mod.form != FormId{} && mods.size() < limits::item_mods)
            mods.push_back({{mod.form}, mod.index, mod.rank});
}

// Made only if the stack has none, since the engine may replace the one that the item is being worn with.
Instance instance_of(const ItemStack& stack) {
    if (stack.extras == nullptr) return {stack.form};
    {
        const ReadLock lock(ExtraList::lock(stack.extras));
        if (auto* made = find_extra<InstanceExtra>(stack.extras)) return {stack.form, InstanceExtra::data(made)};
        if (!has(Feature::item_mods) || find_extra<ModExtra>(stack.extras) == nullptr) return {stack.form};
    }
    const Running running(Feature::item_mods);
    return {stack.form, ExtraList::instance_data(stack.extras, stack.form, false)};
}

void add_item(Ref* owner, Form* item, std::span<const ItemMod> mods) {
    ExtraList* extras = nullptr;
    if (!mods.empty() && has(Feature::item_mods)) {
        const Running running(Feature::item_mods);
        auto* extra = static_cast<ModExtra*>(allocate_bytes(ModExtra::size));
        ModExtra::construct(extra, nullptr, item, nullptr);
        extras = new_list_with(extra);
        for (const ItemMod& mod : mods)
            if (Form* form = find_form(mod.form.id, FormType::item_mod); form != nullptr && fits(form, item))
                ModExtra::add_mod(extra, form, mod.index, mod.rank, false);
        ++ExtraList::references(extras);  // The callee releases it.
    }
    Ref::add_item(owner, item, &extras, 1, nullptr, 0);
}

Form* held_weapon(Actor* actor) {
    if (!has(Feature::held_weapon)) return nullptr;
    const Running running(Feature::held_weapon);
    constexpr std::uint32_t right_hand = 0;
    Instance held;
    Actor::equipped_item(actor, &held, right_hand);
    if (held.data != nullptr && --std::atomic_ref(InstanceData::references(held.data)) == 0)
        InstanceData::destroy(held.data, 1);
    return of_type(held.form, FormType::weapon);
}

std::optional<Handle> worn_frame(Actor* actor) {
    ExtraList* extras = Ref::extras(actor);
    if (extras == nullptr) return std::nullopt;
    const ReadLock lock(ExtraList::lock(extras));
    auto* extra = find_extra<ArmorExtra>(extras);
    return extra != nullptr ? std::optional(ArmorExtra::frame(extra)) : std::nullopt;
}

bool is_frame_item(Form* form) {
    return of_type(form, FormType::armor) != nullptr &&
           (std::ranges::count(PowerArmorForms::frame_items, Form::id(form)) != 0 ||
            has_keyword(Keywords::of_armor(form), PowerArmorForms::frame_item_keyword));
}

bool is_armor_piece(Form* form) {
    return of_type(form, FormType::armor) != nullptr &&
           has_keyword(Keywords::of_armor(form), PowerArmorForms::piece_keyword) && !is_frame_item(form);
}

}  // namespace cwo::fallout4::engine
