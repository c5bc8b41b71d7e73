#pragma once

#include <filesystem>
#include <future>
#include <mutex>
#include <optional>
#include <string>

namespace cwo::fallout4 {

// Holds back the first proxy of a launch until the player's save has been copied, on a thread of its own.
class BackupGate {
public:
    // Saves are sought in the folders of `home`.
    BackupGate(std::filesystem::path home, std::filesystem::path backups);

    // Callable from any thread.
    void note_load(const std::filesystem::path& name);
    void note_save(const std::filesystem::path& name);

    // The first call starts the copy. It opens after a failure too, which take_warning() then describes.
    bool open();
    std::optional<std::string> take_warning();

private:
    std::optional<std::string> copy(const std::filesystem::path& loaded, const std::filesystem::path& saved) const;

    std::filesystem::path home_;
    std::filesystem::path backups_;
    std::mutex names_mutex_;
    std::filesystem::path loaded_;
    std::filesystem::path saved_;  // Stands in for a new game, or when the loaded save has been deleted.
    std::future<std::optional<std::string>> copying_;
    std::optional<std::string> warning_;
    bool open_ = false;
};

}  // namespace cwo::fallout4
