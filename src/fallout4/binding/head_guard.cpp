#include "fallout4/binding/head_guard.hpp"

#include "fallout4/engine/forms.hpp"
#include "model/log.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

constexpr Duration repair_delay = 2s;  // The head may return by itself once the proxy has been rebuilt.

Player* headless_player() {
    Player* player = placed_player();
    return player != nullptr && Ref::model(player) != nullptr && Ref::face_node(player) == nullptr ? player : nullptr;
}

}  // namespace

void HeadGuard::note_headless_proxy(Duration now) {
    if (headless_player() == nullptr) return;
    if (allowed_)
        log::warning("Your own head went with a proxy's, so proxies get settlers' faces until the next launch");
    allowed_ = false;
    check_player_soon(now);
}

void HeadGuard::check_player_soon(Duration now) { repair_due_ = now + repair_delay; }

void HeadGuard::tend(Duration now) {
    if (!repair_due_ || now < *repair_due_) return;
    repair_due_.reset();
    if (Player* player = headless_player())
        Actor::rebuild_model(player, /*all=*/false, Actor::head_and_face, /*queue=*/true, 0);
}

}  // namespace cwo::fallout4
