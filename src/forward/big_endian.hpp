#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers with the high byte first, as PCP and NAT-PMP write them.
namespace cwo::forward {

template <typename Number>
void append_number(std::string& out, Number value) {
    for (std::size_t left = sizeof value; left > 0; --left) out += static_cast<char>(value >> (8 * (left - 1)));
}

template <typename Number>
Number number_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(offset, sizeof(Number))) value = value << 8U | static_cast<std::uint8_t>(byte);
    return static_cast<Number>(value);
}

}  // namespace cwo::forward
