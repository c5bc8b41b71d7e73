#include "fallout4/binding/player_reader.hpp"

#include <cmath>
#include <utility>

#include "fallout4/binding/animation.hpp"
#include "fallout4/binding/look_reader.hpp"
#include "fallout4/binding/menus.hpp"
#include "fallout4/engine/actor_state.hpp"
#include "fallout4/engine/strings.hpp"
#include "fallout4/game_text.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

constexpr Duration profile_interval = 250ms;
constexpr Duration longest_stall = 1s;

// The engine's flag can drop for a frame in mid-air.
constexpr Duration jump_hold = 150ms;

// False for NaN too.
bool within(double value, double limit) { return std::abs(value) <= limit; }

}  // namespace

const LocalPlayer* PlayerReader::read_player(Instant now) {
    // No frame runs in a loading screen, so the first one afterwards reports that there was one.
    const bool interrupted = now - std::exchange(last_read_, now) > longest_stall;
    Player* player = placed_player();
    if (player == nullptr || interrupted) return nullptr;
    const Running running(Feature::player);

    const Vec3 position = position_of(player);
    const auto [pitch, roll, heading] = Ref::angle(player);
    if (!within(length(position), limits::coordinate) || !std::isfinite(pitch + heading)) return nullptr;
    local_.position = position;
    local_.heading = wrapped_heading(heading);
    local_.aim_pitch = turn_between(0, pitch) * 360 / full_turn;
    read_place(player);
    read_stance(player, now);

    if (now >= next_profile_) {
        next_profile_ = now + profile_interval;
        read_name(player);
        read_place_name(player);
        gear_.read(player, local_.profile);
        if (read_look(player, load_order_, look_)) share_if_changed(local_.profile.appearance, look_);
    }
    return &local_;
}

std::optional<proxy::Gesture> PlayerReader::take_gesture() { return std::exchange(gesture_, std::nullopt); }

void PlayerReader::use_name(std::string_view name) {
    chosen_name_ = name;
    next_profile_ = {};
}

void PlayerReader::read_place(Player* player) {
    Cell* cell = Ref::cell(player);
    const FormId worldspace = id_of(space_of(player).worldspace);
    if (Form::id(cell) == local_.place.cell.id && worldspace == local_.place.worldspace.id) return;
    local_.place = {load_order_.describe(Form::id(cell)), load_order_.describe(worldspace)};
    next_profile_ = {};  // The new place must not go out under the old one's name.
    const char* editor_id = Form::editor_id(cell);
    local_.cell_editor_id = editor_id != nullptr ? editor_id : "";
}

void PlayerReader::read_stance(Player* player, Instant now) {
    if (has(Feature::jumping)) {
        const Running running(Feature::jumping);
        if (Actor::jumping(player)) jump_ends_ = now + jump_hold;
    }
    local_.stance = {.jumping = now < jump_ends_};
    local_.graph_speed.reset();
    if (!has(Feature::player_state)) return;

    const Running running(Feature::player_state);
    Stance& stance = local_.stance;
    stance.sprinting = ActorState::sprinting(&Actor::state(player));
    stance.sneaking = stance.crouching = sneaking(player);
    stance.weapon_drawn = weapon_drawn(player);
    stance.aiming = stance.weapon_drawn && aiming(player);
    stance.swimming = swimming(player);
    stance.dead = dead(player);
    stance.in_pip_boy = game_paused() && in_pip_boy();
    stance.in_menu = game_paused() && !stance.in_pip_boy;
    if (!std::exchange(reloading_, reloading(player)) && reloading_) gesture_ = proxy::Gesture::reload;
    local_.graph_speed = graph_speed(player);
    if (local_.graph_speed && (*local_.graph_speed < 0 || !within(*local_.graph_speed, limits::speed)))
        local_.graph_speed.reset();
}

void PlayerReader::read_name(Player* player) {
    const Running running(Feature::player_name);
    const char* name = chosen_name_.c_str();
    if (chosen_name_.empty() && has(Feature::player_name)) name = Ref::display_name(player);
    if (name == nullptr || raw_name_ == name) return;
    raw_name_ = name;
    share_if_changed(local_.profile.name, clipped_utf8(printable(utf8_from_game(raw_name_)), limits::name_bytes));
}

// Indoors the cell has the most exact name, and outdoors the location.
void PlayerReader::read_place_name(Player* player) {
    if (!has(Feature::place_name)) return;
    const Running running(Feature::place_name);
    const Space space = space_of(player);
    std::string_view name;
    for (Form* place :
         std::array<Form*, 4>{space.interior, Player::location(player), Ref::cell(player), space.worldspace})
        if (name.empty() && place != nullptr) name = text_of(NamedPlace::name(place));
    if (local_.profile.place_name && name == raw_place_name_) return;
    raw_place_name_ = name;
    share_if_changed(local_.profile.place_name, clipped_utf8(name_from_game(name), limits::place_name_bytes));
}

}  // namespace cwo::fallout4
