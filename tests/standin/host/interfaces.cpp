// The tables of functions that F4SE hands a plugin.

#include <windows.h>

#include <cstring>
#include <deque>
#include <mutex>

#include "f4se.hpp"

namespace standin::f4se {
namespace {

struct Envelope {
    const char* sender;
    Message type;
    std::uint32_t size;
    const void* data;
};

using Listener = void (*)(Envelope*);

constexpr int most_tasks_in_a_row = 1000;

bool plugin_loading = false;
Listener listener = nullptr;
std::recursive_mutex task_mutex;
std::deque<void*> tasks;

void absent() { host_fault("F4SE: the plugin called a function that this version, or the stand-in, lacks"); }

std::uint32_t get_plugin_handle() {
    if (!plugin_loading) host_fault("F4SE: GetPluginHandle outside Query and Load");
    return plugin_handle;
}

const char* get_save_folder_name() { return "Fallout4"; }

bool register_listener(std::uint32_t handle, const char* sender, Listener callback) {
    if (handle != plugin_handle || sender == nullptr || _stricmp(sender, "F4SE") != 0) return false;
    if (listener == nullptr) listener = callback;
    return true;
}

void add_task(void* task) {
    const std::scoped_lock lock(task_mutex);
    tasks.push_back(task);
}

const void* query_interface(std::uint32_t id) {
    static const struct {
        std::uint32_t version = 1;
        decltype(&register_listener) listen = register_listener;
        void (*dispatch)() = absent;
    } messaging;
    static const struct {
        std::uint32_t version = 2;
        decltype(&add_task) add = add_task;
        void (*add_to_ui)() = absent;
        void (*add_permanent)() = absent;
    } task;
    if (id == 1) return &messaging;
    if (id == 4) return serialization_interface();
    return id == 5 ? &task : nullptr;
}

}  // namespace

const void* main_interface(Version game) {
    static struct {
        std::uint32_t extender_version = 0;
        std::uint32_t runtime_version = 0;
        std::uint32_t editor_version = 0;
        std::uint32_t is_editor = 0;
        decltype(&query_interface) query = query_interface;
        decltype(&get_plugin_handle) handle = get_plugin_handle;
        void (*release_index)() = absent;
        void (*plugin_info)() = absent;
        const void* save_folder_name = nullptr;
    } table;
    table.extender_version = version_for(game).packed();
    table.runtime_version = game.packed();
    table.save_folder_name = version_for(game).minor < 7 ? reinterpret_cast<const void*>(&absent)
                                                         : reinterpret_cast<const void*>(&get_save_folder_name);
    return &table;
}

void set_plugin_loading(bool loading) { plugin_loading = loading; }

void dispatch(Message type, const void* data, std::size_t size) {
    Envelope envelope{"F4SE", type, static_cast<std::uint32_t>(size), data};
    if (listener != nullptr) listener(&envelope);
}

// The pointer itself is the value.
void dispatch_outcome(Message type, bool outcome) {
    dispatch(type, reinterpret_cast<const void*>(std::uintptr_t{outcome ? 1U : 0U}), 1);
}

void run_tasks() {
    const std::scoped_lock lock(task_mutex);
    for (int ran = 0; !tasks.empty(); ++ran) {
        if (ran == most_tasks_in_a_row) host_fault("hang: a task keeps adding itself, so the queue never empties");
        void* task = tasks.front();
        tasks.pop_front();
        engine_run_task(task);
        engine_delete_task(task);
    }
}

}  // namespace standin::f4se
