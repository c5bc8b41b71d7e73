#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/form.hpp"

namespace cwo {

using Float3 = std::array<float, 3>;

struct Morph {
    std::uint32_t id = 0;
    float value = 0;

    bool operator==(const Morph&) const = default;
};

struct BoneMorph {
    std::uint32_t id = 0;
    Float3 position{};
    Float3 rotation{};
    Float3 scale{};

    bool operator==(const BoneMorph&) const = default;
};

struct Tint {
    std::uint16_t id = 0;
    std::uint32_t type = 0;
    std::uint8_t value = 0;
    std::optional<std::uint32_t> color;  // With `swatch`, for palette tints only.
    std::optional<std::uint16_t> swatch;

    bool operator==(const Tint&) const = default;
};

// Body and face. A part that is absent was not reported, and leaves the proxy's own in place.
struct Appearance {
    std::uint16_t version = 4;
    std::optional<bool> female;
    std::optional<FormRef> race;
    std::optional<float> height;
    std::optional<Float3> morph_weight;                    // Thin, muscular, large.
    std::optional<std::array<std::uint8_t, 4>> body_tint;  // Red, green, blue, alpha.
    std::optional<FormRef> hair_color;
    std::optional<FormRef> facial_hair_color;
    std::optional<FormRef> complexion;
    std::optional<std::vector<FormRef>> head_parts;
    std::optional<std::vector<Morph>> morphs;
    std::optional<std::vector<float>> morph_regions;
    std::optional<std::vector<BoneMorph>> bone_morphs;
    std::optional<std::vector<Tint>> tints;

    bool is_female() const { return female.value_or(false); }
    bool operator==(const Appearance&) const = default;
};

}  // namespace cwo
