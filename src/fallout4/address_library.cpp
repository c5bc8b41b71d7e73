#include "fallout4/address_library.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <stdexcept>

namespace cwo::fallout4 {

static_assert(std::endian::native == std::endian::little);

AddressLibrary::AddressLibrary(std::string_view bytes) : bytes_(bytes) {
    const std::size_t words = bytes.size() / sizeof(std::uint64_t);
    if (words == 0 || word(0) == 0) throw std::runtime_error("it holds no addresses");
    const std::size_t room = (words - 1) / 2;
    if (word(0) > room)
        throw std::runtime_error(fmt::format("it should hold {} addresses but ends after {}", word(0), room));
    count_ = word(0);
    for (std::size_t record = 1; record < count_; ++record)
        if (id_at(record) < id_at(record - 1))
            throw std::runtime_error(fmt::format("address {} is out of order", record + 1));
}

std::optional<std::uint64_t> AddressLibrary::offset_of(std::uint64_t id) const {
    std::size_t low = 0;
    for (std::size_t high = count_; low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (id_at(middle) < id)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == count_ || id_at(low) != id) return std::nullopt;
    return word(2 + 2 * low);
}

std::uint64_t AddressLibrary::word(std::size_t index) const {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes_.data() + index * sizeof value, sizeof value);
    return value;
}

}  // namespace cwo::fallout4
