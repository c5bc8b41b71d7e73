#include <cmath>

#include "fallout4/binding/hotkeys.hpp"
#include "fallout4/binding/overlay/system_clipboard.hpp"
#include "fallout4/binding/self_check.hpp"

// The checks of what the overlay and going to a friend need.
namespace cwo::fallout4 {

using namespace engine;

namespace {

// It is off the middle of the view both ways, so that a swapped or mirrored axis shows.
Vec3 point_in_view_of(const LocalPlayer& player) {
    const double heading = player.heading + 0.2;
    const double dip = player.aim_pitch * full_turn / 360 - 0.15;
    return player.position +
           2000.0 * Vec3{std::sin(heading) * std::cos(dip), std::cos(heading) * std::cos(dip), -std::sin(dip)};
}

}  // namespace

void SelfCheck::add_overlay_checks() {
    checks_.add({.feature = Feature::overlay,
                 .expectation = "the game's pictures pass through the overlay, and its shaders are made",
                 .holds = [this] { return parts_.screen.size().has_value(); },
                 .obstacle = [] { return GameScreen::has_swap_chain() ? "" : "the game has no swap chain"; },
                 .patience = 10s});
    const auto keys_can_be_taken = [] {
        return InputCapture::game_ignores_input().has_value() && hotkeys::come_as_messages();
    };
    checks_.add({Feature::overlay_input,
                 "the game's switch for keys is found, and no key has bypassed its window",
                 {},
                 {},
                 keys_can_be_taken});
    checks_.add({Feature::clipboard, "it can be opened", {}, {}, SystemClipboard::can_be_opened});

    const auto camera_agrees = [this] {
        return player_ && parts_.viewpoint.projects_as_the_game_does(point_in_view_of(*player_));
    };
    checks_.add(
        {Feature::camera, "a point ahead of you is where the game draws it", {Feature::player}, {}, camera_agrees});

    // Nobody is moved, since that would stay in the player's saves.
    const auto way_back_is_known = [this] {
        using enum proxy::Destination;
        if (!player_ || !parts_.travel.ties()) return false;
        const auto here = parts_.travel.examine(player_->place, player_->position);
        return here == reachable || here == prologue || here == memory;
    };
    checks_.add({Feature::travel,
                 "a trip could find its way back to where you stand",
                 {Feature::player},
                 {},
                 way_back_is_known});
}

void SelfCheck::add_name_tag_checks() {
    try_on_copy(Feature::head_position, "its head is above its feet", {}, {},
                [](Actor* copy) { return GameViewpoint::head_height(copy).has_value(); });
    try_on_copy(Feature::line_of_sight, "the game says that you can see it", {}, {}, GameViewpoint::in_line_of_sight);
}

}  // namespace cwo::fallout4
