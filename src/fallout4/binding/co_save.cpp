#include "fallout4/binding/co_save.hpp"

#include <mutex>
#include <utility>

#include "fallout4/binding/guarded.hpp"

namespace cwo::fallout4::co_save {
namespace {

constexpr std::uint32_t owner_tag = 0x43574F4E;    // "CWON"
constexpr std::uint32_t proxies_tag = 0x50525859;  // "PRXY"
constexpr std::uint32_t proxies_version = 1;
constexpr std::size_t most_noted = 2 * Graveyard::capacity;

std::mutex notes_mutex;
std::vector<ProxyIds> to_save;
std::vector<ProxyIds> loaded;

void write_note(const f4se::CoSave* files) {
    const std::scoped_lock lock(notes_mutex);
    const auto proxies = std::exchange(to_save, {});
    const auto bytes = static_cast<std::uint32_t>(proxies.size() * sizeof(ProxyIds));
    if (bytes != 0) files->write_record(proxies_tag, proxies_version, proxies.data(), bytes);
}

void read_note(const f4se::CoSave* files) {
    const std::scoped_lock lock(notes_mutex);
    std::uint32_t tag = 0;
    std::uint32_t version = 0;
    std::uint32_t bytes = 0;
    while (files->next_record(&tag, &version, &bytes)) {
        const std::size_t count = bytes / sizeof(ProxyIds);
        if (tag != proxies_tag || version != proxies_version || bytes % sizeof(ProxyIds) != 0 || count > most_noted)
            continue;
        loaded.resize(count);
        if (files->read_data(loaded.data(), bytes) != bytes) loaded.clear();
    }
}

}  // namespace

void install(const f4se::CoSave& files, f4se::PluginHandle plugin) {
    files.set_owner(plugin, owner_tag);
    files.on_revert(plugin, [](const f4se::CoSave*) { guarded("Clearing the co-save", take_loaded); });
    files.on_save(plugin, [](const f4se::CoSave* open) { guarded("Writing the co-save", [=] { write_note(open); }); });
    files.on_load(plugin, [](const f4se::CoSave* open) { guarded("Reading the co-save", [=] { read_note(open); }); });
}

void set_next(std::vector<ProxyIds> proxies) {
    const std::scoped_lock lock(notes_mutex);
    to_save = std::move(proxies);
}

std::vector<ProxyIds> take_loaded() {
    const std::scoped_lock lock(notes_mutex);
    return std::exchange(loaded, {});
}

}  // namespace cwo::fallout4::co_save
