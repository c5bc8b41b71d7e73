#include "fallout4/binding/player_reader.hpp"

#include <cmath>
#include <utility>

#include "fallout4/binding/animation.hpp"
#include "fallout4/binding/look_reader.hpp"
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
        gear_.read(player, local_.profile);
        if (read_look(player, load_order_, look_)) share_if_changed(local_.profile.appearance, look_);
    }
    return &local_;
}

void PlayerReader::use_name(std::string_view name) {
    chosen_name_ = name;
    next_profile_ = {};
}

void PlayerReader::read_place(Player* player) {
    Cell* cell = Ref::cell(player);
    const FormId worldspace = id_of(space_of(player).worldspace);
    if (Form::id(cell) == local_.place.cell.id && worldspace == local_.place.worldspace.id) return;
    local_.place = {load_order_.describe(Form::id(cell)), load_order_.describe(worldspace)};
    const char* editor_id = Form::editor_id(cell);
    local_.cell_editor_id = editor_id != nullptr ? editor_id : "";
}

void PlayerReader::read_stance(Player* player, Instant now) {
    if (has(Feature::jumping) && Actor::jumping(player)) jump_ends_ = now + jump_hold;
    const bool crouched = sneaking(player);
    local_.stance = {.sprinting = ActorState::sprinting(&Actor::state(player)),
                     .sneaking = crouched,
                     .jumping = now < jump_ends_,
                     .crouching = crouched,
                     .weapon_drawn = weapon_drawn(player)};
    local_.graph_speed = graph_speed(player);
    if (local_.graph_speed && (*local_.graph_speed < 0 || !within(*local_.graph_speed, limits::speed)))
        local_.graph_speed.reset();
}

void PlayerReader::read_name(Player* player) {
    const char* name = chosen_name_.c_str();
    if (chosen_name_.empty() && has(Feature::player_name)) name = Ref::display_name(player);
    if (name == nullptr || raw_name_ == name) return;
    raw_name_ = name;
    share_if_changed(local_.profile.name, clipped_utf8(printable(utf8_from_game(raw_name_)), limits::name_bytes));
}

}  // namespace cwo::fallout4
