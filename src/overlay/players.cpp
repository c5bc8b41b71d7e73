#include "overlay/players.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "model/world_units.hpp"

namespace cwo::overlay {

const Player* find_player(const Facts& facts, PlayerId id) {
    const auto found = std::ranges::lower_bound(facts.players, id, {}, &Player::id);
    return found != facts.players.end() && found->id == id ? &*found : nullptr;
}

std::string shown_name(std::string_view name, PlayerId id) {
    name = trimmed(name);
    return name.empty() ? fmt::format("Player {}", number(id)) : printable(clipped_utf8(name, limits::name_bytes));
}

std::optional<Bearing> bearing_of(const Facts& facts, const Player& player) {
    if (!facts.self || !player.position) return std::nullopt;
    const Vec3 step = *player.position - facts.self->position;
    if (!(length(step) <= 4 * limits::coordinate)) return std::nullopt;
    return Bearing{std::atan2(step.x, step.y), length(step) / units_a_metre};
}

double view_heading(const Facts& facts) {
    if (facts.camera) {
        // The first row points to the right, and stays level even when the camera looks straight down.
        const auto& right = facts.camera->world_to_screen[0];
        if (std::hypot(right[0], right[1]) > 0 && std::isfinite(right[0] + right[1]))
            return std::atan2(-right[1], right[0]);
    }
    return facts.self && std::isfinite(facts.self->heading) ? facts.self->heading : 0;
}

std::string distance_words(double metres) {
    if (metres < 999.5) return fmt::format("{} m", std::lround(metres));
    const long tenths = std::lround(metres / 100);
    return tenths < 100 ? fmt::format("{}.{} km", tenths / 10, tenths % 10) : fmt::format("{} km", tenths / 10);
}

std::string_view compass_point(double heading) {
    constexpr auto points = std::to_array<std::string_view>({"N", "NE", "E", "SE", "S", "SW", "W", "NW"});
    return points[static_cast<std::size_t>(std::lround(wrapped_heading(heading) / full_turn * 8)) % points.size()];
}

std::string_view state_words(const Player& player) {
    if (player.dead) return "Dead";
    return player.in_menu ? "In a menu" : "";
}

}  // namespace cwo::overlay
