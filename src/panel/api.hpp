#pragma once

#include <string>
#include <string_view>

#include "panel/backend.hpp"
#include "panel/json_writer.hpp"

// The calls under /api/, which docs/hosting.md describes. Each may throw a Refusal.
namespace cwo::panel::api {

JsonObject server(const Backend& backend);
JsonObject players(const Backend& backend);
JsonObject positions(const Backend& backend);
JsonObject bans(const Backend& backend);

// Each of these gives what was done, in words for the operator.
std::string kick(const Backend& backend, std::string_view body);
std::string ban(const Backend& backend, std::string_view body);
std::string unban(const Backend& backend, std::string_view body);
std::string say(const Backend& backend, std::string_view body);
std::string set_time(const Backend& backend, std::string_view body);
std::string set_weather(const Backend& backend, std::string_view body);

// Null when the server keeps out of time and weather.
std::optional<JsonObject> describe_sky(const relay::SkyReport& report);

}  // namespace cwo::panel::api
