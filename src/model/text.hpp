#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cwo {

// Compares as the game compares file names and editor IDs: ASCII letters in either case.
bool equal_ignoring_case(std::string_view a, std::string_view b);

bool is_utf8(std::string_view text);

// Valid UTF-8 of at most `max_bytes`: broken bytes become '?', and no character is cut in half.
std::string clipped_utf8(std::string_view text, std::size_t max_bytes);

// Text that is safe in a log or a terminal: broken bytes, controls and direction overrides become '?'.
std::string printable(std::string_view text);

}  // namespace cwo
