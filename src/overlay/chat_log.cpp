#include "overlay/chat_log.hpp"

#include <algorithm>
#include <utility>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "overlay/players.hpp"
#include "proxy/gesture.hpp"

namespace cwo::overlay {
namespace {

constexpr Duration repeat_silence = 5s;

}  // namespace

std::string_view emote_words(std::string_view emote, bool own) {
    constexpr auto words = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"", ""},
        {"point", "points"},
        {"cheer", "cheers"},
        {"clap", "claps"},
        {"salute", "salutes"},
        {"shrug", "shrugs"},
        {"nod", "nods"},
        {"shake your head", "shakes their head"},
    });
    static_assert(words.size() == proxy::gesture_names.size());
    const auto& [mine, theirs] =
        words.at(static_cast<std::size_t>(proxy::emote_named(emote).value_or(proxy::Gesture::reload)));
    return own ? mine : theirs;
}

float LoggedLine::opacity(Instant now) const {
    constexpr double fade_seconds = 2;
    const double life = 12 + static_cast<double>(text.size()) / 25;
    return static_cast<float>(std::clamp((life - to_seconds(now - time)) / fade_seconds, 0.0, 1.0));
}

void ChatLog::hear(const ChatLine& line, Instant now) {
    if (muted(line.player)) return;
    LoggedLine logged{.voice = line.voice,
                      .player = line.player,
                      .name = shown_name(line.name, line.player),
                      .text = printable(clipped_utf8(line.text, 2 * limits::chat_bytes)),
                      .time = now};
    switch (line.voice) {
        case Voice::all:
            logged.manner = ":";
            break;
        case Voice::nearby:
            logged.manner = " (nearby):";
            break;
        case Voice::whisper:
            logged.manner = " whispers:";
            last_whisperer_ = line.player;
            break;
        case Voice::emote:
            logged.text = emote_words(line.text, false);
            break;
        case Voice::server:
            logged.name = "Server";
            logged.manner = ":";
            break;
        case Voice::notice:
            logged.name.clear();
            break;
    }
    // Emotes may come twenty a second, and would push the talk out of the history.
    const auto crowds_out = [&](const LoggedLine& earlier) {
        return earlier.voice == Voice::emote && earlier.player == line.player && now - earlier.time < repeat_silence;
    };
    if (logged.text.empty() || (line.voice == Voice::emote && std::ranges::any_of(lines_, crowds_out))) return;
    add(std::move(logged));
}

void ChatLog::hear_ping(PlayerId player, const Facts& facts, Instant now) {
    if (player == PlayerId{}) {
        add_own(Voice::emote, "You", "", "ask everyone to come here", now);
        return;
    }
    const Player* caller = find_player(facts, player);
    if (!caller || muted(player)) return;
    const auto earlier = std::ranges::find(pings_, player, &OpenPing::player);
    if (earlier != pings_.end()) {
        if (now - earlier->time < repeat_silence) return;
        pings_.erase(earlier);
    }
    if (pings_.size() == max_pings) pings_.erase(pings_.begin());
    pings_.push_back({player, now});

    std::string text = "asks you to come";
    if (!caller->place.empty()) text += " to " + printable(trimmed(caller->place));
    if (const auto bearing = bearing_of(facts, *caller))
        text += " (" + distance_words(bearing->metres) + " " + std::string(compass_point(bearing->heading)) + ")";
    add({Voice::emote, player, shown_name(caller->name, player), "", std::move(text), now});
}

void ChatLog::add_own(Voice voice, std::string name, std::string_view manner, std::string text, Instant now) {
    add({.voice = voice, .name = std::move(name), .manner = manner, .text = std::move(text), .time = now});
}

void ChatLog::add(LoggedLine line) {
    if (lines_.size() == max_lines) lines_.pop_front();
    lines_.push_back(std::move(line));
}

void ChatLog::set_muted(PlayerId player, std::string_view name, bool muted) {
    const auto theirs = [&](const auto& entry) { return entry.player == player; };
    std::erase_if(muted_, theirs);
    if (!muted) return;
    if (muted_.size() == max_muted) muted_.erase(muted_.begin());
    muted_.push_back({player, std::string(name), player});
    std::erase_if(lines_, theirs);
    std::erase_if(pings_, theirs);
}

bool ChatLog::muted(PlayerId player) const {
    return player != PlayerId{} && std::ranges::count(muted_, player, &Muted::player) > 0;
}

bool ChatLog::pinging(PlayerId player) const { return std::ranges::count(pings_, player, &OpenPing::player) > 0; }

void ChatLog::follow(const Facts& facts, Instant now) {
    const bool online = facts.session.connection == Connection::online;
    if (std::exchange(online_, online) && !online) forget_ids();
    if (!online) return;
    std::erase_if(pings_, [&](const OpenPing& ping) { return now - ping.time >= ping_life; });
    for (Muted& entry : muted_) {
        if (const Player* player = find_player(facts, entry.player)) {
            entry.name = player->name;
            entry.newest = std::max(entry.newest, facts.players.back().id);
            continue;
        }
        const auto back = std::ranges::find_if(facts.players, [&](const Player& player) {
            return player.id > entry.newest && !entry.name.empty() && player.name == entry.name && !muted(player.id);
        });
        if (back != facts.players.end()) entry.player = back->id;
    }
}

// The next server, or this one after a restart, gives the same IDs to other people.
void ChatLog::forget_ids() {
    for (Muted& entry : muted_) entry.player = entry.newest = {};
    for (LoggedLine& line : lines_) line.player = {};
    pings_.clear();
    last_whisperer_ = {};
}

}  // namespace cwo::overlay
