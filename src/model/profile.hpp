#pragma once

#include <memory>
#include <string>
#include <utility>

#include "model/appearance.hpp"
#include "model/equipment.hpp"

namespace cwo {

// An immutable value that threads can hold together, and copy without allocating.
template <typename T>
using Shared = std::shared_ptr<const T>;

template <typename T>
Shared<T> share(T value) {
    return std::make_shared<const T>(std::move(value));
}

// What seldom changes about a player. A null part was not reported: the last value stands.
struct Profile {
    Shared<std::string> name;
    Shared<Equipment> equipment;
    Shared<Appearance> appearance;
    Shared<PowerArmor> power_armor;

    bool empty() const { return !name && !equipment && !appearance && !power_armor; }

    // Takes the parts of `update` that are present and differ, and returns just those. An equal part keeps its
    // pointer, so whoever holds a merged profile can tell a change by comparing pointers.
    Profile merge(const Profile& update);

    // The parts whose pointers are not those of `earlier`.
    Profile changed_since(const Profile& earlier) const;

    // By value.
    bool operator==(const Profile& other) const;
};

// The player's name, or "Player 7" without one. Safe for a log or a terminal.
std::string display_name(PlayerId player, std::string_view name);
std::string display_name(PlayerId player, const Profile& profile);

}  // namespace cwo
