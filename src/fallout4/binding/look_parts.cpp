#include "fallout4/binding/look_parts.hpp"

#include <algorithm>
#include <bit>

#include "fallout4/engine/heap.hpp"
#include "model/log.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

std::size_t look_bytes_spent = 0;

template <typename T>
std::span<T> spend(std::size_t count = 1) {
    const std::span<T> block = allocate<T>(count);
    const bool had_room = look_memory_left();
    look_bytes_spent += block.size_bytes();
    if (had_room && !look_memory_left())
        log::warning("Faces have changed so often that other players keep a settler's until the game restarts");
    return block;
}

template <typename T>
std::span<T> copy_to_game(const std::vector<T>& values) {
    if (values.empty()) return {};
    const std::span<T> block = spend<T>(values.size());
    std::ranges::copy(values, block.begin());
    return block;
}

template <typename T>
Array<T>* make_array(const std::vector<T>& values) {
    Array<T>* array = spend<Array<T>>().data();
    array->data = copy_to_game(values).data();
    array->capacity = array->count = static_cast<std::uint32_t>(values.size());
    return array;
}

template <typename Value>
HashMap<std::uint32_t, Value>* make_map(std::size_t room) {
    using Map = HashMap<std::uint32_t, Value>;
    constexpr std::size_t engine_minimum = 8;
    Map* map = spend<Map>().data();
    *map = Map::over(spend<typename Map::Entry>(std::bit_ceil(std::max(room, engine_minimum))));
    return map;
}

TintTemplate* find_tint_template(Race* race, bool female, std::uint16_t id) {
    FaceData* face = race != nullptr ? Race::face_data(race)[female ? 1 : 0] : nullptr;
    if (face == nullptr) return nullptr;
    for (TintGroup* group : items_of(FaceData::tint_groups(face))) {
        if (group == nullptr) continue;
        for (TintTemplate* source : TintGroup::templates(group).items())
            if (source != nullptr && TintTemplate::id(source) == id) return source;
    }
    return nullptr;
}

void replace_form(Form*& form, const std::optional<FormRef>& wanted, FormType type) {
    if (Form* found = wanted ? find_form(wanted->id, type) : nullptr) form = found;
}

}  // namespace

bool look_memory_left() { return look_bytes_spent < look_budget_bytes; }

Array<float>* make_body_regions(const std::vector<float>& regions) {
    return regions.size() >= Npc::body_region_count ? make_array(regions) : nullptr;
}

std::span<Form*> make_head_parts(const std::vector<FormRef>& parts) {
    std::vector<Form*> forms;
    for (const FormRef& part : parts)
        if (Form* form = find_form(part.id, FormType::head_part)) forms.push_back(form);
    return copy_to_game(forms);
}

HeadData* make_head_data(const Appearance& look, const HeadData* present) {
    HeadData* head = spend<HeadData>().data();
    if (present != nullptr) *head = *present;
    replace_form(head->hair_color, look.hair_color, FormType::color);
    replace_form(head->facial_hair_color, look.facial_hair_color, FormType::color);
    replace_form(head->complexion, look.complexion, FormType::texture_set);
    return head;
}

HashMap<std::uint32_t, float>* make_sliders(const std::vector<Morph>& morphs) {
    auto* map = make_map<float>(morphs.size());
    for (const Morph& morph : morphs) map->insert(morph.id, morph.value);
    return map;
}

HashMap<std::uint32_t, BoneTransform>* make_bone_morphs(const std::vector<BoneMorph>& bones) {
    auto* map = make_map<BoneTransform>(bones.size());
    for (const BoneMorph& bone : bones) map->insert(bone.id, {bone.position, bone.rotation, bone.scale});
    return map;
}

Array<TintLayer*>* make_tints(const std::vector<Tint>& tints, Race* race, bool female) {
    const std::array template_classes{&TintTemplate::mask, &TintTemplate::palette, &TintTemplate::texture_set};
    const std::array layer_classes{&Tints::mask, &Tints::palette, &Tints::texture_set};
    std::vector<TintLayer*> layers;
    for (const Tint& tint : tints) {
        TintTemplate* source = find_tint_template(race, female, tint.id);
        if (source == nullptr || tint.type >= layer_classes.size()) continue;
        if (TintTemplate::vtable(source) != template_classes[tint.type]->address()) continue;
        TintLayer* layer = layers.emplace_back(spend<TintLayer>().data());
        *layer = {layer_classes[tint.type]->address(),
                  source,
                  tint.id,
                  tint.value,
                  tint.color.value_or(0),
                  tint.swatch.value_or(0)};
    }
    return make_array(layers);
}

}  // namespace cwo::fallout4
