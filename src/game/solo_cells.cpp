#include "game/solo_cells.hpp"

#include <algorithm>

#include "model/text.hpp"

namespace cwo::game {

SoloCells::SoloCells() : SoloCells({"COVault109", "Vault111Cryo", "000016D8"}) {}

SoloCells::SoloCells(const std::vector<std::string>& entries) {
    for (const std::string& entry : entries) {
        if (!entry.empty()) editor_ids_.push_back(entry);
        const bool prefixed = entry.starts_with("0x") || entry.starts_with("0X");
        if (const auto id = parse_form_id(std::string_view(entry).substr(prefixed ? 2 : 0))) form_ids_.push_back(*id);
    }
}

bool SoloCells::contains(const LocalPlayer& player) const {
    return std::ranges::count(form_ids_, player.place.cell.id) > 0 ||
           std::ranges::any_of(editor_ids_,
                               [&](const std::string& id) { return equal_ignoring_case(id, player.cell_editor_id); });
}

}  // namespace cwo::game
