#include "overlay/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "model/text.hpp"
#include "overlay/players.hpp"
#include "wire/address.hpp"
#include "wire/pasted.hpp"

namespace cwo::overlay {
namespace {

using Kind = Row::Kind;

Row button(std::string id, std::string label, Action action, std::string detail = {}) {
    return {Kind::button, std::move(id), std::move(label), std::move(detail), {}, std::move(action)};
}

Row toggle(const std::string& key, bool on, std::string label, std::string detail = {}) {
    return {.kind = Kind::toggle,
            .id = key,
            .label = std::move(label),
            .detail = std::move(detail),
            .action = Order{ChangeSetting{key, !on}},
            .on = on};
}

Row text_box(std::string id, std::string label, Field field, std::string while_empty) {
    return {Kind::field, std::move(id), std::move(label), {}, std::move(while_empty), field};
}

// Whatever ends the player's own server is asked about first, if others are on it.
Row ending_the_server(Row row, const Facts& facts) {
    if (facts.hosting.phase != HostPhase::off && !facts.players.empty())
        row.question = "This stops your server for everyone. Press again to do so.";
    return row;
}

std::string without_secrets(std::string_view address) {
    try {
        return wire::host_and_port(wire::parse_address(address));
    } catch (const std::invalid_argument&) {
        return "A damaged address";
    }
}

void offer_clipboard(Page& page, const Facts& facts) {
    if (!wire::find_invite(wire::plain_characters(facts.clipboard))) return;
    try {
        const wire::ServerAddress invite = wire::parse_address(facts.clipboard);
        const std::string where = wire::host_and_port(invite);
        const Connection connection = facts.session.connection;
        const bool there = (connection == Connection::online || connection == Connection::connecting) &&
                           where == without_secrets(facts.session.address);
        if (there || (facts.hosting.phase != HostPhase::off && where == facts.hosting.address)) return;
        const Join join{wire::invite_with_password(invite, *invite.key, invite.password)};
        page.rows.push_back(ending_the_server(
            button("invite", "Join " + where, Order{join}, "From the invite that you copied."), facts));
    } catch (const std::invalid_argument&) {
        page.add_text(Kind::warning, "The invite that you copied is cut short or damaged. Copy the whole line again.");
    }
}

void describe_session(Page& page, const Facts& facts) {
    const Session& session = facts.session;
    const Order leave = Leave{};
    switch (session.connection) {
        case Connection::offline:
            page.add_text(Kind::warning, session.problem);
            break;
        case Connection::connecting:
            page.add_text(Kind::note,
                          session.server.empty() ? "Joining..." : fmt::format("Joining {}...", session.server));
            page.add_text(Kind::warning, session.problem);
            break;
        case Connection::needs_password:
            page.add_text(
                Kind::note,
                fmt::format("{} asks for a password. Its host can send you an invite that holds it.", session.server));
            page.add_text(Kind::warning, session.problem);
            page.rows.push_back(text_box("password", "Password", Field::password, "Type it and press Enter"));
            break;
        case Connection::failed:
            page.add_text(Kind::warning, session.problem);
            break;
        case Connection::online:
            page.add_text(Kind::note, fmt::format("You are on {}.", session.server));
            break;
    }
    offer_clipboard(page, facts);
    if (session.connection == Connection::failed && !session.address.empty())
        page.rows.push_back(button("retry", "Try again", Order{Join{session.address}}));
    else if (session.connection == Connection::online)
        page.rows.push_back(ending_the_server(button("leave", "Leave", leave), facts));
    else if (session.connection == Connection::connecting || session.connection == Connection::needs_password)
        page.rows.push_back(ending_the_server(button("leave", "Stop joining", leave), facts));
}

void list_servers(Page& page, const std::string& list, const std::vector<KnownServer>& servers, const Facts& facts) {
    for (const KnownServer& server : servers) {
        const std::string where = without_secrets(server.address);
        Row row = button(list + where, server.name.empty() ? where : server.name, Order{Join{server.address}});
        row.value = server.detail.empty() && row.label != where ? where : server.detail;
        if (std::ranges::count(page.rows, row.id, &Row::id) == 0)
            page.rows.push_back(ending_the_server(std::move(row), facts));
    }
}

Row player_row(const Facts& facts, const ChatLog& log, const Player& player) {
    Row row{.kind = Kind::player,
            .id = player_row_id(player.id),
            .label = shown_name(player.name, player.id),
            .detail = player.place,
            .value = "Elsewhere",
            .action = ShowPlayer{player.id},
            .state = std::string(log.muted(player.id) && !player.dead ? "Muted" : state_words(player)),
            .link = player.link};
    if (const auto bearing = bearing_of(facts, player))
        row.value = fmt::format("{} {}", distance_words(bearing->metres), compass_point(bearing->heading));
    return row;
}

std::string key_help(const KeyNames& keys) {
    std::string help;
    const auto add = [&](const std::string& key, std::string_view does) {
        if (!key.empty()) help += fmt::format("{}{} {}.", help.empty() ? "" : " ", key, does);
    };
    add(keys.chat, "opens the chat");
    add(keys.ping, "asks everyone to come");
    add(keys.emote, "shows your emote");
    return help;
}

}  // namespace

std::string player_row_id(PlayerId player) { return fmt::format("player {}", number(player)); }

Page join_page(const Facts& facts) {
    Page page;
    describe_session(page, facts);
    // Otherwise a second press of Enter on an invite would call the joining off.
    const Connection connection = facts.session.connection;
    if (connection == Connection::connecting && std::ranges::count(page.rows, "invite", &Row::id) == 0)
        page.first_focus = "address";
    if (page.rows.empty())
        page.add_text(Kind::note, "Copy a friend's invite and it appears here. To invite them instead, press Tab.");
    page.rows.push_back(ending_the_server(
        text_box("address", "Address", Field::address, "Paste an invite, or type an address"), facts));
    if (!facts.recent_servers.empty()) page.add_text(Kind::heading, "RECENT");
    list_servers(page, "recent ", facts.recent_servers, facts);
    page.add_text(Kind::heading, "ON YOUR NETWORK");
    list_servers(page, "local ", facts.local_servers, facts);
    if (facts.local_servers.empty()) page.add_text(Kind::note, "No server has been found yet.");
    return page;
}

Page host_page(const Facts& facts) {
    Page page;
    const Hosting& hosting = facts.hosting;
    if (hosting.phase == HostPhase::off) {
        page.add_text(Kind::warning, hosting.advice);
        page.rows.push_back(
            button("start", "Start hosting", Order{StartHosting{}},
                   fmt::format(
                       "Starts a server with a random password, {}and copies an invite for you to send.",
                       facts.host_options.ask_router ? "asks your router to let friends in from the internet, " : "")));
        page.add_text(Kind::heading, "OPTIONS");
        page.rows.push_back(text_box("server_name", "Server name", Field::server_name, "What friends see"));
        page.rows.push_back(
            toggle("ask_router", facts.host_options.ask_router, "Ask my router",
                   "It opens one port while you host. Friends in your home or on your VPN do not need this."));
        if (facts.host_options.password_is_random) {
            page.rows.push_back(button("renew", "Make a new password", Order{RenewPassword{}},
                                       "For when an invite has reached the wrong person."));
            page.rows.back().question = "Every friend will need a new invite. Press again to do so.";
        }
        return page;
    }
    const bool running = hosting.phase == HostPhase::running;
    if (!running) page.add_text(Kind::note, "Starting your server...");
    if (running && hosting.copied)
        page.add_text(Kind::note, "The invite is copied. Paste it into a message to a friend.");
    page.rows.push_back(button("copy", hosting.copied ? "Copy the invite again" : "Copy the invite",
                               running ? Action{Order{CopyInvite{}}} : Action{},
                               "It holds the password, so give it only to those whom you want to meet."));
    page.rows.back().value = hosting.address;
    if (!hosting.who.empty()) page.add_text(Kind::heading, "WHO CAN USE IT");
    page.add_text(Kind::note, hosting.who);
    page.add_text(Kind::warning, hosting.advice);
    page.add_text(Kind::heading, "YOUR SERVER");
    page.rows.push_back(ending_the_server(
        button("stop", "Stop hosting", Order{StopHosting{}}, "To kick or ban someone, choose them under Players."),
        facts));
    return page;
}

Page players_page(const Facts& facts, const ChatLog& log) {
    Page page;
    const bool online = facts.session.connection == Connection::online;
    if (facts.can_go_back)
        page.rows.push_back(
            button("back", "Go back", Order{GoBack{}}, "To where you were before you went to a friend."));
    if (!online || facts.players.empty()) {
        page.add_text(Kind::note, online ? "Nobody else is on yet." : "Join or host a server to see who is on.");
        return page;
    }
    page.rows.push_back(button("ping", "Ask everyone to come here", Order{Ping{}}));
    page.rows.back().value = facts.keys.ping;
    const std::size_t count = facts.players.size();
    page.add_text(Kind::heading, count == 1 ? "1 OTHER PLAYER" : fmt::format("{} OTHER PLAYERS", count));

    // By name, since an order by distance would shuffle under the player's hand.
    std::vector<std::pair<std::string, const Player*>> sorted;
    sorted.reserve(count);
    for (const Player& player : facts.players) sorted.emplace_back(lower_case(player.name), &player);
    std::ranges::sort(sorted);
    for (const auto& [name, player] : sorted) page.rows.push_back(player_row(facts, log, *player));
    page.first_focus = player_row_id(sorted.front().second->id);
    return page;
}

Page player_page(const Facts& facts, const ChatLog& log, const Player& player) {
    Page page;
    page.rows.push_back(player_row(facts, log, player));
    page.rows.back().id.clear();
    page.add_text(Kind::heading, "WHAT TO DO");
    const Action go = player.go_to_refusal.empty() ? Action{Order{GoTo{player.id}}} : Action{};
    page.rows.push_back(button("go", "Go to them", go, player.go_to_refusal));
    page.rows.push_back(button("whisper", "Whisper", WhisperTo{player.id}));
    page.rows.push_back(button("mute", log.muted(player.id) ? "Unmute" : "Mute", ToggleMute{player.id}));
    if (facts.hosting.phase == HostPhase::running) {
        page.rows.push_back(button("kick", "Kick", Order{Kick{player.id}}, "They can come back."));
        page.rows.push_back(button("ban", "Ban", Order{Kick{player.id, true}}, "They cannot come back."));
        page.rows.back().question = "Press again to ban them from your server.";
    }
    page.rows.push_back(button("list", "Back to the list", ShowPlayer{}));
    return page;
}

Page settings_page(const Facts& facts) {
    Page page;
    const Settings& settings = facts.settings;
    page.rows.push_back(text_box("name", "Your name", Field::name, "Your character's name"));
    page.rows.push_back(toggle("allow_visits", settings.allow_visits, "Let others come to me"));
    page.rows.push_back(toggle("join_on_start", settings.join_on_start, "Rejoin when the game starts"));
    page.rows.push_back(toggle("shared_time", settings.shared_time, "Follow the server's time of day"));
    page.rows.push_back(toggle("shared_weather", settings.shared_weather, "Follow the server's weather"));
    page.add_text(Kind::heading, "ON THE SCREEN");
    page.rows.push_back(toggle("name_tags", settings.name_tags, "Name tags"));
    page.rows.push_back(toggle("compass", settings.compass, "Compass"));
    page.rows.push_back(toggle("show_chat", settings.show_chat, "New chat lines"));
    page.rows.push_back({Kind::text_size, "text_size", "Text size", {}, fmt::format("{}%", settings.text_size)});
    if (const std::string help = key_help(facts.keys); !help.empty()) {
        page.add_text(Kind::heading, "KEYS");
        page.add_text(Kind::note, help);
    }
    page.add_text(Kind::heading, "IF SOMETHING IS WRONG");
    const std::string& result = facts.self_check_result;
    page.rows.push_back(button("check", "Run the self-check", Order{RunSelfCheck{}},
                               result.empty() ? "Tests the mod on a copy of you, and writes a report." : result));
    if (facts.features_off.empty()) page.add_text(Kind::note, "Every feature is on.");
    // These take the focus so that the keyboard can scroll to them.
    for (const FeatureOff& feature : facts.features_off)
        page.rows.push_back(button("off " + feature.name, "Off: " + feature.name, {}, feature.why));
    return page;
}

std::string status_words(const Facts& facts) {
    const Session& session = facts.session;
    if (session.connection == Connection::connecting) return "Joining...";
    if (session.connection != Connection::online) return "Offline";
    std::string words = facts.hosting.phase == HostPhase::running ? "Hosting" : "Online";
    if (session.ping) words += fmt::format(", {} ms", *session.ping / 1ms);
    return fmt::format("{}: {}", words, session.server);
}

}  // namespace cwo::overlay
