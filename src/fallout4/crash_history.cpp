#include "fallout4/crash_history.hpp"

#include <fstream>
#include <memory>
#include <optional>

#include "fallout4/game_text.hpp"
#include "model/log.hpp"
#include "model/text.hpp"

namespace cwo::fallout4 {
namespace {

constexpr std::size_t max_note_bytes = 4096;
constexpr std::string_view cause_label = "Cause: ";

std::filesystem::path note_file(const std::filesystem::path& folder, Feature feature) {
    return folder / fmt::format("{} is off.txt", info_of(feature).name);
}

std::string build_line(std::string_view build) { return fmt::format("Build: {}.", build); }

bool write_crash_note(const std::filesystem::path& file, Feature feature, std::string_view build,
                      std::string_view cause) {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    std::ofstream out(file, std::ios::binary);
    out << fmt::format(
        "The game crashed in Commonwealth Online's feature \"{}\" ({}), so that is turned off.\r\n"
        "To turn it on again, delete this file and start the game again.\r\n\r\n{}\r\n{}{}\r\n",
        info_of(feature).name, info_of(feature).purpose, build_line(build), cause_label, cause);
    return out.flush().good();
}

// The cause that it gives, or none when there is no note of this build.
std::optional<std::string> read_crash_note(const std::filesystem::path& file, std::string_view build) {
    std::string text(max_note_bytes, '\0');
    {
        std::ifstream in(file, std::ios::binary);
        if (!in) return std::nullopt;
        text.resize(static_cast<std::size_t>(in.read(text.data(), max_note_bytes).gcount()));
    }
    // A note that has lost its lines still means "off".
    if (text.find("Build: ") != std::string::npos && text.find(build_line(build)) == std::string::npos) {
        std::error_code ignored;
        std::filesystem::remove(file, ignored);
        return std::nullopt;
    }
    const std::size_t cause = text.find(cause_label);
    if (cause == std::string::npos) return "its note gives no cause";
    const std::string_view rest = std::string_view(text).substr(cause + cause_label.size());
    return printable(rest.substr(0, rest.find_first_of("\r\n")));
}

}  // namespace

std::vector<SwitchedOff> review_last_launch(CrashMarks& marks, const std::filesystem::path& folder,
                                            std::string_view build) {
    if (!marks.readable()) std::construct_at(&marks);
    const Blame blame = marks.blame_for_ending();
    const std::string fault = printable(marks.fault_description());
    const FeatureSet earlier_suspects = marks.suspects;
    const FeatureSet suspects_not_tried = marks.suspects & marks.off_for_one_launch;
    std::construct_at(&marks);
    marks.suspects = suspects_not_tried;

    std::vector<SwitchedOff> off;
    for (const auto& [feature, name, purpose] : features) {
        const std::size_t index = index_of(feature);
        const std::filesystem::path file = note_file(folder, feature);
        const Blame::Level level = blame.features[index] ? blame.level : Blame::Level::none;
        const bool for_good =
            level == Blame::Level::certain || (level == Blame::Level::likely && earlier_suspects[index]);
        if (for_good && !write_crash_note(file, feature, build, fault))
            log::error("{} could not be written, so {} is off for this launch only", shown_path(file), name);

        if (const auto cause = read_crash_note(file, build)) {
            off.push_back({feature, fmt::format("it crashed the game: {}", *cause),
                           fmt::format("The game crashed in this part of the mod, which is now off: {}. To turn it on "
                                       "again, delete {} and restart",
                                       purpose, shown_path(file))});
        } else if (level != Blame::Level::none) {
            marks.off_for_one_launch.set(index);
            marks.suspects[index] = level >= Blame::Level::likely;
            off.push_back({feature,
                           fmt::format("the last launch ended while it ran: {}",
                                       fault.empty() ? "the game hung or was killed" : fault),
                           fmt::format("The game may have crashed in this part of the mod, which is off until you "
                                       "restart: {}. To keep it off, set {} = false in settings.toml",
                                       purpose, config_key(feature))});
        }
    }
    return off;
}

}  // namespace cwo::fallout4
