#pragma once

#include <string>

namespace cwo::overlay {

inline constexpr int min_text_size = 80;
inline constexpr int max_text_size = 150;

// What the settings page shows. Each member is named as its key in the config.
struct Settings {
    std::string name{};  // Empty means the character's.
    bool join_on_start = false;
    bool allow_visits = true;
    bool shared_time = true;
    bool shared_weather = true;
    bool name_tags = true;
    bool compass = true;
    bool show_chat = true;
    int text_size = 100;  // Per cent.
};

}  // namespace cwo::overlay
