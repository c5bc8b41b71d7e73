#pragma once

#include <functional>
#include <vector>

#include "model/ban.hpp"
#include "store/shared_list.hpp"

// bans.toml, and the two lists that have its form: mutes.toml and allowed.toml.
namespace cwo::store {

inline constexpr std::size_t max_rules = 4096;  // In each of the three.

enum class RuleKind : std::uint8_t { ban, mute, allowed };

// Puts an address as the relay writes it, or throws std::invalid_argument.
using NetworkNamer = std::function<std::string(const std::string&)>;

// An edit keeps the comments, and leaves each entry that it does not change as it was written.
SharedList<Rule> rule_list(const Path& data_folder, RuleKind kind, const NetworkNamer& network_named = std::identity());

}  // namespace cwo::store
