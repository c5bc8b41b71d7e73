#include "cli/arguments.hpp"

#include <fmt/core.h>

#include "model/limits.hpp"
#include "model/system.hpp"
#include "model/text.hpp"

namespace cwo::cli {

std::optional<double> number_within(std::string_view text, double min, double max) {
    text = trimmed(text);
    const auto value = parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
    return value >= min && value <= max ? value : std::nullopt;
}

wire::ServerAddress address_argument(std::string_view text, std::uint16_t port_if_absent) {
    try {
        return wire::parse_address(text, port_if_absent);
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
}

std::string password_argument(const std::string& given, const std::string& in_invite) {
    std::string text = given.empty() ? in_invite : given;
    if (text.empty()) text = environment_variable("CWO_PASSWORD").value_or("");
    if (text.size() <= limits::password_bytes) return text;
    throw UsageError(fmt::format("A password has at most {} bytes.", limits::password_bytes));
}

std::function<std::string(const std::string&)> number_between(double min, double max) {
    return [=](const std::string& text) {
        return number_within(text, min, max) ? "" : fmt::format("\"{}\" is not a number from {} to {}", text, min, max);
    };
}

std::function<std::string(const std::string&)> whole_between(std::size_t min, std::size_t max) {
    return [=](const std::string& text) {
        const auto value = parse_number<std::size_t>(text);
        if (value && *value >= min && *value <= max && std::to_string(*value) == text) return std::string();
        return fmt::format("write a whole number from {} to {}, with no leading zero", min, max);
    };
}

}  // namespace cwo::cli
