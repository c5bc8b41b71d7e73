#pragma once

#include <array>
#include <string>
#include <string_view>

#include "store/files.hpp"
#include "store/setting.hpp"

// What the files of the data folder share: they are TOML, start with their format version, and when damaged are named
// and left alone.
namespace cwo::store {

// A comment that says what the file is, and the format version.
std::string stored_file_header(std::string_view purpose);

// False when there is no such file. Throws FileError for a damaged one, ending in `remedy`.
bool read_stored_file(const Path& file, Settings settings, std::string_view remedy);

// A key as wire::key_to_text writes it.
Setting key_setting(std::string key, std::function<void(const std::array<std::uint8_t, 32>&)> take);

}  // namespace cwo::store
