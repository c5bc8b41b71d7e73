#pragma once

#include <string>
#include <string_view>

#include "host/relay_access.hpp"

// Orders about the shared time and weather. Each gives what was done, in words for the operator, or throws a Refusal.
namespace cwo::host {

// 7, 7:30, 07:30 or 0730.
std::string set_time(const RelayAccess& access, std::string_view time);

// A weather's name or form ID, or "auto" to follow the leading player again.
std::string set_weather(const RelayAccess& access, std::string_view word);

// As set_weather takes it.
std::string weather_name(const FormRef& weather);

}  // namespace cwo::host
