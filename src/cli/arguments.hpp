#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "wire/address.hpp"

// Reads and checks the kinds of argument that several commands take.
namespace cwo::cli {

// Empty for text that is no such number.
std::optional<double> number_within(std::string_view text, double min, double max);

// Throws UsageError.
wire::ServerAddress address_argument(std::string_view text, std::uint16_t port_if_absent = wire::default_port);

// `given`, else `in_invite`, else CWO_PASSWORD. Throws UsageError for one that is too long.
std::string password_argument(const std::string& given, const std::string& in_invite = {});

// A check for CLI11 that, unlike its own ranges, lets no NaN through.
std::function<std::string(const std::string&)> number_between(double min, double max);

// Refuses a leading zero too, which CLI11 would read as octal.
std::function<std::string(const std::string&)> whole_between(std::size_t min, std::size_t max);

}  // namespace cwo::cli
