#include "fallout4/game_text.hpp"

#include "model/limits.hpp"
#include "model/text.hpp"
#include "model/utf8.hpp"

namespace cwo::fallout4 {
namespace {

char32_t from_windows_1252(unsigned char byte) {
    constexpr std::u32string_view from_0x80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    static_assert(from_0x80.size() == 0x20);
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80U] : byte;
}

}  // namespace

std::string utf8_from_game(std::string_view text) {
    if (is_utf8(text)) return std::string(text);
    std::string out;
    for (const char byte : text) out += utf8_of(from_windows_1252(static_cast<unsigned char>(byte)));
    return out;
}

std::string hud_markup(std::string_view text) {
    std::string out;
    for (const char letter : clipped_utf8(printable(text), limits::message_bytes)) {
        const bool ends_word = letter == ' ' || (letter >= '0' && letter <= '9');
        if (out.ends_with('$') && !ends_word) out += ' ';
        if (letter == '&')
            out += "&amp;";
        else if (letter == '<')
            out += "&lt;";
        else if (letter == '>')
            out += "&gt;";
        else
            out += letter;
    }
    return out;
}

std::string menu_text(std::string_view text) {
    constexpr std::string_view special = "<>{}&$";
    constexpr std::string_view plain = "()()+S";
    std::string out = clipped_utf8(printable(text), limits::message_bytes);
    for (char& letter : out)
        if (const auto at = special.find(letter); at != std::string_view::npos) letter = plain[at];
    return out;
}

std::string name_from_game(std::string_view text) {
    constexpr std::size_t marker_bytes = 13;
    if (text.starts_with("<ID=") && text.size() >= marker_bytes) text.remove_prefix(marker_bytes);
    return printable(utf8_from_game(text));
}

std::string shown_path(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

}  // namespace cwo::fallout4
