#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/ids.hpp"

namespace cwo {

// A plugin's file name, equal in any letter case. Copying one never allocates.
class PluginName {
public:
    PluginName() = default;
    explicit PluginName(std::string_view name);

    std::string_view text() const { return text_ ? std::string_view(*text_) : std::string_view(); }
    bool known() const { return text_ != nullptr; }
    bool operator==(const PluginName& other) const { return folded_hash_ == other.folded_hash_; }

private:
    std::shared_ptr<const std::string> text_;
    std::uint64_t folded_hash_ = 0;
};

// Fallout4.esm.
const PluginName& base_game();

constexpr bool is_light(FormId id) { return number(id) >> 24U == 0xFE; }

// The part of an ID that is the same in every load order.
constexpr std::uint32_t local_id(FormId id) { return number(id) & (is_light(id) ? 0xFFFU : 0xFFFFFFU); }

// A form as its sender's game knows it.
struct FormRef {
    FormId id{};
    PluginName plugin;  // Unknown for run-time forms, and where a JSON client has not named it.

    explicit operator bool() const { return id != FormId{}; }
    bool operator==(const FormRef&) const = default;
};

// By plugin name and local ID when both have a name, else by raw ID.
inline bool same_form(const FormRef& a, const FormRef& b) {
    if (a.plugin.known() && b.plugin.known()) return a.plugin == b.plugin && local_id(a.id) == local_id(b.id);
    return a.id == b.id;
}

// One to eight hex digits in either case, with no prefix.
std::optional<FormId> parse_form_id(std::string_view hex);

// Eight upper-case hex digits.
std::string to_hex(FormId id);

}  // namespace cwo
