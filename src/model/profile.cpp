#include "model/profile.hpp"

#include <fmt/core.h>

#include "model/text.hpp"

namespace cwo {
namespace {

template <typename T>
bool same_value(const Shared<T>& a, const Shared<T>& b) {
    return a == b || (a && b && *a == *b);
}

template <typename T>
Shared<T> take_if_new(Shared<T>& kept, const Shared<T>& update) {
    if (!update || same_value(kept, update)) return nullptr;
    kept = update;
    return kept;
}

template <typename T>
Shared<T> unless_same(const Shared<T>& part, const Shared<T>& earlier) {
    return part == earlier ? nullptr : part;
}

}  // namespace

Profile Profile::merge(const Profile& update) {
    return {take_if_new(name, update.name), take_if_new(equipment, update.equipment),
            take_if_new(appearance, update.appearance), take_if_new(power_armor, update.power_armor)};
}

Profile Profile::changed_since(const Profile& earlier) const {
    return {unless_same(name, earlier.name), unless_same(equipment, earlier.equipment),
            unless_same(appearance, earlier.appearance), unless_same(power_armor, earlier.power_armor)};
}

bool Profile::operator==(const Profile& other) const {
    return same_value(name, other.name) && same_value(equipment, other.equipment) &&
           same_value(appearance, other.appearance) && same_value(power_armor, other.power_armor);
}

std::string display_name(PlayerId player, std::string_view name) {
    return name.empty() ? fmt::format("Player {}", number(player)) : printable(name);
}

std::string display_name(PlayerId player, const Profile& profile) {
    return display_name(player, profile.name ? std::string_view(*profile.name) : std::string_view());
}

}  // namespace cwo
