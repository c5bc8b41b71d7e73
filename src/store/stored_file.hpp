#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "store/files.hpp"
#include "store/setting.hpp"

// What the files of the data folder share: they are TOML, start with their format version, and when damaged are named
// and left alone.
namespace cwo::store {

inline constexpr std::size_t max_stored_bytes = std::size_t{16} * 1024 * 1024;

// A comment that says what the file is, and the format version.
std::string stored_file_header(std::string_view purpose);

// Does nothing when there is no such file. Throws FileError for a damaged one, ending in `remedy`.
void read_stored_file(const Path& file, Settings settings, std::string_view remedy);
void parse_stored_file(std::string_view bytes, const Path& file, Settings settings, std::string_view remedy);

// A key as wire::key_to_text writes it.
Setting key_setting(std::string key, std::function<void(const std::array<std::uint8_t, 32>&)> take);

// The same, with or without the "key:" that `cwo admin` puts in front.
Setting identity_setting(std::string key, std::optional<std::array<std::uint8_t, 32>>& identity);

// Each is a line of TOML. Empty text gets none, and a time is rounded up to Unix seconds.
std::string text_line(std::string_view key, std::string_view text);
std::string time_line(std::string_view key, Instant time);

}  // namespace cwo::store
