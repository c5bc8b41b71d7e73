#include <cmath>

#include "panel/api.hpp"
#include "wire/keys.hpp"

namespace cwo::panel::api {
namespace {

double rounded(double value, double steps_per_unit) { return std::round(value * steps_per_unit) / steps_per_unit; }

std::string form_text(const FormRef& form) { return form ? to_hex(form.id) : std::string(); }

// The same for any two places whose positions can be compared, whatever the load orders.
std::string space_key(const Place& place) {
    const FormRef& form = place.outdoors() ? place.worldspace : place.cell;
    const bool from_a_mod = form.plugin.known() && number(form.id) != local_id(form.id);
    std::string plugin(from_a_mod ? form.plugin.text() : "");
    for (char& letter : plugin) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    const std::string id = from_a_mod ? plugin + ':' + to_hex(FormId{local_id(form.id)}) : to_hex(form.id);
    return (place.outdoors() ? "world:" : "cell:") + id;
}

std::string_view activity(const Stance& stance) {
    if (stance.jumping) return "jumping";
    if (stance.sneaking) return "sneaking";
    if (stance.sprinting) return "sprinting";
    return stance.moving ? "moving" : "standing";
}

void add_position(JsonObject& out, const Transform& state) {
    out.add("space", space_key(state.place))
        .add("x", rounded(state.pose.position.x, 100))
        .add("y", rounded(state.pose.position.y, 100))
        .add("z", rounded(state.pose.position.z, 100))
        .add("angleZ", rounded(state.pose.heading, 1000));
}

void add_state(JsonObject& out, const Transform& state, const Backend& backend) {
    const Place& place = state.place;
    add_position(out, state);
    out.add("cellId", form_text(place.cell))
        .add("worldspaceId", form_text(place.worldspace))
        .add("place", backend.place_name(place))
        .add("spaceName", backend.place_name(place.outdoors() ? Place{{}, place.worldspace} : place))
        .add("activity", activity(state.pose.stance))
        .add("weaponDrawn", state.pose.stance.weapon_drawn)
        .add("powerArmor", state.profile.power_armor && state.profile.power_armor->in_frame);

    Equipment worn = state.profile.equipment ? *state.profile.equipment : Equipment();
    std::erase_if(worn, [](const EquippedItem& item) { return !item.form; });
    out.add_each("gear", worn, [&](const EquippedItem& item) {
        return JsonObject()
            .add("slot", item.slot)
            .add("formId", form_text(item.form))
            .add("plugin", item.form.plugin.text())
            .add("name", backend.item_name(item.form));
    });
}

JsonObject describe_player(const relay::PlayerReport& player, const Backend& backend) {
    const auto& state = player.state;
    const std::string_view secure_link = player.datagrams ? "udp" : "tcp";
    JsonObject out;
    out.add("playerId", number(player.id))
        .add("name", state && state->profile.name ? *state->profile.name : "")
        .add("address", player.peer.address)
        .add("loopback", player.peer.loopback)
        .add("identity", player.identity ? std::optional(wire::key_to_text(*player.identity)) : std::nullopt)
        .add("link", player.identity ? secure_link : "json")
        .add("pingMs", player.ping ? std::optional(rounded(to_seconds(*player.ping) * 1000, 10)) : std::nullopt)
        .add("loss", rounded(player.loss, 1000))
        .add("joined", std::llround(to_unix_seconds(player.joined)));
    if (state) add_state(out, *state, backend);
    return out;
}

std::vector<relay::PlayerReport> player_reports(const Backend& backend) {
    return ask_relay(backend, [](relay::Relay& relay, Instant now) { return relay.players(now); });
}

}  // namespace

JsonObject server(const Backend& backend) {
    return ask_relay(backend, [invite = backend.invite, started = backend.started](relay::Relay& relay, Instant now) {
        const relay::Settings& settings = relay.settings();
        const relay::Metrics metrics = relay.metrics();
        return JsonObject()
            .add("name", settings.name)
            .add("version", CWO_VERSION)
            .add("invite", invite)
            .add("players", metrics.json_players + metrics.secure_players)
            .add("maxPlayers", settings.max_players)
            .add("passworded", !settings.password.empty())
            .add("started", std::llround(to_unix_seconds(started)))
            .add("now", std::llround(to_unix_seconds(now)))
            .add("sky", describe_sky(relay.sky()));
    });
}

JsonObject players(const Backend& backend) {
    return JsonObject().add_each("players", player_reports(backend),
                                 [&](const relay::PlayerReport& player) { return describe_player(player, backend); });
}

JsonObject positions(const Backend& backend) {
    return JsonObject().add_each("positions", player_reports(backend), [](const relay::PlayerReport& player) {
        JsonObject out;
        out.add("playerId", number(player.id));
        if (player.state) add_position(out, *player.state);
        return out;
    });
}

}  // namespace cwo::panel::api
