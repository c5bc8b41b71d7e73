// Saving and loading, with F4SE's messages in their order and on their threads.

#include <fstream>
#include <sstream>

#include "f4se.hpp"

namespace standin {
namespace {

constexpr unsigned unsettled_milliseconds = 60;
constexpr int frames_in_pause_menu = 20;

std::filesystem::path save_path(const std::filesystem::path& folder, const std::string& name, const char* extension) {
    const std::string file = name + extension;
    return folder / std::u8string(file.begin(), file.end());
}

std::string contents_of(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

void replace_world(const std::string& commands) {
    engine_show_menu("LoadingMenu", true);
    engine_show_menu("MainMenu", false);
    engine_revert();
    run_frames_beside(f4se::revert_co_save);
    std::istringstream lines(commands);
    for (std::string line; std::getline(lines, line);) run_in_engine(split_command(line));
    engine_finish_load();
}

}  // namespace

void save_game(const std::filesystem::path& folder, const std::string& name) {
    create_directories(folder);
    f4se::dispatch(f4se::Message::pre_save_game, name.c_str(), name.size());
    engine_set_phase(Phase::saving);
    pump_messages_for(unsettled_milliseconds);
    std::ofstream(save_path(folder, name, ".fos"), std::ios::binary) << engine_write_save();
    engine_set_phase(Phase::playing);
    std::ofstream(save_path(folder, name, ".f4se"), std::ios::binary) << f4se::write_co_save();
    f4se::dispatch(f4se::Message::post_save_game, name.c_str(), name.size());
}

// A load starts before its screen comes up. One that finds no file leaves the old game running.
void load_game(const std::filesystem::path& folder, const std::string& name, unsigned milliseconds) {
    run_frames_beside([&] { f4se::dispatch(f4se::Message::pre_load_game, name.c_str(), name.size()); });
    engine_set_phase(Phase::loading);
    run_frames_for(unsettled_milliseconds);
    const bool found = exists(save_path(folder, name, ".fos"));
    if (found) {
        replace_world(contents_of(save_path(folder, name, ".fos")));
        if (const auto co_save = save_path(folder, name, ".f4se"); exists(co_save))
            run_frames_beside([&] { f4se::read_co_save(contents_of(co_save)); });
        run_frames_for(milliseconds);
    }
    engine_set_phase(Phase::playing);
    run_frames_beside([&] { f4se::dispatch_outcome(f4se::Message::post_load_game, found); });
    run_frames_for(unsettled_milliseconds);
    engine_show_menu("LoadingMenu", false);
}

// By way of the pause menu, and with no message.
void quit_to_main_menu() {
    engine_show_menu("PauseMenu", true);
    for (int frame = 0; frame < frames_in_pause_menu; ++frame) run_frame();
    engine_revert();
    f4se::revert_co_save();
    engine_show_menu("PauseMenu", false);
    engine_show_menu("MainMenu", true);
}

// No message comes before a new game.
void new_game(const Command& place) {
    std::string line;
    for (const std::string& word : place) line += (line.empty() ? "" : "\t") + word;
    replace_world(line);
    const int quest = 0;
    run_frames_beside([&] { f4se::dispatch(f4se::Message::new_game, &quest, sizeof(void*)); });
    engine_show_menu("LoadingMenu", false);
}

}  // namespace standin
