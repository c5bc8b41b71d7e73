#pragma once

#include <array>
#include <cstdint>

// F4SE's side of the plugin interface: plain structs of C function pointers.
namespace cwo::fallout4::f4se {

using PluginHandle = std::uint32_t;

// What F4SE for 1.10.163 asks for.
struct PluginInfo {
    std::uint32_t info_version;
    const char* name;
    std::uint32_t version;
};

// What later F4SE reads from the DLL's file before running any of it.
struct VersionData {
    static constexpr std::uint32_t both_later_runtimes = 0x2 | 0x4;

    std::uint32_t data_version = 1;
    std::uint32_t version = 0;
    std::array<char, 256> name{};
    std::array<char, 256> author{};
    std::uint32_t address_libraries = both_later_runtimes;
    std::uint32_t struct_layouts = both_later_runtimes;
    std::array<std::uint32_t, 16> exact_versions{};
    std::uint32_t least_f4se = 0;
    std::array<std::uint8_t, 520> reserved{};
};
static_assert(sizeof(VersionData) == 0x45C);

struct Message {
    enum class Type : std::uint32_t {
        before_load = 2,
        after_load = 3,
        before_save = 4,
        after_save = 5,
        new_game = 8,
        data_ready = 10,
    };

    const char* sender;
    Type type;
    std::uint32_t length;
    const void* data;  // A save's name; for `after_load` and `data_ready`, the pointer is itself true or false.
};

struct Messaging {
    static constexpr std::uint32_t id = 1;

    std::uint32_t version;
    bool (*listen)(PluginHandle, const char* sender, void (*listener)(Message*));
};

// The file that F4SE writes beside each save.
struct CoSave {
    static constexpr std::uint32_t id = 4;
    using Callback = void (*)(const CoSave*);

    std::uint32_t version;
    void (*set_owner)(PluginHandle, std::uint32_t tag);
    void (*on_revert)(PluginHandle, Callback);
    void (*on_save)(PluginHandle, Callback);
    void (*on_load)(PluginHandle, Callback);
    void* on_form_deleted;
    bool (*write_record)(std::uint32_t tag, std::uint32_t version, const void* data, std::uint32_t length);
    void* open_record;
    void* write_data;
    bool (*next_record)(std::uint32_t* tag, std::uint32_t* version, std::uint32_t* length);
    std::uint32_t (*read_data)(void* data, std::uint32_t length);
};

// A class with a virtual destructor and Run(), as MSVC lays it out.
struct Task {
    struct Methods {
        void* (*destroy)(Task*, std::uint32_t and_free);
        void (*run)(Task*);
    };

    const Methods* methods;
};

struct Tasks {
    static constexpr std::uint32_t id = 5;

    std::uint32_t version;
    void (*add)(Task*);
};

struct Interface {
    static constexpr std::uint32_t has_save_folder_from = 0x00070010;  // F4SE 0.7.1.

    std::uint32_t f4se_version;
    std::uint32_t game_version;
    std::uint32_t editor_version;
    std::uint32_t is_editor;
    void* (*query)(std::uint32_t id);
    PluginHandle (*plugin_handle)();
    void* release_index;
    void* plugin_info;
    const char* (*save_folder)();

    template <typename T>
    const T* find() const {
        return static_cast<const T*>(query(T::id));
    }
};

}  // namespace cwo::fallout4::f4se
