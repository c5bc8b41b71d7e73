// F4SE's two ways of deciding on a plugin.

#include <windows.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "f4se.hpp"

namespace standin::f4se {
namespace {

struct PluginInfo {
    std::uint32_t info_version;
    const char* name;
    std::uint32_t version;
};

struct PluginVersionData {
    std::uint32_t data_version;
    std::uint32_t plugin_version;
    std::array<char, 256> name;
    std::array<char, 256> author;
    std::uint32_t address_independence;
    std::uint32_t structure_independence;
    std::array<std::uint32_t, 16> compatible_versions;
    std::uint32_t extender_required;
    std::uint32_t reserved_non_breaking;
    std::uint32_t reserved_breaking;
    std::array<std::uint8_t, 512> reserved;
};
static_assert(sizeof(PluginVersionData) == 0x45C);

template <class Function>
Function* exported(HMODULE module, const char* name) {
    return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(GetProcAddress(module, name)));
}

// From an image that is mapped but whose code has not run.
const PluginVersionData* version_data_in(HMODULE resource) {
    const auto* base = reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(resource) & ~std::uintptr_t{3});
    const auto* headers =
        reinterpret_cast<const IMAGE_NT_HEADERS64*>(base + reinterpret_cast<const IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const DWORD directory = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress;
    if (headers->FileHeader.Machine != IMAGE_FILE_MACHINE_AMD64 || directory == 0) return nullptr;
    const auto& exports = *reinterpret_cast<const IMAGE_EXPORT_DIRECTORY*>(base + directory);
    const auto* names = reinterpret_cast<const DWORD*>(base + exports.AddressOfNames);
    const auto* ordinals = reinterpret_cast<const WORD*>(base + exports.AddressOfNameOrdinals);
    const auto* addresses = reinterpret_cast<const DWORD*>(base + exports.AddressOfFunctions);
    for (DWORD i = 0; i < exports.NumberOfNames; ++i)
        if (std::strcmp(base + names[i], "F4SEPlugin_Version") == 0)
            return reinterpret_cast<const PluginVersionData*>(base + addresses[ordinals[i]]);
    return nullptr;
}

std::string objection_to(const PluginVersionData& data, Version game) {
    if (data.data_version == 0 || data.name[0] == '\0') return "bad version data";
    const std::uint32_t extender = version_for(game).packed();
    const std::uint32_t current = extender >= Version{0, 7, 5}.packed() ? 4 : 2;
    if ((data.address_independence & current) != 0 && !exists(address_library_path(game))) return "no address library";
    const bool independent = (data.address_independence & (1 | current)) != 0 &&
                             (data.structure_independence & (1 | current)) != 0 && data.reserved_breaking == 0;
    const auto listed = std::span(data.compatible_versions.begin(), std::ranges::find(data.compatible_versions, 0U));
    if (!independent && std::ranges::find(listed, game.packed()) == listed.end()) return "incompatible with the game";
    return data.extender_required > extender ? "needs a newer F4SE" : "";
}

std::string objection_to(const std::filesystem::path& file, Version game) {
    HMODULE resource = LoadLibraryExW(file.c_str(), nullptr, LOAD_LIBRARY_AS_IMAGE_RESOURCE);
    if (resource == nullptr) return "not a DLL";
    const PluginVersionData* data = version_data_in(resource);
    std::string objection = data != nullptr ? objection_to(*data, game) : "no version data";
    FreeLibrary(resource);
    return objection;
}

bool passes_query(HMODULE module, const void* extender) {
    PluginInfo info{};
    auto* query = exported<bool(const void*, PluginInfo*)>(module, "F4SEPlugin_Query");
    return query != nullptr && query(extender, &info) && info.name != nullptr;
}

std::string load_file(const std::filesystem::path& file, Version game) {
    const bool queries = version_for(game).minor < 7;
    if (std::string objection = queries ? "" : objection_to(file, game); !objection.empty()) return objection;
    HMODULE module = LoadLibraryW(file.c_str());
    if (module == nullptr) return "did not load, error " + std::to_string(GetLastError());

    const void* extender = main_interface(game);
    auto* load = exported<bool(const void*)>(module, "F4SEPlugin_Load");
    set_plugin_loading(true);
    const bool loaded = load != nullptr && (!queries || passes_query(module, extender)) && load(extender);
    set_plugin_loading(false);
    if (!loaded) FreeLibrary(module);
    return loaded ? "loaded" : "reported as incompatible";
}

}  // namespace

Version version_for(Version game) {
    if (game.packed() <= Version{1, 10, 163}.packed()) return {0, 6, 23};
    return game.minor == 10 ? Version{0, 7, 2} : Version{0, 7, 8};
}

std::string load_plugin(Version game) {
    std::string outcome = "no plugin";
    for (const auto& entry : std::filesystem::directory_iterator(absolute(address_library_path(game).parent_path())))
        if (entry.path().extension() == ".dll") outcome = load_file(entry.path(), game);
    dispatch(Message::post_load);
    dispatch(Message::post_post_load);
    return outcome;
}

}  // namespace standin::f4se
