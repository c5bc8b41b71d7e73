#pragma once

#include <string>

namespace cwo {

// One character's bytes. `code` is at most U+10FFFF.
inline std::string utf8_of(char32_t code) {
    if (code < 0x80) return {static_cast<char>(code)};
    const unsigned following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    std::string bytes{static_cast<char>(0xFF80U >> following | code >> (6 * following))};
    for (unsigned left = following; left > 0; --left)
        bytes += static_cast<char>(0x80U | (code >> (6 * (left - 1)) & 0x3FU));
    return bytes;
}

}  // namespace cwo
