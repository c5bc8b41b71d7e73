#pragma once

#include <fmt/core.h>

#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "model/text.hpp"
#include "wire/json.hpp"

namespace cwo::panel {

// Builds one JSON object. Boost.JSON would write 1.5 as 1.5E0, which is hard on people who read the API.
class JsonObject {
public:
    JsonObject& add(std::string_view key, std::string_view text) {
        wire::append_json_string(start(key), printable(text));
        return *this;
    }

    template <typename Number>
        requires std::is_arithmetic_v<Number>
    JsonObject& add(std::string_view key, Number value) {
        fmt::format_to(std::back_inserter(start(key)), "{}", value);
        return *this;
    }

    JsonObject& add(std::string_view key, const JsonObject& object) {
        start(key) += object.text();
        return *this;
    }

    // Null when there is no value.
    template <typename Value>
    JsonObject& add(std::string_view key, const std::optional<Value>& value) {
        if (value) return add(key, *value);
        start(key) += "null";
        return *this;
    }

    // An array of the JsonObject that `describe` makes of each item.
    template <typename Items, typename Describe>
    JsonObject& add_each(std::string_view key, Items&& items, Describe describe) {
        start(key) += '[';
        for (const auto& item : std::forward<Items>(items)) {
            if (fields_.back() != '[') fields_ += ',';
            fields_ += describe(item).text();
        }
        fields_ += ']';
        return *this;
    }

    std::string text() const { return '{' + fields_ + '}'; }

private:
    std::string& start(std::string_view key) {
        fmt::format_to(std::back_inserter(fields_), "{}\"{}\":", fields_.empty() ? "" : ",", key);
        return fields_;
    }

    std::string fields_;
};

}  // namespace cwo::panel
