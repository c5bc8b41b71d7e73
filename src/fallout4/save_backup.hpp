#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace cwo::fallout4 {

inline constexpr std::size_t kept_backups = 5;

// The file of the save that the game calls `name`. Mod managers and the game's settings can move saves from
// home/Saves to a folder beside it, so the newest of that name in any of them is taken.
std::optional<std::filesystem::path> find_save(const std::filesystem::path& home, const std::filesystem::path& name);

// Copies a save and its F4SE co-save to a new numbered folder under `backups`, which it returns, and only then removes
// the oldest folders. Throws std::filesystem::filesystem_error.
std::filesystem::path back_up_save(const std::filesystem::path& save, const std::filesystem::path& backups);

}  // namespace cwo::fallout4
