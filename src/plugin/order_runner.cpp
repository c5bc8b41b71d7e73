#include "plugin/order_runner.hpp"

#include <stdexcept>

#include "plugin/visit_wording.hpp"
#include "store/config.hpp"

namespace cwo::plugin {

void OrderRunner::answer_keys() const {
    const Config& config = session.config();
    const auto pressed = [&](const Hotkey& key) { return key.code != 0 && game.take_key_press(key.code); };
    if (pressed(config.list_key)) answer_window_key();
    if (pressed(config.check_key)) game.start_self_check();
    if (pressed(config.ping_key)) talk.ping(facts, now);
    if (pressed(config.chat_key)) {
        if (overlay::Overlay* window = display.window())
            window->open_chat();
        else
            display.tell("You can read chat but not write it, since the mod's window is off");
    }
    if (pressed(config.emote_key) && session.tick() != nullptr) {
        talk.emote(config.emote);
        // The player's own character does nothing, so they are told that it worked.
        display.tell(fmt::format("Those near you see your emote: {}", name_of(config.emote)));
    }
    if (pressed(config.toggle_key)) answer_toggle_key();
}

void OrderRunner::answer_window_key() const {
    if (overlay::Overlay* window = display.window())
        window->toggle_window();
    else if (session.tick() != nullptr || !invites.offer_or_join(game.clipboard(), now))
        display.tell(session.status_line());
}

void OrderRunner::answer_toggle_key() const {
    if (session.wants_to_be_on()) {
        session.leave();
        display.tell("You have left the server. " + session.how_to_join());
    } else {
        session.rejoin();
        display.tell("Joining...");
    }
}

void OrderRunner::operator()(const overlay::Join& order) const {
    try {
        wire::ServerAddress server = wire::parse_address(order.address);
        if (!order.password.empty()) server.password = order.password;
        session.join(std::move(server));
    } catch (const std::invalid_argument& fault) {
        display.tell(fault.what());
    }
}

void OrderRunner::operator()(const overlay::Leave& /*order*/) const {
    if (session.findings().invite) {
        (*this)(overlay::StopHosting{});
        return;
    }
    session.leave();
    display.tell("You have left the server");
}

void OrderRunner::operator()(const overlay::StartHosting& /*order*/) const {
    session.join(HostForFriends{});
    invites.copy_own();
}

void OrderRunner::operator()(const overlay::StopHosting& /*order*/) const {
    session.stop_hosting();
    display.tell("You have stopped hosting");
}

void OrderRunner::operator()(const overlay::GoTo& order) const {
    const RemotePlayer* other = session.find_player(order.player);
    const bool server_allows = other != nullptr && session.tick()->snapshot().link.visits;
    if (const auto refusal = game::go_to(game.travel(), server_allows, other))
        display.tell(in_words(*refusal));
    else
        display.tell(fmt::format("Going to {}...", display_name(*other)));
}

void OrderRunner::operator()(const overlay::GoBack& /*order*/) const {
    if (const auto refusal = game::go_back(game.travel())) display.tell(in_words(*refusal));
}

void OrderRunner::operator()(const overlay::ChangeSetting& order) const {
    try {
        session.choose(game, {order.key, order.value});
    } catch (const store::ConfigError& error) {
        display.tell(error.what());
    }
}

}  // namespace cwo::plugin
