#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "fallout4/engine/symbols.hpp"

// What Windows can tell of the game's process.
namespace cwo::fallout4::engine {

std::byte* image_base();

// Empty outside the executable.
std::optional<Section> section_at(std::uint64_t offset);

bool is_code(const void* address);
bool is_readable(const void* address, std::size_t size);
bool write_protected(void** place, void* value);

// Fills `functions` with where each function on this thread's stack starts, and returns the part that it used.
std::span<const std::byte*> functions_on_stack(std::span<const std::byte*> functions);

}  // namespace cwo::fallout4::engine
