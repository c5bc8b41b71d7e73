#pragma once

#include <string>
#include <string_view>

namespace cwo::plugin {

struct Hotkey {
    unsigned code = 0;  // Windows' virtual-key code; zero for no key.
    std::string name;

    bool operator==(const Hotkey&) const = default;
};

// In any letter case. Throws std::invalid_argument that lists the names.
Hotkey parse_hotkey(std::string_view name);

}  // namespace cwo::plugin
