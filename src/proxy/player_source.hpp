#pragma once

#include "model/local_player.hpp"
#include "model/time.hpp"

namespace cwo::proxy {

// The half of a game that reports its own player. Called on the game thread only.
class PlayerSource {
public:
    virtual ~PlayerSource() = default;

    // Null while there is no player in a cell: the main menu, a loading screen. Valid until the next call.
    virtual const LocalPlayer* read_player(Instant now) = 0;
};

}  // namespace cwo::proxy
