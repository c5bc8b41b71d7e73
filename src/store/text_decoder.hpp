#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cwo::store {

// Turns a text file, as any editor saves it, into UTF-8 with LF line ends: UTF-16 of either byte order, a byte order
// mark, CRLF and CR are all understood. Other bytes pass unchanged, so the result of an ANSI file is not valid UTF-8.
class TextDecoder {
public:
    // The file may be cut into pieces anywhere.
    void append(std::string& out, std::string_view bytes);
    void finish(std::string& out);

private:
    enum class Encoding : std::uint8_t { unknown, bytes, utf16_little, utf16_big };

    void detect_encoding();
    void drain(std::string& out);
    void put_unit(std::string& out, char32_t unit);
    void put_character(std::string& out, char32_t code);
    void put_byte(std::string& out, char byte);

    Encoding encoding_ = Encoding::unknown;
    std::string pending_;
    char32_t high_surrogate_ = 0;
    bool after_return_ = false;
};

// What stands for a character that could not be read.
inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

// A whole file as valid UTF-8. ANSI does not say which alphabet it means, so in a line that is not UTF-8 each byte
// beyond ASCII becomes the replacement character, and the reader decides whether that matters.
std::string decode_text(std::string_view bytes);

}  // namespace cwo::store
