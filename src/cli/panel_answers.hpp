#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/columns.hpp"
#include "model/time.hpp"

// Reads the answers of a server's HTTP API. Each throws std::runtime_error for an answer that is not the panel's.
namespace cwo::cli {

// /api/players and /api/bans, under a row of headings.
Rows player_rows(std::string_view answer);
Rows ban_rows(std::string_view answer, Instant now);

// In /api/players, the player with that ID, else the only one with that name in any letter case.
std::uint32_t find_player(std::string_view answer, std::string_view words);

// The server's words on refusing a call, and on carrying out a POST.
std::string error_in(std::string_view answer);
std::string message_in(std::string_view answer);

}  // namespace cwo::cli
