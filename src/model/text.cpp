#include "model/text.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace cwo {
namespace {

template <typename Keep>
std::string filtered(std::string_view text, std::size_t max_bytes, Keep keep) {
    std::string out;
    while (!text.empty()) {
        const auto character = first_character(text);
        const std::size_t bytes = character ? character->bytes : 1;
        const std::string_view shown = character && keep(character->code) ? text.substr(0, bytes) : "?";
        if (out.size() + shown.size() > max_bytes) break;
        out += shown;
        text.remove_prefix(bytes);
    }
    return out;
}

char ascii_lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter; }

}  // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, ascii_lower, ascii_lower);
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(), ascii_lower);
    return lowered;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::optional<std::string> percent_decoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        const bool escaped = text.front() == '%';
        const auto byte =
            escaped && text.size() >= 3 ? parse_number<std::uint8_t>(text.substr(1, 2), 16) : std::nullopt;
        if (escaped && !byte) return std::nullopt;
        decoded += escaped ? static_cast<char>(*byte) : text.front();
        text.remove_prefix(escaped ? 3 : 1);
    }
    return decoded;
}

std::optional<Utf8Character> first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return Utf8Character{lead, 1};
    if (lead < 0xC0 || lead >= 0xF8) return std::nullopt;
    const std::size_t bytes = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (text.size() < bytes) return std::nullopt;
    char32_t code = lead & (0x7FU >> bytes);
    for (const char next : text.substr(1, bytes - 1)) {
        const auto byte = static_cast<unsigned char>(next);
        if ((byte & 0xC0U) != 0x80) return std::nullopt;
        code = code << 6U | (byte & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < smallest[bytes] || code > 0x10FFFF || surrogate) return std::nullopt;
    return Utf8Character{code, bytes};
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const auto character = first_character(text);
        if (!character) return false;
        text.remove_prefix(character->bytes);
    }
    return true;
}

std::u32string code_points(std::string_view text) {
    std::u32string codes;
    while (!text.empty()) {
        const Utf8Character character = first_character(text).value_or(Utf8Character{'?', 1});
        codes += character.code;
        text.remove_prefix(character.bytes);
    }
    return codes;
}

std::string_view bytes_note(std::string_view text) {
    return code_points(text).size() == text.size() ? "" : ", since a letter outside English takes two or more";
}

std::string clipped_utf8(std::string_view text, std::size_t max_bytes) {
    return filtered(text, max_bytes, [](char32_t) { return true; });
}

std::string printable(std::string_view text) {
    return filtered(text, text.size(), [](char32_t code) {
        const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
        const bool layout = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        return !control && !layout;
    });
}

}  // namespace cwo
