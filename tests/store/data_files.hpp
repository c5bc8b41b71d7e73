#pragma once

#include "store/rule_lists.hpp"
#include "store/secrets.hpp"

// Short ways for a test to read and write the files of a data folder.
namespace cwo::store {

inline std::vector<Ban> load_bans(const Path& data_folder) { return rule_list(data_folder, RuleKind::ban).read(); }

inline void save_bans(const Path& data_folder, const std::vector<Ban>& bans) {
    rule_list(data_folder, RuleKind::ban).edit([&](std::vector<Ban>& stored) { stored = bans; });
}

inline wire::KeyPair player_keys(const Path& data_folder) { return load_or_create_keys(data_folder / "player.key"); }

}  // namespace cwo::store
