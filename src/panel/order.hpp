#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace cwo::panel {

// The body of a POST: one flat JSON object. Whatever is wrong with it throws a Refusal that names the field.
class Order {
public:
    // A field that is not `known` is refused, lest a misspelt expiry ban someone for ever. Null is the same as absent.
    Order(std::string_view body, std::initializer_list<std::string_view> known);

    // Without the blanks around it. These three are empty or false when the field is absent.
    std::string text(std::string_view key, std::size_t max_bytes) const;
    std::optional<std::int64_t> whole_number(std::string_view key, std::int64_t min, std::int64_t max) const;
    bool flag(std::string_view key) const;

    std::string required_text(std::string_view key, std::size_t max_bytes) const;

private:
    using Value = std::variant<std::monostate, bool, double, std::string>;

    template <typename Type>
    const Type* find(std::string_view key, std::string_view expected) const;

    std::map<std::string, Value, std::less<>> fields_;
};

}  // namespace cwo::panel
