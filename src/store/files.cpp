#include "store/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "model/system.hpp"
#include "store/system_files.hpp"
#include "wire/keys.hpp"

namespace cwo::store {
namespace {

namespace fs = std::filesystem;

std::string draft_prefix(const Path& file) { return to_utf8(file.filename()) + ".draft-"; }

Path new_draft_name(const Path& file) {
    return file.parent_path() / path_from_utf8(draft_prefix(file) + wire::random_name());
}

// A process that was killed while writing leaves its draft. A young one may belong to a process that is still at work.
void remove_abandoned_drafts(const Path& file) {
    const std::string prefix = draft_prefix(file);
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::minutes(10);
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(file.parent_path(), ignored)) {
        const bool draft = to_utf8(entry.path().filename()).starts_with(prefix);
        if (draft && entry.last_write_time(ignored) < long_ago) fs::remove(entry.path(), ignored);
    }
}

void make_private_folder(const Path& folder) {
    std::error_code ignored;
    if (!folder.empty() && fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all, ignored);
}

void write_through_draft(const Path& file, std::string_view bytes, system::IfPresent if_present) {
    const Path draft = new_draft_name(file);
    std::error_code ignored;
    try {
        make_private_folder(file.parent_path());
        remove_abandoned_drafts(file);
        system::write_new_private(draft, bytes);
        if (!system::publish(draft, file, if_present)) system::write_over(file, bytes);
    } catch (const std::system_error& error) {
        fs::remove(draft, ignored);
        throw FileError(fmt::format("Cannot write {}: {}", to_utf8(file), error_text(error.code())));
    }
    fs::remove(draft, ignored);
}

[[noreturn]] void throw_unreadable(const Path& file, std::string_view cause) {
    throw FileError(fmt::format("Cannot read {}: {}", to_utf8(file), cause));
}

}  // namespace

Path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string to_utf8(const Path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Path default_data_folder() { return system::data_folder(); }

std::ifstream open_to_read(const Path& file) {
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) throw_unreadable(file, "it is a folder");
    for (int attempt = 1;; ++attempt) {
        std::ifstream in(file, std::ios::binary);
        if (in) return in;
        if (errno != EACCES || attempt == system::attempts_on_held_file) {
            throw_unreadable(file, std::generic_category().message(errno));
        }
        std::this_thread::sleep_for(system::pause_on_held_file);
    }
}

std::optional<std::string> read_file(const Path& file, std::size_t max_bytes) {
    std::error_code ignored;
    if (fs::symlink_status(file, ignored).type() == fs::file_type::not_found) return std::nullopt;
    std::ifstream in = open_to_read(file);
    std::string bytes;
    std::array<char, 4096> block{};
    while (in) {
        in.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
        if (bytes.size() > max_bytes) throw_unreadable(file, fmt::format("it is larger than {} bytes", max_bytes));
    }
    if (in.bad()) throw_unreadable(file, std::generic_category().message(errno));
    return bytes;
}

bool file_holds(const Path& file, std::string_view bytes) {
    std::ifstream in(file, std::ios::binary);
    std::array<char, 16384> block{};
    while (in) {
        in.read(block.data(), block.size());
        const std::string_view piece(block.data(), static_cast<std::size_t>(in.gcount()));
        if (!bytes.starts_with(piece)) return false;
        bytes.remove_prefix(piece.size());
    }
    return in.eof() && !in.bad() && bytes.empty();
}

void replace_private_file(const Path& file, std::string_view bytes) {
    std::error_code ignored;
    const Path target = fs::is_symlink(file, ignored) ? fs::canonical(file, ignored) : Path();
    write_through_draft(target.empty() ? file : target, bytes, system::IfPresent::replace);
}

void create_private_file(const Path& file, std::string_view bytes) {
    write_through_draft(file, bytes, system::IfPresent::keep);
}

FolderLock::FolderLock(const Path& folder) {
    const Path file = folder / "edit.lock";
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(8);
    try {
        make_private_folder(folder);
        while (!(held_ = system::try_lock(file))) {
            if (std::chrono::steady_clock::now() > deadline)
                throw FileError(fmt::format("Another server has held {} for too long. Try again.", to_utf8(file)));
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    } catch (const std::system_error& error) {
        throw FileError(fmt::format("Cannot write {}: {}", to_utf8(file), error_text(error.code())));
    }
}

}  // namespace cwo::store
