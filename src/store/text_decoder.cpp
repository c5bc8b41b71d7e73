#include "store/text_decoder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "model/text.hpp"

namespace cwo::store {
namespace {

constexpr char32_t replacement_code = 0xFFFD;

constexpr bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

void append_as_ascii(std::string& out, std::string_view line) {
    for (const char byte : line) {
        if (static_cast<unsigned char>(byte) < 0x80) {
            out += byte;
        } else {
            out += replacement_character;
        }
    }
}

}  // namespace

void TextDecoder::append(std::string& out, std::string_view bytes) {
    pending_ += bytes;
    if (encoding_ != Encoding::unknown || pending_.size() >= byte_order_mark.size()) drain(out);
}

void TextDecoder::finish(std::string& out) {
    drain(out);
    if (!pending_.empty() || high_surrogate_ != 0) put_character(out, replacement_code);
    *this = {};
}

// Without a mark, UTF-16 shows in the zero byte of its first character, which in our files is ASCII.
void TextDecoder::detect_encoding() {
    const bool one_zero = pending_.size() >= 2 && (pending_[0] == 0) != (pending_[1] == 0);
    if (pending_.starts_with("\xFF\xFE") || pending_.starts_with("\xFE\xFF")) {
        encoding_ = pending_[0] == '\xFF' ? Encoding::utf16_little : Encoding::utf16_big;
        pending_.erase(0, 2);
    } else if (one_zero) {
        encoding_ = pending_[1] == 0 ? Encoding::utf16_little : Encoding::utf16_big;
    } else {
        encoding_ = Encoding::bytes;
        if (pending_.starts_with(byte_order_mark)) pending_.erase(0, byte_order_mark.size());
    }
}

void TextDecoder::drain(std::string& out) {
    if (encoding_ == Encoding::unknown) detect_encoding();
    if (encoding_ == Encoding::bytes) {
        for (const char byte : pending_) put_byte(out, byte);
        pending_.clear();
        return;
    }
    std::size_t used = 0;
    for (; used + 2 <= pending_.size(); used += 2) {
        const char32_t first = static_cast<unsigned char>(pending_[used]);
        const char32_t second = static_cast<unsigned char>(pending_[used + 1]);
        put_unit(out, encoding_ == Encoding::utf16_little ? second << 8U | first : first << 8U | second);
    }
    pending_.erase(0, used);
}

void TextDecoder::put_unit(std::string& out, char32_t unit) {
    const char32_t high = std::exchange(high_surrogate_, 0);
    if (high != 0 && is_low_surrogate(unit)) {
        put_character(out, 0x10000 + ((high - 0xD800) << 10U) + (unit - 0xDC00));
        return;
    }
    if (high != 0) put_character(out, replacement_code);
    if (is_high_surrogate(unit)) {
        high_surrogate_ = unit;
    } else {
        put_character(out, is_low_surrogate(unit) ? replacement_code : unit);
    }
}

void TextDecoder::put_character(std::string& out, char32_t code) {
    constexpr std::array<char32_t, 4> lead_bits{0x00, 0xC0, 0xE0, 0xF0};
    unsigned following = (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    put_byte(out, static_cast<char>(lead_bits[following] | code >> (6 * following)));
    while (following-- > 0) put_byte(out, static_cast<char>(0x80U | (code >> (6 * following) & 0x3FU)));
}

void TextDecoder::put_byte(std::string& out, char byte) {
    const bool ends_crlf = std::exchange(after_return_, byte == '\r') && byte == '\n';
    if (!ends_crlf) out += byte == '\r' ? '\n' : byte;
}

std::string decode_text(std::string_view bytes) {
    std::string decoded;
    TextDecoder decoder;
    decoder.append(decoded, bytes);
    decoder.finish(decoded);

    std::string text;
    for (std::string_view rest = decoded; !rest.empty();) {
        const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        if (is_utf8(line)) {
            text += line;
        } else {
            append_as_ascii(text, line);
        }
        rest.remove_prefix(line.size());
    }
    return text;
}

}  // namespace cwo::store
