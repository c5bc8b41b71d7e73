#include "store/stored_file.hpp"

#include <limits>

#include "store/config.hpp"
#include "wire/keys.hpp"

namespace cwo::store {
namespace {

constexpr std::int64_t stored_format = 1;
constexpr std::size_t max_stored_bytes = std::size_t{16} * 1024 * 1024;

}  // namespace

std::string stored_file_header(std::string_view purpose) {
    return fmt::format("# Commonwealth Online: {}\nformat = {}\n", purpose, stored_format);
}

bool read_stored_file(const Path& file, Settings settings, std::string_view remedy) {
    const auto bytes = read_file(file, max_stored_bytes);
    if (!bytes) return false;
    const auto check_format = [&](std::int64_t format) {
        if (format == stored_format) return;
        throw FileError(fmt::format("{} has format {}, from a newer Commonwealth Online; this one reads format {}.",
                                    to_utf8(file), format, stored_format));
    };
    settings.insert(settings.begin(),
                    required({"format", Setting::Integer{1, std::numeric_limits<int>::max(), check_format}}));
    try {
        parse_config(*bytes, to_utf8(file), settings);
    } catch (const ConfigError& error) {
        throw FileError(fmt::format("Damaged file {} {}", error.what(), remedy));
    }
    return true;
}

Setting key_setting(std::string key, std::function<void(const std::array<std::uint8_t, 32>&)> take) {
    return text(std::move(key), [take = std::move(take)](const std::string& read) {
        const auto value = wire::key_from_text(read);
        if (!value) throw std::invalid_argument("this is not a key of 43 characters");
        take(*value);
    });
}

}  // namespace cwo::store
