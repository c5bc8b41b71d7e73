#include "catalog/catalog.hpp"

#include <algorithm>
#include <array>

namespace cwo::catalog {
namespace {

constexpr auto known_forms = [] {
    using enum proxy::FormKind;
    return std::to_array<KnownForm>({
        {0x0001EED7, "Vault 111 jumpsuit", apparel, "body"},
        {0x000E517D, "Minuteman hat", apparel, "hairTop"},
        {0x000E628A, "sunglasses", apparel, "eyes"},
        {0x0007B9C6, "leather chest piece", apparel, "aboveTorso"},
        {0x0007B9C7, "leather left arm", apparel, "aboveLeftArm"},
        {0x0007B9C3, "leather right arm", apparel, "aboveRightArm"},
        {0x0007B9C4, "leather left leg", apparel, "aboveLeftLeg"},
        {0x0007B9C5, "leather right leg", apparel, "aboveRightLeg"},
        {0x00154ABF, "T-45 helmet", apparel, "hairTop"},
        {0x00154AC2, "T-45 torso", apparel, "aboveTorso"},
        {0x00154ABD, "T-45 left arm", apparel, "aboveLeftArm"},
        {0x00154ABE, "T-45 right arm", apparel, "aboveRightArm"},
        {0x00154AC0, "T-45 left leg", apparel, "aboveLeftLeg"},
        {0x00154AC1, "T-45 right leg", apparel, "aboveRightLeg"},
        {0x0023AB90, "Minutemen paint", item_mod},
        {0x001979A0, "military paint", item_mod},
        {0x0018424B, "Vault-Tec paint", item_mod},
        {0x00004822, "10mm pistol", weapon, weapon_slot},
        {0x00024F55, "pipe gun", weapon, weapon_slot},
        {0x0001DACF, "laser musket", weapon, weapon_slot},
        {0x0008E736, "baseball bat", weapon, weapon_slot},
        {0x0001EEBB, "male head", head_part},
        {0x0001F735, "male rear head", head_part},
        {0x00051631, "male mouth", head_part},
        {0x0002B891, "hazel eyes", head_part},
        {0x0001EEBC, "male hair", head_part},
        {0x000E12A4, "beard", head_part},
        {0x0019EE61, "dark brown", hair_color},
        {0x0019EE60, "jet black", hair_color},
        {0x0019EE68, "brown", hair_color},
        {0x0019EE63, "blond", hair_color},
        {0x0001FA47, "male complexion", complexion},
    });
}();

}  // namespace

FormRef base_form(std::uint32_t id) { return {FormId{id}, base_game()}; }

std::string_view item_name(const FormRef& form) {
    const KnownForm* known = known_form(form.id);
    return known != nullptr ? known->name : std::string_view();
}

bool is_armor_piece(FormId id) {
    constexpr std::array t60{0x140C3DU, 0x140C3FU, 0x140C42U, 0x140C45U, 0x140C49U, 0x140C4AU};
    const bool t51_or_raider = number(id) >= 0x140C4C && number(id) <= 0x140C57;
    const bool t45_or_x01 = number(id) >= 0x154ABD && number(id) <= 0x154AC8;
    return t51_or_raider || t45_or_x01 || std::ranges::count(t60, number(id)) > 0;
}

const KnownForm* known_form(FormId id) {
    const auto* found = std::ranges::find(known_forms, number(id), &KnownForm::id);
    return found != known_forms.end() ? found : nullptr;
}

}  // namespace cwo::catalog
