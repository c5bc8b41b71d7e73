#include "panel/routes.hpp"

#include <algorithm>
#include <array>

#include "model/log.hpp"
#include "model/text.hpp"
#include "panel/access.hpp"
#include "panel/api.hpp"
#include "panel/assets.hpp"
#include "panel/json_text.hpp"
#include "panel/metrics.hpp"

namespace cwo::panel {
namespace {

enum class For : std::uint8_t { moderators, host };

struct Report {
    std::string_view path;
    void (*write)(const api::Call&);
    For open_to = For::moderators;
};

struct Action {
    std::string_view path;
    std::string (*take)(const api::Call&, const wire::Node& order);
    std::array<std::string_view, 7> fields;
    For open_to = For::moderators;
};

constexpr auto api_reports = std::to_array<Report>({
    {"/api/players", api::players},
    {"/api/positions", api::positions},
    {"/api/server", api::server},
    {"/api/landmarks", api::landmarks},
    {"/api/waiting", api::waiting},
    {"/api/history", api::history},
    {"/api/bans", api::bans},
    {"/api/mutes", api::mutes},
    {"/api/allowed", api::allowed},
    {"/api/chat", api::chat},
    {"/api/actions", api::actions},
    {"/api/moderators", api::moderators, For::host},
    {"/api/invites-with-password", api::invites_with_password, For::host},
});

constexpr auto api_actions = std::to_array<Action>({
    {"/api/kick", api::kick, {"player", "playerId", "words", "reason"}},
    {"/api/ban", api::ban, {"player", "playerId", "words", "reason", "byAddress", "seconds", "confirm"}},
    {"/api/mute", api::mute, {"player", "playerId", "words", "reason", "byAddress", "seconds", "confirm"}},
    {"/api/allow", api::allow, {"player", "playerId", "words", "byAddress"}},
    {"/api/unban", api::unban, {"ban"}},
    {"/api/unmute", api::unmute, {"player", "playerId", "words"}},
    {"/api/disallow", api::disallow, {"player", "playerId", "words"}},
    {"/api/tell", api::tell, {"player", "playerId", "words", "text"}},
    {"/api/say", api::say, {"text"}},
    {"/api/time", api::set_time, {"time"}},
    {"/api/weather", api::set_weather, {"weather"}},
    {"/api/reload", api::reload, {"config"}, For::host},
    {"/api/add-moderator", api::add_moderator, {"name"}, For::host},
    {"/api/remove-moderator", api::remove_moderator, {"name"}, For::host},
});

Response with_header(Response response, std::string name, std::string value) {
    response.headers.emplace_back(std::move(name), std::move(value));
    return response;
}

Response wrong_method_response(std::string_view methods) {
    return with_header(error_response(status::wrong_method, fmt::format("Use {} here.", methods)), "Allow",
                       std::string(methods));
}

bool only_reads(const Request& request) { return request.method == "GET" || request.method == "HEAD"; }

void check_access(const host::Actor& actor, For open_to) {
    if (open_to == For::host && !actor.is_host())
        throw host::Refusal(host::Refusal::Kind::forbidden, "Only the host may do this.");
}

Response refuse_token(const BadToken& bad) {
    const std::string body = json_text([&](wire::JsonWriter& json) {
        json.key("error").text(bad.message);
        json.key("code").text(bad.code);
    });
    return with_header({.status = status::unauthorized, .body = body}, "WWW-Authenticate", "Bearer");
}

Response take_action(const Backend& backend, const host::Actor& actor, const Action& action, std::string_view body) {
    check_access(actor, action.open_to);
    if (body.empty() && action.take == api::reload) body = "{}";
    if (body.starts_with(byte_order_mark)) body.remove_prefix(byte_order_mark.size());
    boost::json::value order;
    if (wire::parse_document(body, order) || !order.is_object()) {
        return error_response(status::bad_request, "The body must be a JSON object, in UTF-8.");
    }
    // An unknown field is refused, since a misspelt "seconds" would otherwise ban someone for ever.
    for (const auto& member : order.get_object()) {
        if (!member.key().empty() && std::ranges::count(action.fields, std::string_view(member.key())) > 0) continue;
        return error_response(status::bad_request,
                              fmt::format("This call has no field {}.", clipped_utf8(member.key(), 32)));
    }
    return {.body = json_text([&](wire::JsonWriter& json) {
                const std::string done = action.take({backend, actor, {}, json}, wire::Node(order, "body"));
                json.key("message").text(printable(done));
            })};
}

Response api_response(const Backend& backend, const Request& request, std::string_view path) {
    const auto holder = holder_of_token(backend, request.authorization);
    if (const auto* bad = std::get_if<BadToken>(&holder)) return refuse_token(*bad);
    const auto& actor = std::get<host::Actor>(holder);
    const std::string_view query =
        std::string_view(request.target).substr(std::min(path.size() + 1, request.target.size()));
    for (const Report& report : api_reports) {
        if (report.path != path) continue;
        if (!only_reads(request)) return wrong_method_response("GET, HEAD");
        check_access(actor, report.open_to);
        return {.body = json_text([&](wire::JsonWriter& json) { report.write({backend, actor, query, json}); })};
    }
    for (const Action& action : api_actions) {
        if (action.path != path) continue;
        return request.method == "POST" ? take_action(backend, actor, action, request.body)
                                        : wrong_method_response("POST");
    }
    return error_response(status::not_found, "The API has no such call.");
}

std::string content_type_of(std::string_view name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

Response public_response(const Backend& backend, std::string_view path) {
    if (path == "/healthz") {
        backend.relay.ask([](relay::Relay&, Instant) {});
        return {.content_type = "text/plain; charset=utf-8", .body = "ok\n"};
    }
    if (path == "/metrics") {
        const auto [metrics, players] = backend.relay.ask(
            [](relay::Relay& relay, Instant now) { return std::pair(relay.metrics(), relay.players(now)); });
        return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
                .body = metrics_text(metrics, players, backend.started + backend.records.clocks().calendar_lead())};
    }
    const std::string_view name = path == "/" ? "index.html" : path.substr(1);
    for (const Asset& asset : assets()) {
        if (asset.name == name) return {.content_type = content_type_of(name), .body = std::string(asset.content)};
    }
    return error_response(status::not_found, "There is no such page.");
}

unsigned status_of(const host::Refusal& refusal) {
    switch (refusal.kind()) {
        case host::Refusal::Kind::invalid:
            return status::bad_request;
        case host::Refusal::Kind::forbidden:
            return status::forbidden;
        case host::Refusal::Kind::not_found:
            return status::not_found;
        case host::Refusal::Kind::conflict:
            return status::conflict;
        case host::Refusal::Kind::unavailable:
            return status::unavailable;
    }
    return status::failed;
}

Response refusal_response(const host::Refusal& refusal) {
    return {.status = status_of(refusal),
            .body = json_text([&](wire::JsonWriter& json) {
                json.key("error").text(printable(refusal.what()));
                if (!refusal.others().empty())
                    json.key("others").list(refusal.others(), [&](const std::string& label) { json.text(label); });
            })};
}

Response route(const Backend& backend, const Request& request) {
    if (from_another_site(request)) return error_response(status::forbidden, "Another site may not use this panel.");
    const std::string_view path = std::string_view(request.target).substr(0, request.target.find('?'));
    if (!path.starts_with('/')) return error_response(status::bad_request, "The path must start with a slash.");
    try {
        if (path == "/api" || path.starts_with("/api/")) return api_response(backend, request, path);
        return only_reads(request) ? public_response(backend, path) : wrong_method_response("GET, HEAD");
    } catch (const host::Refusal& refusal) {
        return refusal_response(refusal);
    } catch (const wire::InvalidField& field) {
        return error_response(status::bad_request, field.message);
    } catch (const std::exception& error) {
        log::error("{}", error.what());
        return error_response(status::failed, error.what());
    }
}

}  // namespace

Response respond(const Backend& backend, const Request& request) {
    Response response = route(backend, request);
    // The page can run no script but its own and reach no other server, even if a name were ever taken for markup.
    response.headers.emplace_back("Content-Security-Policy",
                                  "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
    response.headers.emplace_back("X-Content-Type-Options", "nosniff");
    response.headers.emplace_back("Cache-Control", "no-store");
    return response;
}

}  // namespace cwo::panel
