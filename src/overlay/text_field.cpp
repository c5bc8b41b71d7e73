#include "overlay/text_field.hpp"

#include <algorithm>

#include "model/text.hpp"
#include "model/utf8.hpp"

namespace cwo::overlay {
namespace {

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

}  // namespace

void TextField::set(std::string_view text) {
    all_selected_ = true;
    insert(text);
}

void TextField::type(char32_t code) {
    if (code < ' ' || code > 0x10FFFF) return;
    if (const std::string bytes = utf8_of(code); printable(bytes) == bytes) insert(bytes);
}

bool TextField::press(KeyPress press, std::string_view clipboard) {
    const auto is = [&](Key key) { return press.key == key; };
    if ((is(Key::v) && press.control) || (is(Key::insert) && press.shift)) {
        insert(trimmed(clipboard));
    } else if (is(Key::a) && press.control) {
        all_selected_ = !text_.empty();
    } else if (is(Key::backspace) || is(Key::del)) {
        erase_to(is(Key::del) ? step_right(press.control) : step_left(press.control));
    } else if (is(Key::left) || is(Key::right)) {
        cursor_ = is(Key::left) ? step_left(press.control) : step_right(press.control);
        all_selected_ = false;
    } else if (is(Key::home) || is(Key::end)) {
        cursor_ = is(Key::home) ? 0 : text_.size();
        all_selected_ = false;
    } else {
        return false;
    }
    return true;
}

void TextField::insert(std::string_view text) {
    erase_to(cursor_);
    std::string line(text);
    std::erase(line, '\r');
    std::ranges::replace_if(line, [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
    line = clipped_utf8(printable(line), max_bytes_ - text_.size());
    text_.insert(cursor_, line);
    cursor_ += line.size();
}

void TextField::erase_to(std::size_t position) {
    const std::size_t from = all_selected_ ? 0 : std::min(cursor_, position);
    const std::size_t to = all_selected_ ? text_.size() : std::max(cursor_, position);
    text_.erase(from, to - from);
    cursor_ = from;
    all_selected_ = false;
}

std::size_t TextField::step_left(bool by_word) const {
    std::size_t at = cursor_;
    if (at > 0) --at;
    while (at > 0 && (by_word ? text_[at - 1] != ' ' || text_[at] == ' ' : continues_a_character(text_[at]))) --at;
    return at;
}

std::size_t TextField::step_right(bool by_word) const {
    std::size_t at = std::min(cursor_ + 1, text_.size());
    while (at < text_.size() && (by_word ? text_[at - 1] != ' ' || text_[at] == ' ' : continues_a_character(text_[at])))
        ++at;
    return at;
}

}  // namespace cwo::overlay
