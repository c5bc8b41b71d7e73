#pragma once

#include "client/snapshot.hpp"
#include "fallout4/game.hpp"
#include "game/solo_cells.hpp"

namespace cwo::plugin {

// The game's player, with what only the plugin knows: whether they take visits, their connection, and mods' data.
class ReportedPlayer final : public proxy::PlayerSource {
public:
    static constexpr Duration weak_ping = 250ms;
    static constexpr double weak_loss = 0.1;
    static constexpr Duration settling_time = 5s;  // A connection must stay better or worse for this long to count.

    ReportedPlayer(fallout4::Game& game, game::SoloCells solo_cells)
        : game_(game), solo_cells_(std::move(solo_cells)) {}

    // Before each frame. `extra` is null while no mod has set any.
    void update(Instant now, bool allow_visits, const client::LinkStatus& link, Shared<Extra> extra);

    const LocalPlayer* read_player(Instant now) override;
    std::optional<proxy::Gesture> take_gesture() override { return game_.player().take_gesture(); }

private:
    bool in_private_story(Instant now);

    fallout4::Game& game_;
    game::SoloCells solo_cells_;
    LocalPlayer player_;
    bool allow_visits_ = true;
    bool weak_ = false;
    Instant weak_changes_at_ = never;
    bool in_private_story_ = false;
    Instant next_story_check_{};
    Shared<Extra> extra_;
};

}  // namespace cwo::plugin
