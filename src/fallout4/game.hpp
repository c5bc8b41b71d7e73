#pragma once

#include <string_view>

#include "proxy/player_source.hpp"
#include "proxy/sky_control.hpp"
#include "proxy/world.hpp"

namespace cwo::fallout4 {

// The running game, as the plugin sees it. For use in a frame only.
class Game {
public:
    virtual ~Game() = default;

    virtual proxy::PlayerSource& player() = 0;
    virtual proxy::World& world() = 0;
    virtual proxy::SkyControl& sky() = 0;

    // Reported in place of the character's name, unless empty.
    virtual void use_name(std::string_view name) = 0;
    virtual void show_message(std::string_view text) = 0;

    // By its Windows virtual-key code: whether it was pressed since the last call.
    virtual bool take_key_press(unsigned key) = 0;
};

}  // namespace cwo::fallout4
