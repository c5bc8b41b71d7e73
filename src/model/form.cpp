#include "model/form.hpp"

#include <fmt/core.h>

#include "model/text.hpp"

namespace cwo {

PluginName::PluginName(std::string_view name) {
    if (name.empty()) return;
    text_ = std::make_shared<const std::string>(name);
    folded_hash_ = 0xCBF29CE484222325;  // FNV-1a: places are compared for every player in every frame.
    for (const char letter : lower_case(name))
        folded_hash_ = (folded_hash_ ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
}

const PluginName& base_game() {
    static const PluginName name("Fallout4.esm");
    return name;
}

std::optional<FormId> parse_form_id(std::string_view hex) {
    const auto value = hex.size() <= 8 ? parse_number<std::uint32_t>(hex, 16) : std::nullopt;
    if (!value) return std::nullopt;
    return FormId{*value};
}

std::string to_hex(FormId id) { return fmt::format("{:08X}", number(id)); }

}  // namespace cwo
