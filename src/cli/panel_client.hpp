#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/columns.hpp"
#include "model/time.hpp"
#include "wire/address.hpp"

namespace cwo::cli {

// A running server's HTTP API. Each call throws std::runtime_error, with the server's own words when it refuses.
class PanelClient {
public:
    PanelClient(wire::ServerAddress address, std::string token)
        : address_(std::move(address)), token_(std::move(token)) {}

    // These two give the answer as it came.
    std::string get(std::string_view call) const { return send("GET", call, ""); }
    std::string post(std::string_view call, std::string order) const { return send("POST", call, std::move(order)); }

    // The player with that ID, else the only one with that name in any letter case.
    std::uint32_t find_player(std::string_view words) const;

private:
    std::string send(std::string method, std::string_view call, std::string body) const;

    wire::ServerAddress address_;
    std::string token_;
};

// The answers of /api/players and /api/bans under a row of headings, and that of a POST in words.
Rows player_rows(std::string_view answer);
Rows ban_rows(std::string_view answer, Instant now);
std::string message_in(std::string_view answer);

}  // namespace cwo::cli
