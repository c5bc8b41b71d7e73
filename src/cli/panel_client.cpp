#include "cli/panel_client.hpp"

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/panel_answers.hpp"
#include "host/settings.hpp"
#include "model/text.hpp"
#include "panel/http_edge.hpp"

namespace cwo::cli {
namespace {

constexpr std::uint16_t web_port = 80;

// A server of this version knows every call and field that we send.
bool is_from_an_older_server(std::string_view error) {
    return error == "The API has no such call." || error.starts_with("This call has no field ");
}

}  // namespace

PanelClient::PanelClient(std::string_view where, std::string token) : token_(std::move(token)) {
    constexpr std::string_view scheme = "http://";
    if (lower_case(where).starts_with("https://")) {
        throw UsageError(
            "cwo speaks only plain HTTP to a panel. Run it on the server, or reach the panel's own port "
            "through a tunnel and give that as --http.");
    }
    const bool is_link = lower_case(where).starts_with(scheme);
    where = where.substr(0, where.find_first_of("?#")).substr(is_link ? scheme.size() : 0);
    const std::string_view site = where.substr(0, where.find('/'));
    try {
        address_ = host::parse_panel_address(site);
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
    port_is_implied_ = is_link && !site.ends_with(fmt::format(":{}", address_.port));
    if (port_is_implied_) address_.port = web_port;
    if (site.size() < where.size()) path_ = where.substr(site.size());
    if (path_.ends_with("/index.html")) path_.erase(path_.rfind('/'));
    if (!path_.ends_with('/')) path_ += '/';
}

std::string PanelClient::link_with(std::string_view token) const {
    return fmt::format("http://{}{}#{}", wire::host_and_port(address_), path_, token);
}

std::string PanelClient::send(std::string method, std::string_view call, std::string body) const {
    const panel::Request request{.method = std::move(method),
                                 .target = fmt::format("{}api/{}", path_, call),
                                 .authorization = "Bearer " + token_,
                                 .body = std::move(body)};
    const std::string site = wire::host_and_port(address_);
    panel::Response response;
    try {
        response = panel::fetch(address_, request);
    } catch (const std::runtime_error& error) {
        // Version 0.1.0 took a link without a port for one to the panel's usual port.
        if (port_is_implied_ && error.what() == std::string_view(panel::nothing_listens)) {
            const PanelClient usual(wire::ServerAddress{address_.host, host::default_panel_port}, token_);
            if (path_ == "/") return usual.send(request.method, call, request.body);
        }
        throw std::runtime_error(
            fmt::format("Cannot reach the panel at {}: {}. Give the server's --http or --config.", site, error.what()));
    }
    if (!response.content_type.starts_with("application/json")) {
        throw std::runtime_error(fmt::format(
            "The answer from {}{} is not that of a Commonwealth Online panel (HTTP {}). {}", site, path_,
            response.status,
            response.status > panel::status::failed ? "Its proxy cannot reach the server." : "Check the address."));
    }
    if (response.status == panel::status::ok) return response.body;
    if (response.status == panel::status::unauthorized && text_in(response.body, "code") != "revoked") {
        throw std::runtime_error(
            fmt::format("The server at {} has another token. Give its --data, --config or --panel.", site));
    }
    const std::string error = error_in(response.body);
    if (is_from_an_older_server(error)) {
        throw std::runtime_error(
            fmt::format("The server at {} runs an older version, which does not know this command. Nothing was done. "
                        "Restart it to finish the upgrade, or use its panel in a browser.",
                        site));
    }
    throw std::runtime_error(error);
}

}  // namespace cwo::cli
