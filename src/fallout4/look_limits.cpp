#include "fallout4/look_limits.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "model/limits.hpp"

namespace cwo::fallout4 {
namespace {

void clamp_all(std::span<float> values, double limit) {
    const auto bound = static_cast<float>(limit);
    for (float& value : values) value = std::isnan(value) ? 0 : std::clamp(value, -bound, bound);
}

template <typename T>
void cut(std::optional<std::vector<T>>& list, std::size_t size) {
    if (list && list->size() > size) list->resize(size);
}

}  // namespace

void fit_to_limits(Appearance& look) {
    if (look.height) {
        const double height = std::isnan(*look.height) ? 1 : *look.height;
        look.height = static_cast<float>(std::clamp(height, limits::min_height, limits::max_height));
    }
    if (look.morph_weight) clamp_all(*look.morph_weight, limits::morph_weight);
    if (look.morph_regions) clamp_all(*look.morph_regions, limits::morph_value);
    if (look.morphs) {
        std::ranges::sort(*look.morphs, {}, &Morph::id);
        for (Morph& morph : *look.morphs) clamp_all({&morph.value, 1}, limits::morph_value);
    }
    if (look.bone_morphs) {
        std::ranges::sort(*look.bone_morphs, {}, &BoneMorph::id);
        for (BoneMorph& bone : *look.bone_morphs) {
            clamp_all(bone.position, limits::bone_offset);
            clamp_all(bone.rotation, limits::bone_offset);
            clamp_all(bone.scale, limits::bone_scale);
        }
    }
    cut(look.head_parts, limits::head_parts);
    cut(look.morphs, limits::appearance_list);
    cut(look.morph_regions, limits::appearance_list);
    cut(look.bone_morphs, limits::appearance_list);
    cut(look.tints, limits::appearance_list);
}

}  // namespace cwo::fallout4
