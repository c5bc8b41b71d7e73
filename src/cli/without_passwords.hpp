#pragma once

#include <string>
#include <string_view>

namespace cwo::cli {

// An error may repeat an invite that was given in the wrong place. This puts "..." for the password in each.
std::string without_passwords(std::string_view error);

}  // namespace cwo::cli
