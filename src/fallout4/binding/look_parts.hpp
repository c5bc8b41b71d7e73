#pragma once

#include <span>
#include <vector>

#include "fallout4/engine/forms.hpp"

// The parts of a look, built on the game's heap as the engine keeps them. A loader thread may read one at any later
// time, so none is ever freed: about 4 KiB a look, up to a budget for the launch.
namespace cwo::fallout4 {

inline constexpr std::size_t look_budget_bytes = std::size_t{64} << 20U;

bool look_memory_left();

// Null unless there is a value for each region: the engine indexes them unchecked.
engine::Array<float>* make_body_regions(const std::vector<float>& regions);

std::span<engine::Form*> make_head_parts(const std::vector<FormRef>& parts);
engine::HeadData* make_head_data(const Appearance& look, const engine::HeadData* present);
HashMap<std::uint32_t, float>* make_sliders(const std::vector<Morph>& morphs);
HashMap<std::uint32_t, engine::BoneTransform>* make_bone_morphs(const std::vector<BoneMorph>& bones);

// Leaves out a tint that the race has no template for, or one of another type.
engine::Array<engine::TintLayer*>* make_tints(const std::vector<Tint>& tints, engine::Race* race, bool female);

}  // namespace cwo::fallout4
