#pragma once

#include <string_view>

#include "fallout4/engine/table.hpp"

namespace cwo::fallout4::engine {

// Kept for the life of the process.
inline Str intern(const char* text) {
    Str interned;
    Strings::intern(&interned, text, false);
    return interned;
}

// Empty for wide text.
inline std::string_view text_of(Str text) {
    PooledText* entry = text.entry;
    while (entry != nullptr && (PooledText::flags(entry) & PooledText::shallow) != 0)
        entry = PooledText::original(entry);
    if (entry == nullptr || (PooledText::flags(entry) & PooledText::wide) != 0) return {};
    return &PooledText::text(entry);
}

}  // namespace cwo::fallout4::engine
