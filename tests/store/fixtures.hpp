#pragma once

#include <gmock/gmock.h>

#include <mutex>
#include <string>
#include <vector>

#include "model/log.hpp"
#include "store/files.hpp"
#include "wire/keys.hpp"

namespace cwo::store {

// A new folder whose name no Windows code page can spell.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directories(path_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const Path& path() const { return path_; }
    Path operator/(std::string_view name) const { return path_ / path_from_utf8(name); }
    auto file_count() const { return std::ranges::distance(std::filesystem::directory_iterator(path_)); }

private:
    Path path_ =
        std::filesystem::temp_directory_path() /
        path_from_utf8("cwo Иван 测试 " + wire::key_to_text(wire::KeyPair::generate().public_key).substr(0, 12));
};

inline std::string content_of(const Path& file) { return read_file(file, 1U << 26U).value_or("(no file)"); }

class LoggedLines {
public:
    LoggedLines() { log::set_sink(keep, log::Level::warning); }
    LoggedLines(const LoggedLines&) = delete;
    LoggedLines& operator=(const LoggedLines&) = delete;
    ~LoggedLines() {
        log::set_sink(nullptr, log::Level::info);
        take();
    }

    static std::vector<std::string> take() {
        const std::lock_guard lock(mutex);
        return std::exchange(lines, {});
    }

private:
    static void keep(log::Level /*level*/, std::string_view line) {
        const std::lock_guard lock(mutex);
        lines.emplace_back(line);
    }

    static inline std::mutex mutex;
    static inline std::vector<std::string> lines;
};

template <typename Work>
std::string error_of(Work work) {
    try {
        work();
    } catch (const FileError& error) {
        return error.what();
    }
    return "(no error)";
}

inline std::string utf16(std::u16string_view text, bool big_endian = false) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

}  // namespace cwo::store
