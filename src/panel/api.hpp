#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "panel/backend.hpp"
#include "wire/json/node.hpp"
#include "wire/json/writer.hpp"

// The calls under /api/, which docs/api.md describes. Each may throw a host::Refusal or a wire::InvalidField.
namespace cwo::panel::api {

struct Call {
    const Backend& backend;
    host::Actor actor;
    std::string_view query;  // What follows the ? in the path.
    wire::JsonWriter& json;  // Inside the answer's object.
};

// Each of these writes the members of its answer.

// In api_server.cpp.
void server(const Call& call);
void invites_with_password(const Call& call);
void landmarks(const Call& call);

// In api_players.cpp.
void players(const Call& call);
void positions(const Call& call);
void waiting(const Call& call);

// In api_records.cpp.
void bans(const Call& call);
void mutes(const Call& call);
void allowed(const Call& call);
void history(const Call& call);
void chat(const Call& call);
void actions(const Call& call);
void moderators(const Call& call);

// In api_orders.cpp. Each gives what was done, in words for the operator, and may write more members.
std::string kick(const Call& call, const wire::Node& order);
std::string ban(const Call& call, const wire::Node& order);
std::string unban(const Call& call, const wire::Node& order);
std::string mute(const Call& call, const wire::Node& order);
std::string unmute(const Call& call, const wire::Node& order);
std::string allow(const Call& call, const wire::Node& order);
std::string disallow(const Call& call, const wire::Node& order);
std::string tell(const Call& call, const wire::Node& order);
std::string say(const Call& call, const wire::Node& order);
std::string set_time(const Call& call, const wire::Node& order);
std::string set_weather(const Call& call, const wire::Node& order);
std::string reload(const Call& call, const wire::Node& order);
std::string add_moderator(const Call& call, const wire::Node& order);
std::string remove_moderator(const Call& call, const wire::Node& order);

inline double rounded(double value, double steps_per_unit) {
    return std::round(value * steps_per_unit) / steps_per_unit;
}

inline std::uint64_t unix_second(Instant time) { return static_cast<std::uint64_t>(time.time_since_epoch() / 1s); }

// Writes nothing for empty text.
inline void write_if_any(wire::JsonWriter& json, std::string_view key, std::string_view text) {
    if (!text.empty()) json.key(key).text(text);
}

}  // namespace cwo::panel::api
