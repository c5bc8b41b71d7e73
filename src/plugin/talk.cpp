#include "plugin/talk.hpp"

#include <algorithm>

#include "game/gesture_event.hpp"
#include "wire/event_data.hpp"

namespace cwo::plugin {
namespace {

constexpr std::string_view ping_channel = "ping";
constexpr std::string_view not_connected = "You are not on a server";

overlay::Voice voice_of(Audience audience) {
    if (audience == Audience::player) return overlay::Voice::whisper;
    return audience == Audience::nearby ? overlay::Voice::nearby : overlay::Voice::all;
}

}  // namespace

void Talk::listen(const overlay::Facts& facts, Instant now) {
    const game::Tick* tick = session_.tick();
    if (tick == nullptr) return;
    for (const Event& event : tick->events()) {
        const auto gesture = game::gesture_of(event);
        if (auto text = wire::chat_text(event))
            display_.hear({voice_of(event.audience), event.player, sender_of(event), std::move(*text)});
        else if (gesture && gesture != proxy::Gesture::reload && start_cooldown(event.player, false, now))
            display_.hear({overlay::Voice::emote, event.player, sender_of(event), std::string(name_of(*gesture))});
        else if (event.channel == ping_channel && start_cooldown(event.player, true, now))
            hear_ping(event, facts, now);
    }
}

void Talk::hear_ping(const Event& event, const overlay::Facts& facts, Instant now) {
    overlay::Overlay* overlay = display_.overlay();
    if (overlay == nullptr) {
        display_.hear({.player = event.player, .text = sender_of(event) + " asks you to come"});
        return;
    }
    log::debug("Heard: {} asks you to come", sender_of(event));
    overlay->hear_ping(event.player, facts, now);
}

bool Talk::start_cooldown(PlayerId player, bool ping, Instant now) {
    std::erase_if(cooldowns_, [&](const Cooldown& cooldown) { return cooldown.until <= now; });
    if (std::ranges::any_of(cooldowns_, [&](const Cooldown& cooldown) {
            return cooldown.player == player && cooldown.from_pings == ping;
        }))
        return false;
    // Two honest pings may arrive closer together than they left.
    cooldowns_.push_back({player, ping, now + (player == PlayerId{} ? pause : pause / 2)});
    return true;
}

std::string Talk::sender_of(const Event& event) const {
    const RemotePlayer* player = event.name.empty() ? session_.find_player(event.player) : nullptr;
    return player != nullptr ? display_name(*player) : display_name(event.player, event.name);
}

void Talk::say(const overlay::Say& words, Instant now) {
    if (!session_.send(wire::chat_event(words.text, words.audience, words.recipient), now))
        display_.tell("That was not sent, because you are not connected");
}

void Talk::emote(proxy::Gesture gesture) {
    if (game::Tick* tick = session_.tick())
        tick->perform(gesture);
    else
        display_.tell(not_connected);
}

void Talk::ping(const overlay::Facts& facts, Instant now) {
    if (!start_cooldown(PlayerId{}, true, now)) return;
    if (!session_.send({.channel = std::string(ping_channel)}, now))
        display_.tell(not_connected);
    else if (overlay::Overlay* overlay = display_.overlay())
        overlay->hear_ping(PlayerId{}, facts, now);
    else
        display_.tell("You have asked the others to come");
}

}  // namespace cwo::plugin
