#include "panel/routes.hpp"

#include <array>

#include "model/log.hpp"
#include "panel/api.hpp"
#include "panel/assets.hpp"
#include "panel/metrics.hpp"
#include "wire/keys.hpp"

namespace cwo::panel {
namespace {

struct Report {
    std::string_view path;
    JsonObject (*make)(const Backend&);
};

struct Action {
    std::string_view path;
    std::string (*take)(const Backend&, std::string_view body);
};

constexpr auto api_reports = std::to_array<Report>({
    {"/api/players", api::players},
    {"/api/positions", api::positions},
    {"/api/server", api::server},
    {"/api/bans", api::bans},
});

constexpr auto api_actions = std::to_array<Action>({
    {"/api/kick", api::kick},
    {"/api/ban", api::ban},
    {"/api/unban", api::unban},
    {"/api/say", api::say},
    {"/api/time", api::set_time},
    {"/api/weather", api::set_weather},
});

Response with_header(Response response, std::string name, std::string value) {
    response.headers.emplace_back(std::move(name), std::move(value));
    return response;
}

Response only_with(std::string_view methods) {
    return with_header(error_response(status::wrong_method, fmt::format("Use {} here.", methods)), "Allow",
                       std::string(methods));
}

bool only_reads(const Request& request) { return request.method == "GET" || request.method == "HEAD"; }

// HTTPS is for a reverse proxy that passes the Host header on.
bool from_another_site(const Request& request) {
    return !request.origin.empty() && !equal_ignoring_case(request.origin, "http://" + request.host) &&
           !equal_ignoring_case(request.origin, "https://" + request.host);
}

bool carries_token(std::string_view authorization, std::string_view token) {
    constexpr std::string_view scheme = "Bearer ";
    return equal_ignoring_case(authorization.substr(0, scheme.size()), scheme) && !token.empty() &&
           wire::equal_secrets(authorization.substr(scheme.size()), token);
}

Response api_response(const Backend& backend, const Request& request, std::string_view path) {
    if (!carries_token(request.authorization, backend.token)) {
        return with_header(error_response(status::unauthorized, "The token is missing or wrong."), "WWW-Authenticate",
                           "Bearer");
    }
    for (const Report& report : api_reports) {
        if (report.path != path) continue;
        return only_reads(request) ? Response{.body = report.make(backend).text() + '\n'} : only_with("GET, HEAD");
    }
    for (const Action& action : api_actions) {
        if (action.path != path) continue;
        if (request.method != "POST") return only_with("POST");
        const std::string done = action.take(backend, request.body);
        log::info("Operator: {}", done);
        return {.body = JsonObject().add("message", done).text() + '\n'};
    }
    return error_response(status::not_found, "The API has no such call.");
}

std::string content_type_of(std::string_view name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

Response open_response(const Backend& backend, std::string_view path) {
    if (path == "/healthz") {
        ask_relay(backend, [](relay::Relay&, Instant) {});
        return {.content_type = "text/plain; charset=utf-8", .body = "ok\n"};
    }
    if (path == "/metrics") {
        const auto metrics = ask_relay(backend, [](relay::Relay& relay, Instant) { return relay.metrics(); });
        return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
                .body = metrics_text(metrics, backend.started)};
    }
    const std::string_view name = path == "/" ? "index.html" : path.substr(1);
    for (const Asset& asset : assets()) {
        if (asset.name == name) return {.content_type = content_type_of(name), .body = std::string(asset.content)};
    }
    return error_response(status::not_found, "There is no such page.");
}

Response route(const Backend& backend, const Request& request) {
    if (from_another_site(request)) return error_response(status::forbidden, "Another site may not use this panel.");
    const std::string_view path = std::string_view(request.target).substr(0, request.target.find('?'));
    if (!path.starts_with('/')) return error_response(status::bad_request, "The path must start with a slash.");
    try {
        if (path == "/api" || path.starts_with("/api/")) return api_response(backend, request, path);
        return only_reads(request) ? open_response(backend, path) : only_with("GET, HEAD");
    } catch (const Refusal& refusal) {
        return error_response(refusal.status(), refusal.what());
    } catch (const std::exception& error) {
        log::error("{}", error.what());
        return error_response(status::failed, error.what());
    }
}

}  // namespace

Response error_response(unsigned status, std::string_view message) {
    return {.status = status, .body = JsonObject().add("error", message).text() + '\n'};
}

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
