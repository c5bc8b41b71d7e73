#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "store/files.hpp"
#include "store/stored_file.hpp"

namespace cwo::store {

// A list in a file of the data folder, which a person or another server may change at any moment. For one thread at a
// time. Reading and editing throw FileError, and then leave both the file and `known()` as they were.
template <typename Entry>
class SharedList {
public:
    using Entries = std::vector<Entry>;

    struct Format {
        std::function<Entries(std::string_view bytes, const Path& file)> parse;
        // `old` is what the file's `old_bytes` hold, for a format that keeps what people wrote.
        std::function<std::string(const Entries& entries, const Entries& old, std::string_view old_bytes)> print;
    };

    SharedList(Path file, Format format) : file_(std::move(file)), format_(std::move(format)) {}

    // Empty when there is no file yet. It is parsed only when it has changed.
    const Entries& read() {
        if (bytes_ && file_holds(file_, *bytes_)) return entries_;
        std::optional<std::string> bytes = read_file(file_, max_stored_bytes);
        if (bytes == bytes_) return entries_;
        Entries entries = bytes ? format_.parse(*bytes, file_) : Entries();
        take(std::move(entries), std::move(bytes));
        return entries_;
    }

    // Calls `change(entries)` and stores the result, while no other server can.
    template <typename Change>
    void edit(Change change) {
        const FolderLock lock(file_.parent_path());
        Entries wanted = read();
        change(wanted);
        if (wanted == entries_) return;
        std::string bytes = format_.print(wanted, entries_, bytes_ ? *bytes_ : std::string_view());
        replace_private_file(file_, bytes);
        take(std::move(wanted), std::move(bytes));
    }

    // As of the last read or edit.
    const Entries& known() const { return entries_; }
    std::uint64_t revision() const { return revision_; }

private:
    void take(Entries entries, std::optional<std::string> bytes) {
        entries_ = std::move(entries);
        bytes_ = std::move(bytes);
        ++revision_;
    }

    Path file_;
    Format format_;
    std::optional<std::string> bytes_;
    Entries entries_;
    std::uint64_t revision_ = 0;
};

}  // namespace cwo::store
