#pragma once

#include <string>

#include "store/files.hpp"

namespace cwo::store {

// What is wrong with a path that holds ~, %NAME% or $NAME, which nothing expands in a config file or after a flag's =.
// Empty for a good path. A relative one starts from `base`.
std::string objection_to_path_from(const Path& base, const std::string& text);
inline std::string objection_to_path(const std::string& text) { return objection_to_path_from({}, text); }

}  // namespace cwo::store
