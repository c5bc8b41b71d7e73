#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace cwo::store {

using Path = std::filesystem::path;

// A file that cannot be read, written or understood. The message is one line that names the file and the cause.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Windows reads a plain `char` path in the system's code page, so text and paths meet only through these two.
Path path_from_utf8(std::string_view text);
std::string to_utf8(const Path& path);

// The XDG state folder; on Windows, `data` beside the running program. It need not exist yet.
Path default_data_folder();

std::ifstream open_to_read(const Path& file);

// Empty when there is no such file.
std::optional<std::string> read_file(const Path& file, std::size_t max_bytes);

// Compares without a copy of the file in memory. False when the file cannot be read.
bool file_holds(const Path& file, std::string_view bytes);

// Only this user can read the result, and a crash leaves either the old content or the new. Makes missing folders.
// A link is followed. A file that is mounted alone cannot be replaced, and is written over.
void replace_private_file(const Path& file, std::string_view bytes);

// The same, but a file that is already there stays, even one that another process makes at this moment.
void create_private_file(const Path& file, std::string_view bytes);

// While it lives, no other process or thread has one on this folder. Makes the folder if need be. Throws FileError,
// also after waiting for seconds.
class FolderLock {
public:
    explicit FolderLock(const Path& folder);

private:
    std::shared_ptr<void> held_;
};

}  // namespace cwo::store
