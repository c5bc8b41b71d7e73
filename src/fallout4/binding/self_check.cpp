#include "fallout4/binding/self_check.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <memory>

#include "fallout4/binding/background_play.hpp"
#include "fallout4/binding/main_thread.hpp"
#include "fallout4/binding/menus.hpp"
#include "fallout4/game_text.hpp"
#include "model/log.hpp"

// The run of the self-check and the checks that need no copy. The others are in the files beside it.
namespace cwo::fallout4 {

using namespace engine;

namespace {

std::string joined(const auto& names) {
    std::string text;
    for (const std::string_view name : names) text.append(text.empty() ? "" : ", ").append(name);
    return text.empty() ? "none" : text;
}

bool background_play_takes() {
    BackgroundPlay background;
    background.set(true);
    const bool taken = BackgroundPlay::read().value_or(false);
    background.set(false);
    return taken;
}

}  // namespace

SelfCheck::SelfCheck(ActorWorld& world, GameSky& sky, const OverlayParts& parts, const LoadOrder& load_order)
    : world_(world), sky_(sky), parts_(parts), load_order_(load_order), reader_(load_order), checks_(switches()) {
    add_player_checks();
    add_game_checks();
    add_overlay_checks();
    add_motion_checks();
    add_look_checks();
    add_gear_checks();
    add_acting_checks();
    add_armor_checks();
    add_removal_checks();
}

bool SelfCheck::run(Instant now) {
    if (const LocalPlayer* player = reader_.read_player(now)) player_ = *player;
    if (Player* player = space_ ? nullptr : placed_player()) space_ = space_of(player);
    if (game_paused() || !checks_.run(world_.running_time())) return false;
    clean_up();
    return true;
}

bool SelfCheck::player_has_left() const {
    Player* player = placed_player();
    return space_ && player != nullptr && space_of(player) != *space_;
}

void SelfCheck::clean_up() {
    world_.remove(copy_);
    if (std::exchange(forcing_weather_, false)) sky_.release_weather();
}

void SelfCheck::add_player_checks() {
    const auto of_player = [this](Feature feature, std::string expectation,
                                  const std::function<bool(const LocalPlayer&)>& test) {
        checks_.add(
            {feature, std::move(expectation), {Feature::player}, {}, [=, this] { return player_ && test(*player_); }});
    };
    checks_.add({Feature::core, "the load order starts with Fallout4.esm", {}, {}, [this] {
                     return !load_order_.full.empty() && load_order_.full.front() == PluginName("Fallout4.esm");
                 }});
    of_player(Feature::player, "you have a position in a cell", [](const LocalPlayer&) { return true; });
    of_player(Feature::player_name, "your character has a name",
              [](const LocalPlayer& player) { return player.profile.name && !player.profile.name->empty(); });
    of_player(Feature::player_state, "you are alive, and not sprinting",
              [](const LocalPlayer& player) { return !player.stance.dead && !player.stance.sprinting; });
    of_player(Feature::jumping, "you are on the ground",
              [](const LocalPlayer& player) { return !player.stance.jumping; });
    of_player(Feature::player_looks, "you have a race and head parts", [](const LocalPlayer& player) {
        const auto& look = player.profile.appearance;
        return look && look->race && look->head_parts && !look->head_parts->empty();
    });
    of_player(Feature::place_name, "this place has a name", [](const LocalPlayer& player) {
        return player.profile.place_name && !player.profile.place_name->empty();
    });
    of_player(Feature::difficulty, "the difficulty is one that the game has", [](const LocalPlayer&) {
        const std::int32_t level = GameSky::difficulty().value_or(-1);
        return level >= 0 && level <= Player::survival;
    });
}

void SelfCheck::add_game_checks() {
    checks_.add({Feature::hud, "you saw the self-check's first message"});
    checks_.add({Feature::typing_check, "no text box is open", {}, {}, [] { return !in_text_box(); }});
    checks_.add(
        {Feature::idle_check, "frames come from outside the game's own", {}, {}, main_thread::seen_outside_main_loop});
    checks_.add({.feature = Feature::move_check, .expectation = "frames wait for a door", .obstacle = [] {
                     return "that takes a door";
                 }});
    checks_.add({Feature::background, "the game's setting is found and takes", {}, {}, background_play_takes});

    // The clock is only read: a change to it would stay in the player's saves.
    const auto first = std::make_shared<std::optional<Sky>>();
    checks_.add({Feature::time,
                 "the game's clock runs",
                 {},
                 [=, this] { *first = sky_.read_sky(); },
                 [=, this] {
                     const auto sky = sky_.read_sky();
                     return sky && *first && sky->hour != (*first)->hour;
                 }});

    const auto obstacle = [=, this]() -> std::string_view {
        if (!*first || (*first)->weather.id == FormId{}) return "you are indoors";
        const bool held_by_another = sky_.in_use() || GameSky::held_weather() != FormId{};
        return held_by_another && !forcing_weather_ ? "a server or a quest holds the weather" : "";
    };
    checks_.add({Feature::weather,
                 "the present weather can be held",
                 {Feature::time, Feature::player},
                 [=, this] { forcing_weather_ = sky_.force_weather((*first)->weather); },
                 [=] { return GameSky::held_weather() == (*first)->weather.id; },
                 obstacle});
    checks_.add({Feature::weather,
                 "it is given back to the game",
                 {Feature::time, Feature::player, Feature::weather},
                 [this] {
                     forcing_weather_ = false;
                     sky_.release_weather();
                 },
                 [] { return GameSky::held_weather() == FormId{}; },
                 obstacle});
}

// It names no server, key, folder, character or place.
std::string SelfCheck::write_report(const std::filesystem::path& file, std::string_view versions) const {
    constexpr std::array<std::string_view, 3> head_tests{"the game's own", "Addictol's or X-Cell's",
                                                         "replaced by an unknown mod"};
    const std::string report = fmt::format(
        "Self-check of {}\r\n"
        "F4SE plugins: {}\r\n"
        "Load order: {} plugins and {} light ones\r\n"
        "Head test: {}\r\n"
        "Failed: {}\r\n{}\r\n{}",
        versions, joined(loaded_f4se_plugins()), load_order_.full.size(), load_order_.light.size(),
        has(Feature::faces) || Npc::head_test.address() != nullptr
            ? head_tests.at(static_cast<std::size_t>(head_test()))
            : "not found",
        joined(checks_.failed_features()),
        checks_left() == 0 ? "" : fmt::format("UNFINISHED, with {} checks to go\r\n", checks_left()), checks_.report());

    const std::string verdict = checks_.summary();
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    if (std::ofstream(file, std::ios::binary).write(report.data(), std::ssize(report)).flush())
        return fmt::format("{} The report is in {}", verdict, shown_path(file));
    if (checks_left() != 0) return {};
    for (std::size_t start = 0; start < report.size(); start = report.find('\n', start) + 1)
        log::warning("{}", std::string_view(report).substr(start, report.find('\r', start) - start));
    return fmt::format("{} The report is in the log, since {} could not be written", verdict, shown_path(file));
}

}  // namespace cwo::fallout4
