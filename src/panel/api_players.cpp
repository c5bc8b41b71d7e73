#include <cmath>

#include "catalog/catalog.hpp"
#include "catalog/places.hpp"
#include "model/text.hpp"
#include "panel/api.hpp"
#include "relay/lists.hpp"
#include "wire/keys.hpp"

namespace cwo::panel::api {
namespace {

using wire::JsonWriter;

// The same for any two places whose positions can be compared, whatever the load orders.
std::string space_key(const Place& place) {
    const FormRef& form = place.outdoors() ? place.worldspace : place.cell;
    const bool from_a_mod = form.plugin.known() && number(form.id) != local_id(form.id);
    const std::string plugin = lower_case(printable(form.plugin.text()));
    const std::string id = from_a_mod ? plugin + ':' + to_hex(FormId{local_id(form.id)}) : to_hex(form.id);
    return (place.outdoors() ? "world:" : "cell:") + id;
}

std::string_view activity(const Stance& stance) {
    if (stance.jumping) return "jumping";
    if (stance.sneaking) return "sneaking";
    if (stance.sprinting) return "sprinting";
    return stance.moving ? "moving" : "standing";
}

void write_position(JsonWriter& json, const Transform& state) {
    json.key("space").text(space_key(state.place));
    json.key("x").real(rounded(state.pose.position.x, 100));
    json.key("y").real(rounded(state.pose.position.y, 100));
    json.key("z").real(rounded(state.pose.position.z, 100));
    json.key("angleZ").real(rounded(state.pose.heading, 1000));
}

void write_state(JsonWriter& json, const Transform& state) {
    const Place& place = state.place;
    write_position(json, state);
    json.key("cellId").form(place.cell);
    json.key("worldspaceId").form(place.worldspace);
    json.key("place").text(catalog::describe_place(place, state.pose.position, state.profile.place_name));
    json.key("spaceName").text(catalog::describe_space(place, state.profile.place_name));
    json.key("activity").text(activity(state.pose.stance));
    json.key("weaponDrawn").boolean(state.pose.stance.weapon_drawn);
    json.key("powerArmor").boolean(state.profile.power_armor && state.profile.power_armor->in_frame);

    Equipment worn = state.profile.equipment ? *state.profile.equipment : Equipment();
    std::erase_if(worn, [](const EquippedItem& item) { return !item.form; });
    json.key("gear").list(worn, [&](const EquippedItem& item) {
        json.object([&] {
            json.key("slot").text(printable(item.slot));
            json.key("formId").form(item.form);
            json.key("plugin").text(printable(item.form.plugin.text()));
            json.key("name").text(catalog::item_name(item.form));
        });
    });
}

void write_link(JsonWriter& json, const relay::PlayerReport& player, Instant now) {
    const auto write_span = [&](std::string_view key, std::optional<Duration> span) {
        if (span) json.key(key).real(rounded(to_seconds(*span) * 1000, 10));
    };
    const std::string_view secure_link = player.datagrams ? "udp" : "tcp";
    json.key("link").text(player.identity ? secure_link : "json");
    write_span("pingMs", player.ping);
    json.key("loss").real(rounded(player.loss, 1000));
    if (player.loss_up) json.key("lossUp").real(rounded(*player.loss_up, 1000));
    write_span("jitterDownMs", player.jitter_down);
    write_span("jitterUpMs", player.jitter_up);
    if (player.held_to_kbit) json.key("heldToKbit").real(std::round(*player.held_to_kbit));
    write_span("silentMs", std::max(now - player.heard, Duration{}));
}

void write_client(const Call& call, const relay::PlayerReport& player) {
    JsonWriter& json = call.json;
    const host::Clocks& clocks = call.backend.records.clocks();
    json.key("name").text(printable(player.name));
    if (call.actor.is_host()) json.key("address").text(player.peer.address);
    json.key("loopback").boolean(player.peer.loopback);
    json.key("person").text(call.backend.records.person_id(player.identity, player.id));
    json.key("label").text(display_name(player.id, player.label));
    json.key("tag").text(relay::tag_of(player.identity, player.id));
    if (player.identity) json.key("identity").text(wire::key_to_text(*player.identity));
    json.key("joined").whole(unix_second(player.joined + clocks.calendar_lead()));
    json.key("muted").boolean(player.muted);
    json.key("allowed").boolean(player.allowed);
    write_link(json, player, clocks.session());
}

template <typename Write>
void write_each_player(JsonWriter& json, const std::vector<relay::PlayerReport>& players, Write write_members) {
    json.list(players, [&](const relay::PlayerReport& player) {
        json.object([&] {
            json.key("playerId").whole(number(player.id));
            write_members(player);
        });
    });
}

}  // namespace

void players(const Call& call) {
    write_each_player(call.json.key("players"), call.backend.relay.players(), [&](const relay::PlayerReport& player) {
        write_client(call, player);
        if (player.state) write_state(call.json, *player.state);
    });
}

void positions(const Call& call) {
    write_each_player(call.json.key("positions"), call.backend.relay.players(), [&](const relay::PlayerReport& player) {
        if (player.state) write_position(call.json, *player.state);
    });
}

void waiting(const Call& call) {
    write_each_player(call.json.key("waiting"), call.backend.relay.waiting(),
                      [&](const relay::PlayerReport& player) { write_client(call, player); });
}

}  // namespace cwo::panel::api
