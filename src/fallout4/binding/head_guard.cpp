#include "fallout4/binding/head_guard.hpp"

#include <algorithm>

#include "fallout4/engine/change_records.hpp"
#include "fallout4/engine/forms.hpp"
#include "model/log.hpp"
#include "model/text.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

constexpr Duration repair_delay = 2s;  // The head may return by itself once the proxy has been rebuilt.

Player* headless_player() {
    Player* player = placed_player();
    return player != nullptr && Ref::model(player) != nullptr && Ref::face_node(player) == nullptr ? player : nullptr;
}

HeadTest find_head_test() {
    const Running running(Feature::faces);
    if (Npc::head_test.address() == nullptr || !is_detoured(Npc::head_test.address())) return HeadTest::game;
    const auto known = [](const std::string& file) {
        return equal_ignoring_case(file, "Addictol.dll") || lower_case(file).starts_with("x-cell");
    };
    if (std::ranges::any_of(loaded_f4se_plugins(), known)) {
        log::info(
            "Addictol or X-Cell has replaced the game's head test, so other players' faces are marked as presets");
        return HeadTest::known_mod;
    }
    switches().turn_off(Feature::faces, "a mod that we do not know has replaced the game's head test");
    return HeadTest::unknown_mod;
}

}  // namespace

// First asked in the world, by when every mod has made its patches.
HeadTest head_test() {
    static const HeadTest found = find_head_test();
    return found;
}

bool HeadGuard::allows_own_heads() const {
    // An own head gives the record a change record, and a load would then free it before its actor.
    return allowed_ && has(Feature::faces) && can_drop_change_records() && head_test() != HeadTest::unknown_mod;
}

void HeadGuard::note_headless_proxy(Duration now) {
    if (headless_player() == nullptr) return;
    if (allowed_)
        log::warning(
            "Your own head was removed with another player's, so other players get settlers' faces until the next "
            "launch");
    allowed_ = false;
    check_player_soon(now);
}

void HeadGuard::check_player_soon(Duration now) { repair_due_ = now + repair_delay; }

void HeadGuard::tend(Duration now) {
    if (!repair_due_ || now < *repair_due_) return;
    repair_due_.reset();
    if (!has(Feature::looks) || !has(Feature::faces)) return;
    const Running running(Feature::faces);
    if (Player* player = headless_player())
        Actor::rebuild_model(player, /*all=*/false, Actor::head_and_face, /*queue=*/true, 0);
}

}  // namespace cwo::fallout4
