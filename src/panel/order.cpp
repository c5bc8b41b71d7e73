#include "panel/order.hpp"

#include <fmt/format.h>
#include <boost/json/parse.hpp>

#include <algorithm>
#include <cmath>

#include "model/text.hpp"
#include "panel/http.hpp"

namespace cwo::panel {
namespace {

[[noreturn]] void refuse_field(std::string_view key, std::string_view expected) {
    throw Refusal(status::bad_request, fmt::format("\"{}\" must be {}.", key, expected));
}

}  // namespace

Order::Order(std::string_view body, std::initializer_list<std::string_view> known) {
    if (body.starts_with("\xEF\xBB\xBF")) body.remove_prefix(3);
    boost::json::error_code ignored;
    const boost::json::value parsed = boost::json::parse(body, ignored);
    if (!parsed.is_object()) throw Refusal(status::bad_request, "The body must be a JSON object, in UTF-8.");
    for (const auto& field : parsed.get_object()) {
        const std::string key = field.key();
        if (std::ranges::find(known, key) == known.end()) {
            throw Refusal(status::bad_request, fmt::format("Unknown field \"{}\". The fields are {}.",
                                                           clipped_utf8(key, 32), fmt::join(known, ", ")));
        }
        const boost::json::value& given = field.value();
        if (given.is_null()) continue;
        Value& value = fields_[key];
        if (given.is_bool()) value = given.get_bool();
        if (given.is_number()) value = given.to_number<double>();
        if (given.is_string()) value = std::string(given.get_string());
    }
}

template <typename Type>
const Type* Order::find(std::string_view key, std::string_view expected) const {
    const auto field = fields_.find(key);
    if (field == fields_.end()) return nullptr;
    if (!std::holds_alternative<Type>(field->second)) refuse_field(key, expected);
    return &std::get<Type>(field->second);
}

std::string Order::text(std::string_view key, std::size_t max_bytes) const {
    const std::string expected = fmt::format("text of at most {} bytes", max_bytes);
    const auto* value = find<std::string>(key, expected);
    if (value == nullptr) return {};
    if (value->size() > max_bytes) refuse_field(key, expected);
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = value->find_first_not_of(blanks);
    if (first == std::string::npos) return {};
    return printable(value->substr(first, value->find_last_not_of(blanks) + 1 - first));
}

std::optional<std::int64_t> Order::whole_number(std::string_view key, std::int64_t min, std::int64_t max) const {
    const std::string expected = fmt::format("a whole number from {} to {}", min, max);
    const auto* value = find<double>(key, expected);
    if (value == nullptr) return std::nullopt;
    if (*value != std::floor(*value) || *value < static_cast<double>(min) || *value > static_cast<double>(max)) {
        refuse_field(key, expected);
    }
    return static_cast<std::int64_t>(*value);
}

bool Order::flag(std::string_view key) const {
    const auto* value = find<bool>(key, "true or false");
    return value != nullptr && *value;
}

std::string Order::required_text(std::string_view key, std::size_t max_bytes) const {
    std::string value = text(key, max_bytes);
    if (value.empty()) refuse_field(key, "given");
    return value;
}

}  // namespace cwo::panel
