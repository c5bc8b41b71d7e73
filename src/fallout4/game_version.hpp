#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cwo::fallout4 {

// The families of game versions that share Address Library IDs: 1.10.163, 1.10.984 and 1.11.
enum class Runtime : std::uint8_t { original, next_gen, anniversary };

// A version as F4SE packs it.
class GameVersion {
public:
    explicit constexpr GameVersion(std::uint32_t packed) : packed_(packed) {}

    std::optional<Runtime> runtime() const;
    unsigned build() const { return packed_ >> 4U & 0xFFFU; }
    std::string text() const;
    std::string address_library_file() const;

    // The folder under "My Games", which each store names differently.
    std::string_view save_folder() const;

private:
    unsigned generation() const { return packed_ >> 24U; }
    unsigned series() const { return packed_ >> 16U & 0xFFU; }

    std::uint32_t packed_;
};

}  // namespace cwo::fallout4
