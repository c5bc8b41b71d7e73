#include "catalog/places.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "catalog/catalog.hpp"
#include "catalog/landmarks.hpp"
#include "model/text.hpp"
#include "model/world_units.hpp"

namespace cwo::catalog {
namespace {

constexpr std::uint32_t commonwealth_id = 0x3C;

using GridSquare = std::array<int, 2>;

struct KnownPlace {
    std::uint32_t id;
    std::string_view name;
    std::optional<GridSquare> grid;  // For cells of the Commonwealth.
};

constexpr auto known_places = std::to_array<KnownPlace>({
    {commonwealth_id, "Commonwealth"},
    {0x00000F94, "Diamond City"},
    {0x00054BD5, "Goodneighbor"},
    {0x0000DD60, "Sanctuary", {{-20, 21}}},
    {0x0000DD3F, "Sanctuary north", {{-20, 22}}},
    {0x0000DD41, "Vault 111 entrance", {{-22, 22}}},
    {0x0000DD9F, "Red Rocket", {{-17, 19}}},
    {0x0000DDDF, "Concord", {{-15, 17}}},
    {0x000016D8, "Vault 111"},
    {0x000A36EA, "Root cellar"},
    {0x00017DF7, "Museum of Freedom"},
    {0x00001E58, "Home Plate"},
    {0x0001F7A9, "QASmoke"},
});

const KnownPlace* known_place(const FormRef& form) {
    const auto* found = std::ranges::find(known_places, number(form.id), &KnownPlace::id);
    return found != known_places.end() ? found : nullptr;
}

GridSquare grid_square(const Vec3& position) {
    return {static_cast<int>(cell_number(position.x)), static_cast<int>(cell_number(position.y))};
}

// A script may keep one cell wherever it goes. A game changes its cell a moment after crossing the border.
bool is_in_or_beside(const KnownPlace& cell, const Vec3& position) {
    const auto [east, north] = grid_square(position);
    return cell.grid && std::abs(cell.grid->front() - east) <= 1 && std::abs(cell.grid->back() - north) <= 1;
}

std::string shown_name(const Shared<std::string>& sent_name) {
    return sent_name ? printable(trimmed(*sent_name)) : std::string();
}

}  // namespace

FormRef commonwealth() { return base_form(commonwealth_id); }

FormRef exterior_cell(const Vec3& position, const FormRef& worldspace) {
    const GridSquare grid = grid_square(position);
    for (const KnownPlace& place : known_places)
        if (place.grid == grid && number(worldspace.id) == commonwealth_id) return base_form(place.id);
    const auto twelve_bits = [](int coordinate) { return static_cast<std::uint32_t>(coordinate + 0x800) & 0xFFFU; };
    return {FormId{0xFF000000U | twelve_bits(grid[0]) << 12U | twelve_bits(grid[1])}};
}

std::string_view place_name(const Place& place) {
    const KnownPlace* known = known_place(place.cell);
    if (known == nullptr) known = known_place(place.worldspace);
    return known != nullptr ? known->name : std::string_view();
}

std::string describe_place(const Place& place, const Vec3& position, const Shared<std::string>& sent_name) {
    std::string sent = shown_name(sent_name);
    if (number(place.worldspace.id) != commonwealth_id) return sent.empty() ? std::string(place_name(place)) : sent;
    if (!sent.empty() && !equal_ignoring_case(sent, "Commonwealth") && !equal_ignoring_case(sent, "The Commonwealth"))
        return sent;
    if (const KnownPlace* cell = known_place(place.cell); cell != nullptr && is_in_or_beside(*cell, position))
        return std::string(cell->name);
    const Landmark* landmark = closest_landmark(position);
    return landmark != nullptr ? "near " + std::string(landmark->name) : describe_space(place);
}

std::string describe_space(const Place& place, const Shared<std::string>& sent_name) {
    if (place.outdoors()) return std::string(place_name({{}, place.worldspace}));
    return describe_place(place, {}, sent_name);
}

std::string with_preposition(const std::string& description) {
    return description.starts_with("near ") ? description : "in " + description;
}

}  // namespace cwo::catalog
