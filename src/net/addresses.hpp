#pragma once

#include <string>

namespace cwo::net {

bool is_ip_address(const std::string& text);

// An IP address, or an IPv6 /64, as limits and bans name its network. Throws std::invalid_argument.
std::string network_named(const std::string& text);

}  // namespace cwo::net
