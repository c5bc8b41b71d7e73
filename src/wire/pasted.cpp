#include "wire/pasted.hpp"

#include <algorithm>
#include <array>

#include "model/text.hpp"

namespace cwo::wire {
namespace {

constexpr std::size_t key_characters = 43;

struct Lookalike {
    char32_t first;
    char32_t last;
    std::string_view plain;
};

constexpr auto lookalikes = std::to_array<Lookalike>({
    {0x00A0, 0x00A0, " "},  {0x00AB, 0x00AB, "\""}, {0x00AD, 0x00AD, ""},  {0x00BB, 0x00BB, "\""},
    {0x2000, 0x200A, " "},  {0x200B, 0x200F, ""},   {0x2010, 0x2013, "-"}, {0x2014, 0x2014, "--"},
    {0x2018, 0x201F, "\""}, {0x2028, 0x2029, "\n"}, {0x202A, 0x202E, ""},  {0x202F, 0x202F, " "},
    {0x205F, 0x205F, " "},  {0x2060, 0x2069, ""},   {0x2212, 0x2212, "-"}, {0x3000, 0x3000, " "},
    {0x3002, 0x3002, "."},  {0x300C, 0x300F, "\""}, {0xFE00, 0xFE0F, ""},  {0xFEFF, 0xFEFF, ""},
});

bool is_key_character(char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z') ||
           letter == '-' || letter == '_';
}

// Passes over a wrap: blanks, the > that starts a quoted line of mail, and Markdown's backslash.
void skip_wrap(std::string_view& text) {
    for (bool new_line = false; !text.empty(); text.remove_prefix(1)) {
        const char letter = text.front();
        new_line = new_line || letter == '\n' || letter == '\r';
        if (std::string_view(" \t\r\n\\").find(letter) == std::string_view::npos && !(new_line && letter == '>')) break;
    }
}

bool take_scheme(std::string_view& text) {
    for (const char letter : invite_scheme) {
        skip_wrap(text);
        if (!equal_ignoring_case(text.substr(0, 1), {&letter, 1})) return false;
        text.remove_prefix(1);
    }
    return true;
}

std::string invite_at(std::string_view text, bool in_italics) {
    std::string invite;
    const auto take = [&] {
        invite += text.front();
        text.remove_prefix(1);
    };
    for (skip_wrap(text); !text.empty() && !invite.ends_with('#'); skip_wrap(text)) take();
    for (std::size_t count = 0; count < key_characters; ++count) {
        skip_wrap(text);
        if (text.empty() || !is_key_character(text.front())) return invite;
        take();
    }
    // A key that runs on is damaged, and is left too long to be read.
    if (!text.empty() && is_key_character(text.front()) && !(in_italics && text.front() == '_')) take();
    return invite;
}

}  // namespace

std::string plain_characters(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const auto character = first_character(text);
        // Broken bytes could join into a character once an invisible one between them is gone.
        if (!character) {
            plain += '?';
            text.remove_prefix(1);
            continue;
        }
        const char32_t code = character->code;
        const auto* const known = std::ranges::find_if(
            lookalikes, [code](const Lookalike& each) { return code >= each.first && code <= each.last; });
        if (code >= 0xFF01 && code <= 0xFF5E)
            plain += static_cast<char>(code - 0xFF01 + '!');
        else
            plain += known != lookalikes.end() ? known->plain : text.substr(0, character->bytes);
        text.remove_prefix(character->bytes);
    }
    return plain;
}

std::optional<std::string> find_invite(std::string_view text) {
    for (auto start = text.find_first_of("cC"); start != std::string_view::npos;
         start = text.find_first_of("cC", start + 1)) {
        std::string_view rest = text.substr(start);
        if (take_scheme(rest)) return invite_at(rest, text.substr(0, start).ends_with('_'));
    }
    return std::nullopt;
}

std::string_view unwrapped(std::string_view text) {
    constexpr std::string_view opening = " \t\r\n<(`\"'*";
    constexpr std::string_view closing = " \t\r\n>)`\"'*,;!.";
    text.remove_prefix(std::min(text.find_first_not_of(opening), text.size()));
    const std::size_t end = text.find_last_not_of(closing) + 1;
    // One dot straight after a name is part of it, and stops the system from trying its own domain as well.
    const bool rooted_name = end > 0 && text.substr(end, 1) == "." && text.find(':') == std::string_view::npos &&
                             text.find('#') == std::string_view::npos && (text[end - 1] < '0' || text[end - 1] > '9');
    return text.substr(0, end + (rooted_name ? 1 : 0));
}

}  // namespace cwo::wire
