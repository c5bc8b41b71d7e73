#pragma once

#include <deque>
#include <vector>

#include "overlay/facts.hpp"

namespace cwo::overlay {

// A line as it is shown: "Sam", " (nearby):" and "Over here".
struct LoggedLine {
    Voice voice{};
    PlayerId player{};   // None for the local player's own, and for one of an earlier connection.
    std::string name{};  // Cut short where it is drawn, so that it cannot hide what follows.
    std::string_view manner{};
    std::string text{};
    Instant time{};

    // From 1 down to 0. A longer line stays longer.
    float opacity(Instant now) const;
};

// What has been said, who is muted, and who has asked the others to come.
class ChatLog {
public:
    static constexpr std::size_t max_lines = 200;
    static constexpr std::size_t max_muted = 256;  // One more unmutes the earliest.
    static constexpr std::size_t max_pings = 8;    // One more ends the earliest.
    static constexpr Duration ping_life = 30s;

    void hear(const ChatLine& line, Instant now);
    void hear_ping(PlayerId player, const Facts& facts, Instant now);
    void add_notice(std::string text, Instant now) {
        add({.voice = Voice::notice, .text = std::move(text), .time = now});
    }
    void add_own(Voice voice, std::string name, std::string_view manner, std::string text, Instant now);

    // Muting also takes the player's lines away.
    void set_muted(PlayerId player, std::string_view name, bool muted);
    bool muted(PlayerId player) const;

    // Once a frame. A mute follows the name to a newcomer, since someone who rejoins has a new ID.
    void follow(const Facts& facts, Instant now);

    const std::deque<LoggedLine>& lines() const { return lines_; }
    bool pinging(PlayerId player) const;
    PlayerId last_whisperer() const { return last_whisperer_; }

private:
    struct Muted {
        PlayerId player;
        std::string name;
        PlayerId newest;  // The highest ID that was on together with them, and so is someone else's.
    };

    struct OpenPing {
        PlayerId player;
        Instant time;
    };

    void add(LoggedLine line);
    void forget_ids();

    std::deque<LoggedLine> lines_;
    std::vector<Muted> muted_;
    std::vector<OpenPing> pings_;
    PlayerId last_whisperer_{};
    bool online_ = false;
};

// "cheers", or "cheer" when `own`. Empty for a name that is no emote's.
std::string_view emote_words(std::string_view emote, bool own);

}  // namespace cwo::overlay
