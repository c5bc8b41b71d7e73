#pragma once

#include <string>
#include <vector>

namespace cwo::cli {

using Rows = std::vector<std::vector<std::string>>;

// Prints rows of equal length on stdout, in columns as wide as they need be. Any text is safe in them.
void print_columns(const Rows& rows);

}  // namespace cwo::cli
