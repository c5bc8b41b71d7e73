#include "fallout4/game_version.hpp"

#include <fmt/core.h>

#include <array>

namespace cwo::fallout4 {

std::optional<Runtime> GameVersion::runtime() const {
    if (generation() != 1) return std::nullopt;
    if (series() == 10 && build() == 163) return Runtime::original;
    if (series() == 10 && build() == 984) return Runtime::next_gen;
    if (series() == 11 && build() >= 137) return Runtime::anniversary;
    return std::nullopt;
}

std::string GameVersion::text() const { return fmt::format("{}.{}.{}", generation(), series(), build()); }

std::string GameVersion::address_library_file() const {
    return fmt::format("version-{}-{}-{}-0.bin", generation(), series(), build());
}

std::string_view GameVersion::save_folder() const {
    constexpr std::array<std::string_view, 4> by_store{"Fallout4", "Fallout4 GOG", "Fallout4 EPIC", "Fallout4 MS"};
    const std::size_t store = packed_ & 0xFU;
    return by_store[store < by_store.size() ? store : 0];
}

}  // namespace cwo::fallout4
