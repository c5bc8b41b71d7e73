#include "fallout4/binding/game_travel.hpp"

#include <algorithm>
#include <utility>

#include "fallout4/binding/game_sky.hpp"
#include "fallout4/binding/menus.hpp"
#include "fallout4/engine/actor_state.hpp"
#include "fallout4/engine/inventory.hpp"
#include "model/log.hpp"

namespace cwo::fallout4 {

using namespace engine;
using proxy::Destination;

namespace {

Form* space_form(Ref* ref) {
    const Space space = space_of(ref);
    return space.interior != nullptr ? space.interior : space.worldspace;
}

Spot spot_in(Form* space, const Vec3& position) {
    const char* editor_id = Form::editor_id(space);
    return {Form::id(space), Form::type(space) == FormType::worldspace, editor_id != nullptr ? editor_id : "",
            position};
}

bool is_supported(Actor* actor) {
    CharacterController* controller = character_controller_of(actor);
    if (controller == nullptr) return false;
    const auto state = CharacterController::state(controller);
    return swimming(actor) || (state != CharacterController::jumping && state != CharacterController::in_air);
}

// The place matters as well as the quest, which alternate starts never run.
bool is_in_prologue(Player* player) {
    Form* quest = find_form(StoryForms::leaving_the_vault, FormType::quest);
    if (quest != nullptr && Quest::stage(quest) >= StoryForms::stage_outside) return false;
    return id_of(space_form(player)) == StoryForms::before_the_war ||
           std::ranges::count(StoryForms::prologue_locations, id_of(Player::location(player))) != 0;
}

// A worldspace whose record gives no bounds has none.
bool lies_outside(Form* worldspace, const Vec3& position) {
    const auto [west, south] = Worldspace::lowest(worldspace);
    const auto [east, north] = Worldspace::highest(worldspace);
    const bool bounded = west < east && south < north;
    return bounded && (position.x < west || position.x > east || position.y < south || position.y > north);
}

}  // namespace

std::optional<proxy::Ties> GameTravel::ties() {
    Player* player = has(Feature::travel) ? placed_player() : nullptr;
    if (player == nullptr) return std::nullopt;
    const Running running(Feature::travel);
    InputLayers* layers = InputLayers::instance();
    if (layers == nullptr) return std::nullopt;
    return proxy::Ties{
        .dead = down(player),
        .in_dialogue = in_dialogue(),
        .in_scene = Ref::scene(player) != nullptr,
        .in_furniture = ActorState::sit_state(&Actor::state(player)) != 0 && !worn_frame(player),
        .in_combat = Actor::in_combat(player),
        .in_survival = GameSky::plays_survival(),
        .in_prologue = is_in_prologue(player),
        .in_memory = id_of(Ref::cell(player)) == StoryForms::kelloggs_memory,
        .travel_forbidden = (InputLayers::allowed(layers) & InputLayers::fast_travel) == 0,
        .in_menu = game_paused(),
        .in_the_air = !is_supported(player),
    };
}

Form* GameTravel::find_space(const Place& place) const {
    if (place.outdoors()) return find_form(load_order_, place.worldspace, FormType::worldspace);
    auto* cell = static_cast<Cell*>(find_form(load_order_, place.cell, FormType::cell));
    return cell != nullptr && (Cell::cell_flags(cell) & Cell::interior) != 0 ? cell : nullptr;
}

Destination GameTravel::examine(const Place& place, const Vec3& position) {
    const Running running(Feature::travel);
    Form* space = has(Feature::travel) ? find_space(place) : nullptr;
    if (space == nullptr) return Destination::unknown_place;
    if (Form::id(space) == StoryForms::before_the_war) return Destination::prologue;
    if (Form::id(space) == StoryForms::kelloggs_memory) return Destination::memory;
    if (!is_sane(position) || (place.outdoors() && lies_outside(space, position))) return Destination::bad_position;
    return console_line_to(spot_in(space, position)).empty() ? Destination::unnamed_place : Destination::reachable;
}

// A player in mid-air has nowhere to be brought back to.
bool GameTravel::go(const Place& place, const Vec3& position) {
    if (examine(place, position) != Destination::reachable) return false;
    const Running running(Feature::travel);
    Player* player = placed_player();
    return player != nullptr && is_supported(player) &&
           trip_.begin(spot_in(space_form(player), position_of(player)), spot_in(find_space(place), position));
}

void GameTravel::before_save() {
    Player* player = has(Feature::travel) && under_way() ? placed_player() : nullptr;
    if (player == nullptr) return;
    const Running running(Feature::travel);
    trip_.before_save(id_of(space_form(player)));
}

void GameTravel::run(Instant now) {
    // A longer gap between frames was a loading screen or a stall, in which nobody fell.
    constexpr Duration longest_step = 100ms;
    const Duration step = std::clamp(now - std::exchange(last_frame_, now), Duration{}, longest_step);
    if (!trip_.is_active()) return;
    if (!has(Feature::travel)) trip_.forget();
    Player* player = placed_player();
    if (player == nullptr || !trip_.is_active() || game_paused()) return;

    const Running running(Feature::travel);
    trip_.run({.space = id_of(space_form(player)),
               .position = position_of(player),
               .has_model = Ref::model(player) != nullptr,
               .supported = is_supported(player),
               .alive = !dead(player),
               .faded = screen_faded()},
              step);
    // The engine does the move later, in its own work. A load has many ways to crash that are not ours, so such a
    // crash counts against the feature only when it happens again.
    if (!trip_.keeps_proxies_away()) return;
    marks().pass_trial(Feature::travel);
    marks().begin_trial(Feature::travel);
}

void GameTravel::run_console(const std::string& line) {
    log::info("Console: {}", line);
    Console::run(line.c_str());
}

void GameTravel::put_player(const Vec3& position) {
    const Float3 floats = to_floats(position);
    if (Player* player = placed_player()) Actor::set_position(player, &floats, /*move_controller=*/true);
}

// Otherwise the game counts a fall from wherever the player last was, and a move downhill would kill.
void GameTravel::forget_fall() {
    Player* player = placed_player();
    CharacterController* controller = player != nullptr ? character_controller_of(player) : nullptr;
    if (controller == nullptr) return;
    CharacterController::fall_start_height(controller) = Ref::position(player)[2];
    CharacterController::fall_seconds(controller) = 0;
}

}  // namespace cwo::fallout4
