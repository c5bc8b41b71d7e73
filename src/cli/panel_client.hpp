#pragma once

#include <string>
#include <string_view>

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

private:
    std::string send(std::string method, std::string_view call, std::string body) const;

    wire::ServerAddress address_;
    std::string token_;
};

}  // namespace cwo::cli
