#pragma once

#include <string>

#include "wire/json/writer.hpp"

namespace cwo::panel {

// One JSON object and a newline, with the members that `write(json)` gives it.
template <typename Write>
std::string json_text(Write write) {
    std::string text;
    wire::JsonWriter json(text);
    json.object([&] { write(json); });
    return text + '\n';
}

}  // namespace cwo::panel
