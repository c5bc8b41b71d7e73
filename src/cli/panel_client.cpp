#include "cli/panel_client.hpp"

#include <fmt/core.h>

#include "cli/panel_answers.hpp"
#include "panel/http_edge.hpp"

namespace cwo::cli {

std::string PanelClient::send(std::string method, std::string_view call, std::string body) const {
    panel::Response response;
    try {
        response = panel::fetch(address_, {.method = std::move(method),
                                           .target = fmt::format("/api/{}", call),
                                           .authorization = "Bearer " + token_,
                                           .body = std::move(body)});
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("Cannot reach the panel at {}: {}. Give the server's --http or --config.",
                                             wire::host_and_port(address_), error.what()));
    }
    if (response.status == panel::status::ok) return response.body;
    if (response.status == panel::status::unauthorized) {
        throw std::runtime_error(
            fmt::format("The server at {} has another token. Give its --data, --config or --panel.",
                        wire::host_and_port(address_)));
    }
    throw std::runtime_error(error_in(response.body));
}

}  // namespace cwo::cli
