#include "fallout4/address_library.hpp"

#include <map>

#include "fuzz/targets.hpp"
#include "fuzz/targets/checks.hpp"
#include "wire/bytes.hpp"

// An Address Library file: it is refused, or answers as a plain reading of its records would.
namespace cwo::fuzz {
namespace {

std::optional<fallout4::AddressLibrary> library_if_sound(std::string_view bytes) {
    try {
        return fallout4::AddressLibrary(bytes);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

void run_address_library(std::string_view input) {
    wire::ByteReader in(input);
    std::map<std::uint64_t, std::uint64_t> offsets;
    bool rising = true;
    for (std::uint64_t left = in.fixed(8); left > 0 && !in.failed(); --left) {
        const std::uint64_t id = in.fixed(8);
        rising = rising && (offsets.empty() || id >= offsets.rbegin()->first);
        offsets.emplace(id, in.fixed(8));
    }
    const auto library = library_if_sound(input);
    require(library.has_value() == (rising && !in.failed() && !offsets.empty()), "just the damaged files are refused");
    if (!library) return;
    for (const auto& [id, offset] : offsets) {
        require(library->offset_of(id) == offset, "every ID in the file is found");
        for (const std::uint64_t near : {id - 1, id + 1})
            require(library->offset_of(near).has_value() == offsets.contains(near), "no other ID is found");
    }
}

Seeds address_library_seeds() {
    std::string file;
    for (const std::uint64_t word : {3U, 10U, 0x1000U, 11U, 0x2000U, 4'000'000U, 0x3000U})
        wire::put_fixed(file, word, 8);
    return {file, file.substr(0, 50)};
}

}  // namespace

const Target address_library_target{"address_library", run_address_library, address_library_seeds};

}  // namespace cwo::fuzz
