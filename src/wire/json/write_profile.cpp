#include "wire/json/names.hpp"
#include "wire/json/profile.hpp"
#include "wire/json/writer.hpp"

namespace cwo::wire {
namespace {

template <typename Floats>
void write_floats(JsonWriter& out, const Floats& values) {
    out.list(values, [&](float value) { out.real(value); });
}

template <typename Entry>
void write_objects(JsonWriter& out, const std::vector<Entry>& entries,
                   void (*write_members)(JsonWriter&, const Entry&)) {
    out.list(entries, [&](const Entry& entry) { out.object([&] { write_members(out, entry); }); });
}

void write_mod(JsonWriter& out, const ItemMod& mod) {
    out.key("mod").form(mod.form);
    out.key("index").whole(mod.index);
    out.key("rank").whole(mod.rank);
}

void write_item(JsonWriter& out, const EquippedItem& item) {
    out.key("slot").text(item.slot);
    out.key("formId").form(item.form);
    if (!item.mods.empty()) write_objects(out.key("mods"), item.mods, write_mod);
}

void write_morph(JsonWriter& out, const Morph& morph) {
    out.key("id").hex(morph.id);
    out.key("value").real(morph.value);
}

void write_bone(JsonWriter& out, const BoneMorph& bone) {
    out.key("id").hex(bone.id);
    write_floats(out.key("position"), bone.position);
    write_floats(out.key("rotation"), bone.rotation);
    write_floats(out.key("scale"), bone.scale);
}

void write_tint(JsonWriter& out, const Tint& tint) {
    out.key("id").whole(tint.id);
    out.key("type").whole(tint.type);
    out.key("value").whole(tint.value);
    if (tint.color) out.key("color").hex(*tint.color);
    if (tint.swatch) out.key("swatch").whole(*tint.swatch);
}

void write_weight(JsonWriter& out, const Float3& weight) {
    out.object([&] {
        out.key("thin").real(weight[0]);
        out.key("muscular").real(weight[1]);
        out.key("large").real(weight[2]);
    });
}

void write_color(JsonWriter& out, const std::array<std::uint8_t, 4>& color) {
    out.object([&] {
        out.key("r").whole(color[0]);
        out.key("g").whole(color[1]);
        out.key("b").whole(color[2]);
        out.key("a").whole(color[3]);
    });
}

void write_appearance(JsonWriter& out, const Appearance& look) {
    out.key("version").whole(look.version);
    if (look.female) out.key("isFemale").boolean(*look.female);
    if (look.height) out.key("height").real(*look.height);
    for (const AppearanceFormField& field : appearance_form_fields)
        if (const auto& form = look.*field.form) out.key(field.key).form(*form);
    if (look.morph_weight) write_weight(out.key("morphWeight"), *look.morph_weight);
    if (look.body_tint) write_color(out.key("bodyTintColor"), *look.body_tint);
    if (look.head_parts) out.key("headParts").list(*look.head_parts, [&](const FormRef& part) { out.form(part); });
    if (look.morphs) write_objects(out.key("morphs"), *look.morphs, write_morph);
    if (look.morph_regions) write_floats(out.key("morphRegions"), *look.morph_regions);
    if (look.bone_morphs) write_objects(out.key("facialBoneMorphs"), *look.bone_morphs, write_bone);
    if (look.tints) write_objects(out.key("tints"), *look.tints, write_tint);
}

}  // namespace

void write_profile(JsonWriter& out, const Profile& profile) {
    if (profile.name) out.key("characterName").text(*profile.name);
    if (profile.equipment) write_objects(out.key("equippedItems"), *profile.equipment, write_item);
    if (profile.appearance) out.key("appearance").object([&] { write_appearance(out, *profile.appearance); });
    if (profile.power_armor)
        out.key("powerArmor").object([&] {
            out.key("inFrame").boolean(profile.power_armor->in_frame);
            out.key("frameBaseFormId").form(profile.power_armor->frame);
            write_objects(out.key("pieces"), profile.power_armor->pieces, write_item);
        });
}

}  // namespace cwo::wire
