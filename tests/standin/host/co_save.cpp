// The records that a plugin keeps beside a save.

#include <cstring>

#include "f4se.hpp"

namespace standin::f4se {
namespace {

struct RecordHeader {
    std::uint32_t type;
    std::uint32_t version;
    std::uint32_t length;
};

using Callback = void (*)(const void*);

bool has_unique_id = false;
Callback on_revert = nullptr;
Callback on_save = nullptr;
Callback on_load = nullptr;

std::string written;
std::string_view unread;
std::string_view open_record;

void absent_from_co_save() { host_fault("F4SE: the plugin called a co-save function that the stand-in lacks"); }

void set_unique_id(std::uint32_t handle, std::uint32_t /*id*/) { has_unique_id = handle == plugin_handle; }

template <Callback* slot>
void set_callback(std::uint32_t handle, Callback callback) {
    if (handle == plugin_handle) *slot = callback;
}

bool write_record(std::uint32_t type, std::uint32_t version, const char* bytes, std::uint32_t length) {
    const RecordHeader header{type, version, length};
    written.append(reinterpret_cast<const char*>(&header), sizeof header).append(bytes, length);
    return true;
}

bool next_record(std::uint32_t* type, std::uint32_t* version, std::uint32_t* length) {
    RecordHeader header{};
    if (unread.size() < sizeof header) return false;
    std::memcpy(&header, unread.data(), sizeof header);
    open_record = unread.substr(sizeof header, header.length);
    unread.remove_prefix(sizeof header + open_record.size());
    *type = header.type;
    *version = header.version;
    *length = header.length;
    return true;
}

std::uint32_t read_record(char* bytes, std::uint32_t length) {
    const std::size_t copied = open_record.copy(bytes, length);
    open_record.remove_prefix(copied);
    return static_cast<std::uint32_t>(copied);
}

}  // namespace

const void* serialization_interface() {
    static const struct {
        std::uint32_t version = 1;
        decltype(&set_unique_id) unique_id = set_unique_id;
        void (*revert)(std::uint32_t, Callback) = set_callback<&on_revert>;
        void (*save)(std::uint32_t, Callback) = set_callback<&on_save>;
        void (*load)(std::uint32_t, Callback) = set_callback<&on_load>;
        void (*form_deleted)() = absent_from_co_save;
        decltype(&write_record) write = write_record;
        void (*open)() = absent_from_co_save;
        void (*write_more)() = absent_from_co_save;
        decltype(&next_record) next = next_record;
        decltype(&read_record) read = read_record;
        void (*resolve_handle)() = absent_from_co_save;
        void (*resolve_form)() = absent_from_co_save;
    } table;
    return &table;
}

std::string write_co_save() {
    written.clear();
    if (has_unique_id && on_save != nullptr) on_save(serialization_interface());
    return written;
}

void revert_co_save() {
    if (on_revert != nullptr) on_revert(serialization_interface());
}

void read_co_save(const std::string& bytes) {
    unread = bytes;
    if (on_load != nullptr) on_load(serialization_interface());
    unread = open_record = {};
}

}  // namespace standin::f4se
