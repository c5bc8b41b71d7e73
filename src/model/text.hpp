#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace cwo {

// Compares as the game compares file names and editor IDs: ASCII letters in either case.
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string lower_case(std::string_view text);

// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// The whole of `text` as a number, whatever the locale. A whole number may be given a base.
template <typename Number>
std::optional<Number> parse_number(std::string_view text, auto... base) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

// As in a URL. Empty when a % is not followed by two hex digits.
std::optional<std::string> percent_decoded(std::string_view text);

struct Utf8Character {
    char32_t code;
    std::size_t bytes;
};
// `text` is not empty. The result is, when it starts with broken UTF-8.
std::optional<Utf8Character> first_character(std::string_view text);

bool is_utf8(std::string_view text);

// Broken bytes become '?'.
std::u32string code_points(std::string_view text);

// What to add after a count of the text's bytes, so that it makes sense to someone who counts letters. Often empty.
std::string_view bytes_note(std::string_view text);

// Valid UTF-8 of at most `max_bytes`: broken bytes become '?', and no character is cut in half.
std::string clipped_utf8(std::string_view text, std::size_t max_bytes);

// Text that is safe in a log or a terminal: broken bytes, controls and direction overrides become '?'.
std::string printable(std::string_view text);

}  // namespace cwo
