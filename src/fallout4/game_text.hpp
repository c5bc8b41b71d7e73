#pragma once

#include <string>
#include <string_view>

namespace cwo::fallout4 {

// The game's strings are UTF-8 in some languages and Windows-1252 in others.
std::string utf8_from_game(std::string_view text);

// Text that the game's menus show as it is: they would read markup, and translate a word that starts with '$'.
std::string menu_text(std::string_view text);

}  // namespace cwo::fallout4
