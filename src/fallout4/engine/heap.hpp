#pragma once

#include <algorithm>
#include <cstring>
#include <new>
#include <span>

#include "fallout4/engine/table.hpp"

namespace cwo::fallout4::engine {

// Zeroed memory that the engine may resize or free. Throws std::bad_alloc.
inline void* allocate_bytes(std::size_t size) {
    void* memory = Heap::allocate(Heap::get(), std::max<std::size_t>(size, 1), 0, false);
    if (memory == nullptr) throw std::bad_alloc();
    return std::memset(memory, 0, size);
}

template <typename T>
std::span<T> allocate(std::size_t count = 1) {
    return {static_cast<T*>(allocate_bytes(count * sizeof(T))), count};  // NOLINT(bugprone-sizeof-expression)
}

}  // namespace cwo::fallout4::engine
