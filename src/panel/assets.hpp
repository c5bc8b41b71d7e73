#pragma once

#include <span>
#include <string_view>

namespace cwo::panel {

struct Asset {
    std::string_view name;
    std::string_view content;
};

// The files of web/ and Leaflet, put into the program by embed.cmake.
std::span<const Asset> assets();

}  // namespace cwo::panel
