#include "model/form.hpp"

#include <fmt/core.h>

#include <charconv>

namespace cwo {

PluginName::PluginName(std::string_view name) {
    if (name.empty()) return;
    text_ = std::make_shared<const std::string>(name);
    folded_hash_ = 0xCBF29CE484222325;  // FNV-1a: places are compared for every player in every frame.
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        folded_hash_ = (folded_hash_ ^ (byte >= 'A' && byte <= 'Z' ? byte + 32U : byte)) * 0x100000001B3;
    }
}

std::optional<FormId> parse_form_id(std::string_view hex) {
    if (hex.empty() || hex.size() > 8) return std::nullopt;
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(hex.data(), hex.data() + hex.size(), value, 16);
    if (error != std::errc{} || end != hex.data() + hex.size()) return std::nullopt;
    return FormId{value};
}

std::string to_hex(FormId id) { return fmt::format("{:08X}", number(id)); }

}  // namespace cwo
