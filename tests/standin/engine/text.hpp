#pragma once

#include "abi.hpp"

namespace standin {

template <u32 capacity>
class Text {
public:
    const char* c_str() const { return text_; }
    void clear() { text_[size_ = 0] = '\0'; }

    [[gnu::format(printf, 2, 3)]] void add(const char* format, ...) {
        __builtin_va_list arguments;
        __builtin_va_start(arguments, format);
        size_ += static_cast<u32>(host_format(text_ + size_, capacity - size_, format, arguments));
        __builtin_va_end(arguments);
        if (size_ >= capacity) host_fault("a text of the stand-in's own is over %u bytes", capacity);
    }

    // Starts the next value or member of a JSON list or object.
    Text& next() {
        if (size_ != 0 && text_[size_ - 1] != '[' && text_[size_ - 1] != '{') add(",");
        return *this;
    }

    void flag(const char* name, bool value) { next().add("\"%s\":%s", name, value ? "true" : "false"); }

    void quote(const char* text) {
        add("\"");
        for (const char* at = text; *at != '\0'; ++at) {
            const bool plain = static_cast<u8>(*at) >= ' ' && *at != '"' && *at != '\\';
            add(plain ? "%c" : "\\u%04x", *at);
        }
        add("\"");
    }

private:
    char text_[capacity]{};
    u32 size_ = 0;
};

using ShortText = Text<2048>;
using LongText = Text<256 * 1024>;

// The words of a command, taken one by one.
class Words {
public:
    explicit Words(const char* const* words) : next_(words) {}

    bool more() const { return *next_ != nullptr; }
    const char* text() {
        if (!more()) host_fault("a command lacks a word");
        return *next_++;
    }
    u32 integer() { return strtoul(text(), nullptr, 0); }
    float number() { return static_cast<float>(strtod(text(), nullptr)); }
    bool flag() { return integer() != 0; }

    // Passes over the next word if it is this one.
    bool take(const char* word) {
        if (!more() || strcmp(*next_, word) != 0) return false;
        ++next_;
        return true;
    }

private:
    const char* const* next_;
};

}  // namespace standin
