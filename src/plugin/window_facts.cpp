#include "plugin/window_facts.hpp"

namespace cwo::plugin {
namespace {

std::string_view key_name(const Hotkey& key) { return key.code != 0 ? std::string_view(key.name) : ""; }

}  // namespace

void write_settings(overlay::Facts& facts, const Config& config) {
    facts.settings = config;
    facts.host_options.server_name = config.button_hosting.name;
    facts.host_options.ask_router = config.button_hosting.forward;
    facts.host_options.password_is_random = !config.sets_hosting_password();
    facts.keys.window = key_name(config.list_key);
    facts.keys.window_code = config.list_key.code;
    facts.keys.chat = key_name(config.chat_key);
    facts.keys.ping = key_name(config.ping_key);
    facts.keys.emote = key_name(config.emote_key);
}

void write_hosting(overlay::Hosting& hosting, const Session& session, bool invite_is_copied) {
    if (const std::optional<OwnInvite>& invite = session.findings().invite)
        hosting = {overlay::HostPhase::running, invite->address, invite->who, invite->advice, invite_is_copied};
    else if (!session.plans_to_host())
        hosting = {};
    else if (session.wants_to_be_on())
        hosting = {.phase = overlay::HostPhase::starting};
    else
        hosting = {.advice = session.status().problem};
}

void write_servers(overlay::Facts& facts, const Findings& findings) {
    facts.recent_servers.clear();
    for (const RecentServer& server : findings.recent)
        facts.recent_servers.push_back({server.name, address_text(server.address)});
    facts.local_servers.clear();
    // The key that a server claims there is left out, since an invite's key would override the one that we remember.
    for (const auto& [address, info] : findings.nearby)
        if (!findings.invite || info.key != findings.invite->key)
            facts.local_servers.push_back({info.name, wire::host_and_port(address),
                                           fmt::format("{} of {} players{}", info.players, info.max_players,
                                                       info.passworded ? ", password" : "")});
}

void write_game_state(overlay::Facts& facts, fallout4::Game& game) {
    proxy::Clipboard* clipboard = game.clipboard();
    // Another program may hold it for a moment, and an invite must not vanish under the player's hand.
    if (auto text = clipboard != nullptr ? clipboard->read() : std::nullopt) facts.clipboard = std::move(*text);
    const proxy::Travel* travel = game.travel();
    facts.can_go_back = travel != nullptr && travel->can_go_back();
    facts.self_check_result = game.self_check_status();
    facts.features_off.clear();
    for (const fallout4::FeatureInfo& info : fallout4::features)
        if (std::string why = game.why_off(info.feature); !why.empty())
            facts.features_off.push_back({std::string(info.purpose), std::move(why)});
}

}  // namespace cwo::plugin
