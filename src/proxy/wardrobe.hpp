#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "proxy/world.hpp"

namespace cwo::proxy {

// Finds this game's counterparts of another player's gear and looks.
class Wardrobe {
public:
    static constexpr std::size_t max_missing_plugins = 64;

    // The Vault 111 jumpsuit, worn in place of clothes that this game cannot show.
    static constexpr FormId stand_in_clothes{0x0001EED7};

    explicit Wardrobe(World& world) : world_(world) {}

    // Each item once, in the order in which to put them on. `armor` may be null.
    std::vector<Item> outfit(const Equipment& equipment, const PowerArmor* armor);

    // Without the parts that this game lacks.
    Appearance looks(const Appearance& appearance);

    // Logs the form's plugin, once, if this game lacks it.
    void check_plugin(const FormRef& form);

private:
    std::optional<FormId> resolve(const FormRef& form, FormKind kind);
    void resolve_part(std::optional<FormRef>& part, FormKind kind);

    World& world_;
    std::vector<PluginName> missing_;
};

}  // namespace cwo::proxy
