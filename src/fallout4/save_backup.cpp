#include "fallout4/save_backup.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <map>
#include <string>

#include "fallout4/game_text.hpp"
#include "model/text.hpp"

namespace cwo::fallout4 {
namespace {

namespace fs = std::filesystem;

// Anything that the player put beside them has no number, and is left alone.
std::map<std::uint64_t, fs::path> numbered_folders(const fs::path& backups) {
    std::map<std::uint64_t, fs::path> folders;
    for (const auto& entry : fs::directory_iterator(backups)) {
        const auto folder_number = parse_number<std::uint32_t>(shown_path(entry.path().filename()));
        if (entry.is_directory() && folder_number) folders[*folder_number] = entry.path();
    }
    return folders;
}

}  // namespace

std::optional<fs::path> find_save(const fs::path& home, const fs::path& name) {
    fs::path file = name.filename();
    if (file.empty()) return std::nullopt;
    if (file.extension() != ".fos") file += ".fos";

    std::optional<fs::path> newest;
    std::error_code ignored;
    for (const auto& folder : fs::directory_iterator(home, ignored)) {
        const fs::path save = folder.path() / file;
        if (!fs::is_regular_file(save, ignored)) continue;
        if (!newest || fs::last_write_time(save, ignored) > fs::last_write_time(*newest, ignored)) newest = save;
    }
    return newest;
}

fs::path back_up_save(const fs::path& save, const fs::path& backups) {
    // A copy gets its number only when whole, so that one cut short never pushes out a good one.
    const fs::path unfinished = backups / "unfinished";
    fs::remove_all(unfinished);
    fs::create_directories(unfinished);
    fs::copy_file(save, unfinished / save.filename());
    if (const auto cosave = fs::path(save).replace_extension(".f4se"); fs::exists(cosave))
        fs::copy_file(cosave, unfinished / cosave.filename());

    auto older = numbered_folders(backups);
    fs::path folder = backups / fmt::format("{:04}", older.empty() ? 1 : older.rbegin()->first + 1);
    fs::rename(unfinished, folder);
    std::error_code ignored;
    for (; older.size() >= kept_backups; older.erase(older.begin())) fs::remove_all(older.begin()->second, ignored);
    return folder;
}

}  // namespace cwo::fallout4
