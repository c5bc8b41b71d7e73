#pragma once

#include <string>
#include <string_view>

#include "store/files.hpp"
#include "store/setting.hpp"

namespace cwo::store {

inline constexpr std::size_t max_config_bytes = std::size_t{256} * 1024;

// "FILE, line N: what is wrong, and what to do". It never repeats a value, which might be a password.
class ConfigError : public FileError {
public:
    using FileError::FileError;
};

// Reads TOML as any editor saves it. Throws ConfigError for a file that is missing or unreadable, an unknown key or a
// bad value; some variables may have been set by then.
void read_config(const Path& file, const Settings& settings);
void parse_config(std::string_view bytes, std::string_view file_name, const Settings& settings);

// The text as a TOML string, quotes included.
std::string quoted_toml(std::string_view text);

}  // namespace cwo::store
