#pragma once

#include <utility>
#include <vector>

#include "plugin/session.hpp"

namespace cwo::plugin {

// Chat, emotes and the "come here" ping, in both directions.
class Talk {
public:
    // Between the player's own pings. Of another's pings and emote lines, at most two in that time are shown.
    static constexpr Duration pause = 3s;

    Talk(Session& session, Display& display) : session_(session), display_(display) {}

    // Shows what came in the session's last frame.
    void listen(const overlay::Facts& facts, Instant now);

    void say(const overlay::Say& words, Instant now);
    void emote(proxy::Gesture gesture);
    void ping(const overlay::Facts& facts, Instant now);

private:
    struct Cooldown {
        PlayerId player;
        bool from_pings;  // Otherwise from emotes.
        Instant until;
    };

    // False while the last one still runs.
    bool start_cooldown(PlayerId player, bool ping, Instant now);
    std::string sender_of(const Event& event) const;
    void hear_ping(const Event& event, const overlay::Facts& facts, Instant now);

    Session& session_;
    Display& display_;
    std::vector<Cooldown> cooldowns_;  // At most two for each player.
};

}  // namespace cwo::plugin
