#pragma once

#include <string>
#include <vector>

#include "model/local_player.hpp"

namespace cwo::game {

// The cells where a player is alone: neither reported nor shown anyone.
class SoloCells {
public:
    // The opening of the game: COVault109, and Vault111Cryo by name and by form ID.
    SoloCells();

    // Each entry is an editor ID or a form ID; one that could be either is tried as both.
    explicit SoloCells(const std::vector<std::string>& entries);

    bool contains(const LocalPlayer& player) const;

private:
    std::vector<std::string> editor_ids_;
    std::vector<FormId> form_ids_;
};

}  // namespace cwo::game
