#include "plugin/hotkey.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <vector>

#include "model/text.hpp"

namespace cwo::plugin {
namespace {

std::vector<Hotkey> all_hotkeys() {
    std::vector<Hotkey> keys{{0, "none"},    {0x13, "Pause"},  {0x21, "PageUp"}, {0x22, "PageDown"},  {0x23, "End"},
                             {0x24, "Home"}, {0x2D, "Insert"}, {0x2E, "Delete"}, {0x91, "ScrollLock"}};
    for (unsigned n = 1; n <= 24; ++n) keys.push_back({0x6F + n, fmt::format("F{}", n)});
    for (unsigned n = 0; n <= 9; ++n) keys.push_back({0x60 + n, fmt::format("Numpad{}", n)});
    for (const char symbol : std::string_view("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        keys.push_back({static_cast<unsigned>(symbol), std::string(1, symbol)});
    return keys;
}

}  // namespace

Hotkey parse_hotkey(std::string_view name) {
    for (const Hotkey& key : all_hotkeys())
        if (equal_ignoring_case(key.name, name)) return key;
    throw std::invalid_argument(
        "use F1 to F24, a letter, a digit, Numpad0 to Numpad9, Insert, Delete, Home, End, PageUp, PageDown, Pause, "
        "ScrollLock or none");
}

}  // namespace cwo::plugin
