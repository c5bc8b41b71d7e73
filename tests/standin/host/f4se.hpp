#pragma once

#include <cstdint>
#include <string>

#include "host.hpp"

// The script extender, as far as a plugin can tell.

namespace standin::f4se {

enum class Message : std::uint32_t {
    post_load = 0,
    post_post_load = 1,
    pre_load_game = 2,
    post_load_game = 3,
    pre_save_game = 4,
    post_save_game = 5,
    input_loaded = 7,
    new_game = 8,
    game_loaded = 9,
    game_data_ready = 10,
};

inline constexpr std::uint32_t plugin_handle = 1;

Version version_for(Version game);

// plugin_loader.cpp. Says what F4SE's log would of the one DLL in the plugin folder.
std::string load_plugin(Version game);

// interfaces.cpp
const void* main_interface(Version game);
void set_plugin_loading(bool loading);
void dispatch(Message type, const void* data = nullptr, std::size_t size = 0);
void dispatch_outcome(Message type, bool outcome);
void run_tasks();

// co_save.cpp
const void* serialization_interface();
std::string write_co_save();
void revert_co_save();
void read_co_save(const std::string& bytes);

}  // namespace standin::f4se
