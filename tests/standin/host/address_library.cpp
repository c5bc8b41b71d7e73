// The Address Library file of this very executable.

#include <windows.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "host.hpp"

namespace standin {
namespace {

void neighbouring_function() { host_fault("wrong ID: the plugin called a neighbour of the function it meant"); }

std::uint64_t offset_in_executable(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(GetModuleHandleW(nullptr));
}

unsigned id_in(Version game, const Address& address) {
    if (game.minor > 10) return address.anniversary_id;
    return game.build > 163 ? address.next_gen_id : address.original_id;
}

}  // namespace

std::filesystem::path address_library_path(Version game) {
    return R"(Data\F4SE\Plugins\version-)" + std::to_string(game.major) + '-' + std::to_string(game.minor) + '-' +
           std::to_string(game.build) + "-0.bin";
}

void write_address_library(Version game, std::span<const std::string> omitted) {
    unsigned count = 0;
    const Address* first = engine_addresses(&count);
    const std::span addresses(first, count);

    std::map<std::uint64_t, std::uint64_t> offsets;
    for (const Address& address : addresses) {
        const std::uint64_t id = id_in(game, address);
        if (id == 0) continue;
        offsets[id] = offset_in_executable(address.where);
        for (const std::uint64_t neighbour : {id - 1, id + 1})
            offsets.emplace(neighbour, offset_in_executable(reinterpret_cast<const void*>(&neighbouring_function)));
    }
    for (const std::string& name : omitted) {
        const auto address = std::ranges::find(addresses, name, &Address::name);
        if (address == addresses.end()) host_fault("the stand-in has no address named %s", name.c_str());
        offsets.erase(id_in(game, *address));
    }

    std::vector<std::uint64_t> words{offsets.size()};
    for (const auto& [id, offset] : offsets) words.insert(words.end(), {id, offset});
    std::ofstream(address_library_path(game), std::ios::binary)
        .write(reinterpret_cast<const char*>(words.data()),
               static_cast<std::streamsize>(words.size() * sizeof words[0]));
}

}  // namespace standin
