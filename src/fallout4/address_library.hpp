#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cwo::fallout4 {

// The file that maps lasting IDs to offsets in one build of the game: a little-endian 64-bit count, then that many
// pairs of ID and offset in rising order of ID.
class AddressLibrary {
public:
    // `bytes` must outlive it. Throws std::runtime_error, saying how the file is damaged.
    explicit AddressLibrary(std::string_view bytes);

    std::optional<std::uint64_t> offset_of(std::uint64_t id) const;
    std::size_t size() const { return count_; }

private:
    std::uint64_t word(std::size_t index) const;
    std::uint64_t id_at(std::size_t record) const { return word(1 + 2 * record); }

    std::string_view bytes_;
    std::size_t count_ = 0;
};

}  // namespace cwo::fallout4
