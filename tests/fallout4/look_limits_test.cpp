#include "fallout4/look_limits.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "model/limits.hpp"

namespace cwo::fallout4 {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinite = std::numeric_limits<float>::infinity();

TEST(LookLimits, WildNumbersAreBroughtIntoRange) {
    Appearance look{.height = not_a_number,
                    .morph_weight = Float3{0.5F, -1e9F, not_a_number},
                    .morphs = {{{1, infinite}}},
                    .morph_regions = {{not_a_number, 0.25F}},
                    .bone_morphs = {{{1, {infinite}, {not_a_number}, {500}}}}};
    fit_to_limits(look);
    EXPECT_EQ(look, (Appearance{.height = 1,
                                .morph_weight = Float3{0.5F, -100, 0},
                                .morphs = {{{1, 1000}}},
                                .morph_regions = {{0, 0.25F}},
                                .bone_morphs = {{{1, {10'000}, {0}, {100}}}}}));
}

TEST(LookLimits, AnOverlongFaceLosesTheSameSlidersInAnyOrder) {
    std::vector<Morph> rising;
    for (std::uint32_t id = 0; id < 300; ++id) rising.push_back({id, 1});
    Appearance look{.morphs = std::vector(rising.rbegin(), rising.rend())};
    fit_to_limits(look);
    rising.resize(limits::appearance_list);
    EXPECT_EQ(look.morphs, rising);
}

TEST(LookLimits, AbsentPartsStayAbsent) {
    Appearance look;
    fit_to_limits(look);
    EXPECT_EQ(look, Appearance{});
}

}  // namespace
}  // namespace cwo::fallout4
