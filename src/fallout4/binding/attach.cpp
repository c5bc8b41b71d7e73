#include "fallout4/binding/attach.hpp"

#include <stdexcept>
#include <utility>

#include "fallout4/binding/co_save.hpp"
#include "fallout4/binding/fault_handler.hpp"
#include "fallout4/binding/guarded.hpp"
#include "fallout4/binding/running_game.hpp"
#include "fallout4/crash_history.hpp"
#include "fallout4/game_text.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

// Never destroyed: by the time that statics are, Windows has already ended the threads that it would wait for.
RunningGame* running_game = nullptr;

std::string describe_versions(const f4se::Interface& f4se) {
    return fmt::format("Commonwealth Online {} in Fallout 4 {} with F4SE {}", CWO_VERSION,
                       GameVersion(f4se.game_version).text(), GameVersion(f4se.f4se_version).text());
}

// Returns what to tell the player.
std::vector<std::string> turn_off_what_crashed(const std::filesystem::path& folder, std::string_view versions) {
    const bool kept = keep_marks_in(folder / "marks.bin");
    std::vector<std::string> advice;
    if (!kept)
        advice.push_back(
            fmt::format("Commonwealth Online cannot write in {}, so it will not remember a crash", shown_path(folder)));
    for (const SwitchedOff& each : review_last_launch(marks(), folder, versions)) {
        switches().turn_off(each.feature, each.reason);
        advice.push_back(each.advice);
    }
    for (const std::string& line : advice) log::warning("{}", line);
    return advice;
}

}  // namespace

Game& attach(const f4se::Interface& f4se, Runtime runtime, const AddressLibrary& library, Host host) {
    bind_symbols(library, runtime);
    compare_with_f4se(GameVersion(f4se.game_version));
    if (!has(Feature::core)) throw std::runtime_error("the Address Library lacks addresses that everything needs");

    const auto* messaging = f4se.find<f4se::Messaging>();
    const auto* tasks = f4se.find<f4se::Tasks>();
    if (messaging == nullptr || tasks == nullptr) throw std::runtime_error("this F4SE offers no messages or tasks");

    const std::string versions = describe_versions(f4se);
    const auto crashed = turn_off_what_crashed(host.data / "Crashes", versions);
    for (const FeatureInfo& info : features)
        if (has(info.feature)) log::info("feature {}: on", info.name);
    watch_for_faults(host.log_file);

    running_game = new RunningGame(*tasks, std::move(host), versions, crashed);
    const auto listener = [](f4se::Message* message) {
        guarded("A message from F4SE", [=] { running_game->receive(*message); });
    };
    if (!messaging->listen(f4se.plugin_handle(), "F4SE", listener)) throw std::runtime_error("F4SE refused a listener");

    if (const auto* files = f4se.find<f4se::CoSave>())
        co_save::install(*files, f4se.plugin_handle());
    else
        log::warning("This F4SE keeps no co-saves, so another player who got into a save cannot be cleared out");
    return *running_game;
}

}  // namespace cwo::fallout4
