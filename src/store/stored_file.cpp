#include "store/stored_file.hpp"

#include <limits>

#include "model/text.hpp"
#include "store/config.hpp"
#include "wire/keys.hpp"

namespace cwo::store {
namespace {

constexpr std::int64_t stored_format = 1;

}  // namespace

std::string stored_file_header(std::string_view purpose) {
    return fmt::format("# Commonwealth Online: {}\nformat = {}\n", purpose, stored_format);
}

void read_stored_file(const Path& file, Settings settings, std::string_view remedy) {
    const auto bytes = read_file(file, max_stored_bytes);
    if (bytes) parse_stored_file(*bytes, file, std::move(settings), remedy);
}

void parse_stored_file(std::string_view bytes, const Path& file, Settings settings, std::string_view remedy) {
    const auto check_format = [&](std::int64_t format) {
        if (format == stored_format) return;
        throw FileError(fmt::format("{} has format {}, from a newer Commonwealth Online; this one reads format {}.",
                                    to_utf8(file), format, stored_format));
    };
    settings.insert(settings.begin(),
                    required({"format", Setting::Integer{1, std::numeric_limits<int>::max(), check_format}}));
    try {
        parse_config(bytes, to_utf8(file), settings);
    } catch (const ConfigError& error) {
        const bool lacks_format = std::string_view(error.what()).ends_with("format is missing.");
        throw FileError(fmt::format("Damaged file {} {}{}", error.what(),
                                    lacks_format ? "Its first line must be format = 1. " : "", remedy));
    }
}

Setting key_setting(std::string key, std::function<void(const std::array<std::uint8_t, 32>&)> take) {
    return text(std::move(key), [take = std::move(take)](const std::string& read) {
        const auto value = wire::key_from_text(read);
        if (!value) throw std::invalid_argument("this is not a key of 43 characters");
        take(*value);
    });
}

Setting identity_setting(std::string key, std::optional<std::array<std::uint8_t, 32>>& identity) {
    return text(std::move(key), [&identity](const std::string& read) {
        const std::string_view bare = trimmed(read);
        identity = wire::key_from_text(bare.starts_with("key:") ? bare.substr(4) : bare);
        if (!identity) throw std::invalid_argument("this is not a key of 43 characters");
    });
}

std::string text_line(std::string_view key, std::string_view text) {
    return text.empty() ? "" : fmt::format("{} = {}\n", key, quoted_toml(text));
}

std::string time_line(std::string_view key, Instant time) {
    return fmt::format("{} = {}\n", key, std::chrono::ceil<std::chrono::seconds>(time.time_since_epoch()).count());
}

}  // namespace cwo::store
