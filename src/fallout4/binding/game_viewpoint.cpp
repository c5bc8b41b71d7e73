#include "fallout4/binding/game_viewpoint.hpp"

#include <algorithm>
#include <cmath>

#include "fallout4/binding/menus.hpp"
#include "fallout4/engine/strings.hpp"

namespace cwo::fallout4 {

using namespace engine;

void GameViewpoint::begin_frame(Instant now) {
    now_ = now;
    rays_cast_ = 0;
    std::erase_if(remembered_, [&](const Remembered& each) { return now - each.asked_at > 1s; });
}

GameViewpoint::Remembered& GameViewpoint::remembered(proxy::ActorId actor) {
    const auto found = std::ranges::find(remembered_, actor, &Remembered::actor);
    if (found == remembered_.end()) return remembered_.emplace_back(Remembered{actor, now_, now_, now_});
    found->asked_at = now_;
    return *found;
}

std::optional<proxy::Camera> GameViewpoint::camera() {
    const Running running(Feature::camera);
    Camera* camera = has(Feature::camera) ? Camera::get() : nullptr;
    if (camera == nullptr) return std::nullopt;
    // The port is the part of the screen that the camera fills. It is folded into the first two rows.
    proxy::Camera seen{Camera::world_to_camera(camera)};
    auto& [across, up, z, depth] = seen.world_to_screen;
    const auto [left, right, top, bottom] = Camera::port(camera);
    for (std::size_t column = 0; column < depth.size(); ++column) {
        across[column] = across[column] * (right - left) + depth[column] * (right + left - 1);
        up[column] = up[column] * (top - bottom) + depth[column] * (top + bottom - 1);
        if (!std::isfinite(across[column] + up[column])) return std::nullopt;
    }
    return seen;
}

bool GameViewpoint::projects_as_the_game_does(const Vec3& point) {
    const auto seen = camera();
    const auto ours = seen ? seen->project(point) : std::nullopt;
    if (!ours) return false;
    const Running running(Feature::camera);
    const Float3 floats = to_floats(point);
    float x = 0;
    float y = 0;
    float z = 0;
    Camera* camera = Camera::get();
    constexpr float tolerance = 0.01F;
    return Camera::project(&Camera::world_to_camera(camera), &Camera::port(camera), &floats, &x, &y, &z, 1e-5F) &&
           std::abs(ours->x - x) < tolerance && std::abs(ours->y - (1 - y)) < tolerance;
}

bool GameViewpoint::in_menu() { return game_paused() || in_menu_over_the_world(); }

std::optional<double> GameViewpoint::head_height(Actor* actor) {
    if (!has(Feature::head_position)) return std::nullopt;
    const Running running(Feature::head_position);
    static const Str head_name = intern(Node::head);
    Node* model = Ref::model(actor);
    Node* head = model != nullptr ? Node::find(model, &head_name) : nullptr;
    if (head == nullptr) return std::nullopt;
    // A skeleton lags behind an actor that has just been moved far.
    const double height = Node::world_position(head)[2] - position_of(actor).z;
    return height > 10 && height < 300 ? std::optional(height) : std::nullopt;
}

std::optional<Vec3> GameViewpoint::point_over_head(proxy::ActorId actor) {
    constexpr double usual_head_height = 118;
    constexpr double clearance = 22;
    Remembered& known = remembered(actor);
    std::optional<Vec3> point;
    world_.inspect(actor, [&](const ProxyActor&, Actor* body) {
        if (Ref::model(body) == nullptr) return false;
        if (now_ >= known.height_due) {
            known.height_due = now_ + 100ms;
            known.height = head_height(body).value_or(usual_head_height);
        }
        point = position_of(body) + Vec3{0, 0, known.height + clearance};
        return true;
    });
    return point;
}

bool GameViewpoint::in_line_of_sight(Actor* actor) {
    Player* player = placed_player();
    if (player == nullptr || Ref::model(actor) == nullptr || space_of(actor) != space_of(player)) return false;
    const Running running(Feature::line_of_sight);
    bool picked = false;
    return Player::sees(player, actor, &picked);
}

bool GameViewpoint::can_see(proxy::ActorId actor) {
    constexpr Duration sight_life = 250ms;
    constexpr int usual_rays = 4;
    if (!has(Feature::line_of_sight)) return true;
    Remembered& known = remembered(actor);
    // In a crowd the first to be asked about must not use up every frame's rays.
    if (rays_cast_ < 2 * usual_rays && now_ >= known.sight_due + (rays_cast_ < usual_rays ? Duration{} : sight_life)) {
        ++rays_cast_;
        known.sight_due = now_ + sight_life;
        known.seen = world_.inspect(actor, [](const ProxyActor&, Actor* body) { return in_line_of_sight(body); });
    }
    return known.seen;
}

}  // namespace cwo::fallout4
