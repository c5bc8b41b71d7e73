#include "wire/json/names.hpp"
#include "wire/json/node.hpp"
#include "wire/json/profile.hpp"
#include "wire/validity.hpp"

namespace cwo::wire {
namespace {

// Only keeps the cast defined; valid_parts() holds each value to its own range.
float read_float(const Node& node) { return static_cast<float>(node.number(limits::coordinate)); }

Float3 read_float3(const Node& node) {
    const auto values = node.list(3, read_float);
    if (values.size() != 3) node.reject("must be three numbers");
    return {values[0], values[1], values[2]};
}

ItemMod read_mod(const Node& node) {
    ItemMod mod{node["mod"].form()};
    if (const auto index = node.find("index")) mod.index = index->whole<std::uint8_t>();
    if (const auto rank = node.find("rank")) mod.rank = rank->whole<std::uint8_t>();
    return mod;
}

EquippedItem read_piece(const Node& node) { return {std::string(node["slot"].text()), node["formId"].form()}; }

EquippedItem read_item(const Node& node) {
    EquippedItem item = read_piece(node);
    if (const auto mods = node.find("mods")) item.mods = mods->list(limits::item_mods, read_mod);
    return item;
}

PowerArmor read_power_armor(const Node& node) {
    PowerArmor armor;
    if (const auto in_frame = node.find("inFrame")) armor.in_frame = in_frame->boolean();
    if (const auto frame = node.find("frameBaseFormId")) armor.frame = frame->form();
    if (const auto pieces = node.find("pieces")) armor.pieces = pieces->list(limits::power_armor_pieces, read_piece);
    return armor;
}

Morph read_morph(const Node& node) { return {node["id"].hex(), read_float(node["value"])}; }

BoneMorph read_bone(const Node& node) {
    return {node["id"].hex(), read_float3(node["position"]), read_float3(node["rotation"]), read_float3(node["scale"])};
}

Tint read_tint(const Node& node) {
    Tint tint{node["id"].whole<std::uint16_t>(), node["type"].whole<std::uint32_t>(),
              node["value"].whole<std::uint8_t>()};
    if (const auto color = node.find("color")) tint.color = color->hex();
    if (const auto swatch = node.find("swatch")) tint.swatch = swatch->whole<std::uint16_t>();
    return tint;
}

Appearance read_appearance(const Node& node) {
    Appearance look;
    if (const auto version = node.find("version")) look.version = version->whole<std::uint16_t>();
    if (const auto female = node.find("isFemale")) look.female = female->boolean();
    if (const auto height = node.find("height")) look.height = read_float(*height);
    for (const auto& [key, form] : appearance_form_fields)
        if (const auto id = node.find(key)) look.*form = id->form();
    if (const auto weight = node.find("morphWeight"))
        look.morph_weight = {read_float((*weight)["thin"]), read_float((*weight)["muscular"]),
                             read_float((*weight)["large"])};
    if (const auto tint = node.find("bodyTintColor")) {
        const auto channel = [&](std::string_view key) { return (*tint)[key].whole<std::uint8_t>(); };
        look.body_tint = {channel("r"), channel("g"), channel("b"), channel("a")};
    }
    if (const auto parts = node.find("headParts"))
        look.head_parts = parts->list(limits::head_parts, [](const Node& part) { return part.form(); });
    if (const auto morphs = node.find("morphs")) look.morphs = morphs->list(limits::appearance_list, read_morph);
    if (const auto regions = node.find("morphRegions"))
        look.morph_regions = regions->list(limits::appearance_list, read_float);
    if (const auto bones = node.find("facialBoneMorphs"))
        look.bone_morphs = bones->list(limits::appearance_list, read_bone);
    if (const auto tints = node.find("tints")) look.tints = tints->list(limits::appearance_list, read_tint);
    return look;
}

}  // namespace

Profile read_profile(const Node& transform) {
    Profile profile;
    transform.if_usable("characterName", [&](const Node& name) { profile.name = share(std::string(name.text())); });
    transform.if_usable("equippedItems", [&](const Node& items) {
        profile.equipment = share(items.list(limits::equipped_items, read_item));
    });
    transform.if_usable("appearance", [&](const Node& look) { profile.appearance = share(read_appearance(look)); });
    transform.if_usable("powerArmor", [&](const Node& armor) { profile.power_armor = share(read_power_armor(armor)); });

    Profile valid = valid_parts(profile);
    constexpr std::string_view bad_items = "a slot is empty, too long or named twice, or a mod has no form";
    if (profile.name != valid.name && !profile.name->empty()) transform.leave_out("characterName", "it is too long");
    if (profile.equipment != valid.equipment) transform.leave_out("equippedItems", bad_items);
    if (profile.appearance != valid.appearance) transform.leave_out("appearance", "a value is out of its range");
    if (profile.power_armor != valid.power_armor) transform.leave_out("powerArmor", bad_items);
    return valid;
}

}  // namespace cwo::wire
