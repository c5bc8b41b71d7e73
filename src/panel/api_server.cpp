#include <tuple>

#include "catalog/landmarks.hpp"
#include "host/sky_orders.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"
#include "panel/api.hpp"

namespace cwo::panel::api {
namespace {

using wire::JsonWriter;

void write_upload(JsonWriter& json, const relay::Metrics& metrics) {
    json.key("upload").object([&] {
        json.key("kbit").whole(metrics.upload_kbit);
        json.key("limitKbit").whole(metrics.upload_limit_kbit);
        json.key("holdingBack").boolean(metrics.holding_back != 0);
        json.key("full").boolean(metrics.upload_full != 0);
        json.key("playersHeldBack").whole(metrics.players_held_back);
    });
}

void write_for_the_page(const Call& call) {
    JsonWriter& json = call.json;
    json.key("you").object([&] {
        json.key("name").text(call.actor.name());
        json.key("role").text(call.actor.is_host() ? "host" : "moderator");
    });
    json.key("limits").object([&] {
        json.key("reasonBytes").whole(host::max_reason_bytes);
        json.key("textBytes").whole(limits::message_bytes);
        json.key("moderatorNameBytes").whole(store::Moderator::max_name_bytes);
    });
    json.key("revisions").object([&, revisions = call.backend.moderation.revisions()] {
        json.key("history").whole(revisions.history);
        json.key("lists").whole(revisions.lists);
        json.key("actions").whole(revisions.actions);
        json.key("chat").whole(revisions.chat);
    });
}

void write_sky(JsonWriter& json, const relay::SkyReport& report) {
    if (report.leader != PlayerId{}) json.key("leader").whole(number(report.leader));
    json.key("hasClock").boolean(report.leader_has_clock);
    if (report.sky) json.key("hour").real(rounded(report.sky->hour, 1000));
    if (report.sky && report.sky->weather) json.key("weather").text(host::weather_name(report.sky->weather));
    if (report.forced_weather) json.key("forcedWeather").text(host::weather_name(report.forced_weather));
}

void write_reach(JsonWriter& json, const host::Reach& reach) {
    json.key("invite").text(reach.invites.front().text());
    json.key("invites").list(reach.invites, [&](const host::Invite& invite) {
        json.object([&] {
            json.key("invite").text(invite.text());
            json.key("audience").text(host::audience_name(invite.audience));
            json.key("who").text(invite.who);
        });
    });
    if (!reach.advice.empty()) json.key("advice").text(reach.advice);
    json.key("warning").boolean(reach.warning);
}

}  // namespace

void server(const Call& call) {
    const Backend& backend = call.backend;
    JsonWriter& json = call.json;
    const auto [name, motd, passworded, approval, metrics, sky] = backend.relay.ask([](relay::Relay& relay, Instant) {
        const relay::Settings& settings = relay.settings();
        return std::tuple(settings.name, settings.motd, !settings.password.empty(), settings.approval, relay.metrics(),
                          relay.sky());
    });
    const host::Clocks& clocks = backend.records.clocks();
    json.key("name").text(printable(name));
    json.key("version").text(CWO_VERSION);
    write_reach(json, backend.reach());
    json.key("players").whole(metrics.json_players + metrics.secure_players);
    json.key("maxPlayers").whole(metrics.max_players);
    json.key("waiting").whole(metrics.waiting);
    json.key("approval").boolean(approval);
    json.key("passworded").boolean(passworded);
    write_if_any(json, "motd", printable(motd));
    json.key("started").whole(unix_second(backend.started + clocks.calendar_lead()));
    json.key("now").whole(unix_second(clocks.calendar()));
    json.key("run").text(backend.records.run());
    write_upload(json, metrics);
    write_for_the_page(call);
    if (sky.shared) json.key("sky").object([&json, report = sky] { write_sky(json, report); });
}

// A call of its own, so that whoever logs the answer of /api/server logs no password.
void invites_with_password(const Call& call) {
    JsonWriter& json = call.json;
    const std::string password =
        call.backend.relay.ask([](relay::Relay& relay, Instant) { return relay.settings().password; });
    json.key("invites").list(call.backend.reach().invites, [&](const host::Invite& invite) {
        json.object([&] {
            json.key("invite").text(invite.text());
            json.key("withPassword").text(wire::invite_with_password(invite.address, *invite.address.key, password));
        });
    });
}

void landmarks(const Call& call) {
    JsonWriter& json = call.json;
    json.key("landmarks").list(catalog::landmarks(), [&](const catalog::Landmark& landmark) {
        json.object([&] {
            json.key("name").text(landmark.name);
            json.key("x").real(landmark.x);
            json.key("y").real(landmark.y);
            json.key("major").boolean(landmark.major);
        });
    });
}

}  // namespace cwo::panel::api
