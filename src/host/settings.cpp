#include "host/settings.hpp"

#include "host/setting_values.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"
#include "net/addresses.hpp"
#include "store/config.hpp"
#include "store/typed_path.hpp"

namespace cwo::host {
namespace {

using values::Source;

constexpr std::int64_t highest_port = 65535;
constexpr std::size_t max_host_name_bytes = 255;

bool can_be_bound(const std::string& host) {
    return net::is_ip_address(host) || equal_ignoring_case(host, "localhost");
}

std::string parse_bind(const std::string& text, const Source& source) {
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    const std::string bare = bracketed ? text.substr(1, text.size() - 2) : text;
    // The game's config may also name the computer. The name is looked up when the server starts.
    if (can_be_bound(bare) || (source.game && bare.size() <= max_host_name_bytes)) return bare;
    throw std::invalid_argument(
        R"(give an IP address without a port: "127.0.0.1" for this computer, "0.0.0.0" for all)");
}

values::Value bind_value() {
    const auto reader = [](std::string key, Settings& settings, const Source& source) {
        return store::text(std::move(key), [&settings, source](const std::string& text) {
            settings.bind_is_chosen = !(source.game && text.empty());
            settings.bind = settings.bind_is_chosen ? parse_bind(text, source) : Settings().bind;
        });
    };
    return {reader, [](const Settings& a, const Settings& b) { return a.address_to_bind() == b.address_to_bind(); },
            [](const Settings& from, Settings& to) {
                to.bind = from.bind;
                to.bind_is_chosen = from.bind_is_chosen;
            }};
}

// Port 0 takes a free one, which in the game would end its invite at each launch.
store::Setting read_port(std::string key, std::uint16_t& port, const Source& source) {
    return store::integer(std::move(key), port, source.game ? 1 : 0, highest_port);
}

std::optional<wire::ServerAddress> parse_public_address(const std::string& text, const Source&) {
    if (text.empty()) return std::nullopt;
    const wire::ServerAddress address = wire::parse_address(text, 0);
    if (address.host.find_first_not_of("0123456789.") == std::string::npos && !net::is_ip_address(address.host))
        throw std::invalid_argument("give a name, or all four numbers of an address, like 203.0.113.5");
    return wire::ServerAddress{address.host, address.port};  // An old invite will do, but not its key or password.
}

PanelChoice parse_panel_choice(const std::string& text, const Source&) {
    if (equal_ignoring_case(text, "off")) return {.on = false};
    const wire::ServerAddress address = parse_panel_address(text);
    if (can_be_bound(address.host)) return {.address = address};
    throw std::invalid_argument(R"(give an IP address and a port, like "127.0.0.1:7780", or "off")");
}

store::Path parse_path(const std::string& text, const Source& source) {
    const std::string objection = store::objection_to_path_from(source.base, text);
    if (!objection.empty()) throw std::invalid_argument(objection);
    return text.empty() ? store::Path() : source.base / store::path_from_utf8(text);
}

LogChoice parse_log_choice(const std::string& text, const Source& source) {
    return equal_ignoring_case(text, "off") ? LogChoice{.on = false} : LogChoice{true, parse_path(text, source)};
}

log::Level parse_level(const std::string& text, const Source&) { return store::parse_log_level(text); }

enum class Change : std::uint8_t { at_restart, at_once };

struct Row {
    std::string_view key;       // In server.toml. The flag has - for _.
    std::string_view game_key;  // In the game's config; empty where the setting makes no sense there.
    values::Value value;
    std::string_view value_name;
    std::string_view help;
    Change change = Change::at_restart;
};

const std::vector<Row>& table() {
    using namespace values;
    static const std::vector<Row> rows{
        {"bind", "bind", bind_value(), "ADDRESS",
         "Who can join: 127.0.0.1 is this computer (the default), 0.0.0.0 or :: everyone"},
        {"port", "port", read_by(&Settings::port, read_port), "PORT", "For TCP and UDP (7777; 0 takes a free one)"},
        {"forward", "forward", flag(&Settings::forward), "",
         "Ask the router to let friends in from the internet; --bind then defaults to everyone"},
        {"public_address", "public_address", parsed(&Settings::public_address, parse_public_address), "HOST[:PORT]",
         "Where friends reach you, for the invite", Change::at_once},
        {"name", "server_name", text(&Settings::name, wire::max_server_name_bytes), "TEXT",
         "What players call this server", Change::at_once},
        {"password", "password", text(&Settings::password, limits::password_bytes), "TEXT", "What players need to join",
         Change::at_once},
        {"secure_only", "secure_only", flag(&Settings::secure_only), "",
         "Refuse connections that are not encrypted (plain JSON)", Change::at_once},
        {"approval", "", flag(&Settings::approval), "", "Make newcomers wait until a moderator lets them in",
         Change::at_once},
        {"motd", "", text(&Settings::motd, limits::message_bytes), "TEXT", "A message for each player who joins",
         Change::at_once},
        {"max_players", "max_players", whole(&Settings::max_players, 1, limits::players), "N",
         "How many can be on (100)", Change::at_once},
        {"max_per_address", "max_per_address", whole(&Settings::max_per_address, 1, limits::players), "N",
         "The most connections from one address, other than this computer (16)", Change::at_once},
        {"max_upload", "max_upload", whole(&Settings::max_upload_kbit, 0, 10'000'000), "KBIT",
         "The most that the server sends, in kbit/s (0, for no limit)", Change::at_once},
        {"share_sky", "share_sky", flag(&Settings::share_sky), "", "Give everyone one time of day and weather"},
        {"visits", "visits", flag(&Settings::visits), "",
         "Let players travel straight to a friend (on; --no-visits stops it)"},
        {"http", "", parsed(&Settings::panel, parse_panel_choice), "ADDRESS|off",
         "The live map and the API (127.0.0.1:7780)"},
        {"discovery", "discovery", flag(&Settings::discovery), "",
         "Let the local network find this server (on; --no-discovery stops it)"},
        {"discovery_port", "", whole(&Settings::discovery_port, 0, highest_port), "PORT",
         "The UDP port on which the local network finds it (7778)"},
        {"record", "", parsed(&Settings::recording, parse_path), "FILE", "Record the session, for cwo replay"},
        {"max_record_mb", "", whole(&Settings::max_record_mb, 0, 10'000'000), "MB",
         "Stop recording at this size (2000; 0 for no limit)"},
        {"data", "", parsed(&Settings::data, parse_path), "DIR",
         "The folder for the server's key, token, bans and history"},
        {"address_days", "", whole(&Settings::address_days, 0, 3650), "DAYS",
         "How long a player's address is remembered (30)", Change::at_once},
        {"log_file", "", parsed(&Settings::log_file, parse_log_choice), "FILE|off",
         "Also write the log here (on Windows, server.log in the data folder)"},
        {"log_level", "", parsed(&Settings::log_level, parse_level), "LEVEL",
         "debug, info (the default), warning or error", Change::at_once},
        {"print_token", "", flag(&Settings::print_token), "",
         "Print the panel's token even to a pipe or a journal (on; --no-print-token stops it)"},
        {"check", "", flag(&Settings::check), "", "Only check the settings and the data folder, and exit"},
    };
    return rows;
}

}  // namespace

std::string Settings::address_to_bind() const { return forward && !bind_is_chosen ? net::every_address() : bind; }

Settings game_defaults() {
    Settings settings;
    settings.in_game = true;
    settings.name = "Fallout 4";
    settings.panel.on = false;
    return settings;
}

std::vector<ConfigKey> server_config_keys(Settings& settings, const store::Path& base) {
    std::vector<ConfigKey> keys;
    for (const Row& row : table())
        keys.push_back({row.value.reader(std::string(row.key), settings, {.base = base}), row.value_name, row.help});
    return keys;
}

store::Settings game_config_keys(Settings& settings) {
    store::Settings keys;
    for (const Row& row : table()) {
        if (!row.game_key.empty())
            keys.push_back(row.value.reader(std::string(row.game_key), settings, {.game = true}));
    }
    return keys;
}

void read_server_config(const store::Path& file, Settings& settings, const std::optional<std::string>& text) {
    store::Settings keys;
    for (ConfigKey& key : server_config_keys(settings, file.parent_path())) keys.push_back(std::move(key.setting));
    text ? store::parse_config(*text, store::to_utf8(file.filename()), keys) : store::read_config(file, keys);
}

std::vector<std::string_view> keys_needing_restart(const Settings& running, const Settings& wanted) {
    std::vector<std::string_view> keys;
    for (const Row& row : table()) {
        if (row.change == Change::at_restart && !row.value.same(running, wanted)) keys.push_back(row.key);
    }
    return keys;
}

std::vector<std::string_view> take_live_settings(Settings& running, const Settings& wanted) {
    std::vector<std::string_view> keys;
    for (const Row& row : table()) {
        if (row.change != Change::at_once || row.value.same(running, wanted)) continue;
        row.value.copy(wanted, running);
        keys.push_back(row.key);
    }
    return keys;
}

void copy_setting(std::string_view key, const Settings& from, Settings& to) {
    for (const Row& row : table())
        if (row.key == key) row.value.copy(from, to);
}

wire::ServerAddress parse_panel_address(std::string_view text) {
    constexpr std::string_view scheme = "http://";
    if (text.starts_with(scheme)) text.remove_prefix(scheme.size());
    std::string address(text.substr(0, text.find_first_of("/#")));
    if (address.find_first_not_of("0123456789") == std::string::npos) address.insert(0, "127.0.0.1:");
    // Port 0 asks for a free one, which no address to connect to may.
    if (address.ends_with(":0")) return wire::parse_address(address.substr(0, address.size() - 2), 0);
    return wire::parse_address(address, default_panel_port);
}

}  // namespace cwo::host
