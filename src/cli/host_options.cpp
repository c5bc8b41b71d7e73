#include "cli/host_options.hpp"

#include "cli/typed_path.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"
#include "net/addresses.hpp"
#include "panel/http_edge.hpp"
#include "store/config.hpp"

namespace cwo::cli {
namespace {

constexpr std::size_t max_password_bytes = 1024;
constexpr std::int64_t highest_port = 65535;

std::string checked_bind(const std::string& text) {
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    const std::string bare = bracketed ? text.substr(1, text.size() - 2) : text;
    if (net::is_ip_address(bare) || equal_ignoring_case(bare, "localhost")) return bare;
    throw std::invalid_argument(
        R"(give an IP address without a port: "127.0.0.1" for this computer, "0.0.0.0" for all)");
}

PanelChoice parse_panel_choice(const std::string& text) {
    if (equal_ignoring_case(text, "off")) return {.on = false};
    const wire::ServerAddress address = parse_panel_address(text);
    try {
        checked_bind(address.host);
    } catch (const std::invalid_argument&) {
        throw std::invalid_argument(R"(give an IP address and a port, like "127.0.0.1:7780", or "off")");
    }
    return {.address = address};
}

store::Setting path_setting(std::string key, store::Path& path, const store::Path& base) {
    return store::text(std::move(key), [&path, base](const std::string& text) {
        if (const auto objection = objection_to_path(text); !objection.empty()) throw std::invalid_argument(objection);
        path = text.empty() ? store::Path() : base / store::path_from_utf8(text);
    });
}

}  // namespace

std::vector<HostSetting> host_settings(HostOptions& options, const store::Path& base) {
    using store::flag;
    using store::integer;
    using store::text;
    const auto take_public_address = [&](const std::string& read) {
        options.public_address = read.empty() ? std::nullopt : std::optional(wire::parse_address(read, 0));
    };
    return {
        {text("bind", [&](const std::string& read) { options.bind = checked_bind(read); }), "ADDRESS",
         "Who can join: 127.0.0.1 is this computer (the default), 0.0.0.0 or :: everyone"},
        {integer("port", options.port, 0, highest_port), "PORT", "For TCP and UDP (7777; 0 takes a free one)"},
        {text("public_address", take_public_address), "HOST[:PORT]", "Where friends reach you, for the invite"},
        {text("name", options.name, wire::max_server_name_bytes), "TEXT", "What players call this server"},
        {text("password", options.password, max_password_bytes), "TEXT", "What players need to join"},
        {flag("secure_only", options.secure_only), "", "Shut out plain JSON clients"},
        {integer("max_players", options.max_players, 1, limits::players), "N", "How many can be on (100)"},
        {integer("max_per_address", options.max_per_address, 1, limits::players), "N",
         "Connections from one address, loopback apart (16)"},
        {flag("share_sky", options.share_sky), "", "Give everyone one time of day and weather"},
        {text("http", [&](const std::string& read) { options.panel = parse_panel_choice(read); }), "ADDRESS|off",
         "The live map and the API (127.0.0.1:7780)"},
        {flag("discovery", options.discovery), "",
         "Let the local network find this server (on; --no-discovery stops it)"},
        {integer("discovery_port", options.discovery_port, 0, highest_port), "PORT", "The UDP port for that (7778)"},
        {path_setting("record", options.record, base), "FILE", "Write the session down, for cwo replay"},
        {path_setting("data", options.data, base), "DIR", "The folder for the server's key, token and bans"},
        {store::log_level("log_level", options.log_level), "LEVEL", "debug, info (the default), warning or error"},
    };
}

void read_host_config(const store::Path& file, HostOptions& options) {
    store::Settings settings;
    for (HostSetting& each : host_settings(options, file.parent_path())) settings.push_back(std::move(each.setting));
    store::read_config(file, settings);
}

wire::ServerAddress parse_panel_address(std::string_view text) {
    constexpr std::string_view scheme = "http://";
    if (text.starts_with(scheme)) text.remove_prefix(scheme.size());
    std::string address(text.substr(0, text.find_first_of("/#")));
    if (address.find_first_not_of("0123456789") == std::string::npos) address.insert(0, "127.0.0.1:");
    // Port 0 asks for a free one, which no address to connect to may.
    if (address.ends_with(":0")) return wire::parse_address(address.substr(0, address.size() - 2), 0);
    return wire::parse_address(address, panel::default_http_port);
}

}  // namespace cwo::cli
