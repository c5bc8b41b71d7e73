#include <fmt/core.h>

#include <algorithm>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "net/addresses.hpp"
#include "panel/api.hpp"
#include "wire/keys.hpp"

namespace cwo::panel::api {
namespace {

constexpr std::size_t max_reason_bytes = 256;
constexpr std::uint32_t longest_ban_seconds = 100U * 365 * 24 * 3600;

Instant relay_time(const Backend& backend) {
    return ask_relay(backend, [](relay::Relay&, Instant now) { return now; });
}

// Without the blanks around it.
std::string line_of_text(const wire::Node& node, std::size_t max_bytes) {
    const std::string_view text = trimmed(node.text());
    if (text.size() > max_bytes) node.reject(fmt::format("must be at most {} bytes", max_bytes));
    return printable(text);
}

std::string reason_in(const wire::Node& order) {
    const auto reason = order.find("reason");
    return reason ? line_of_text(*reason, max_reason_bytes) : "";
}

relay::PlayerReport named_player(const Backend& backend, const wire::Node& order) {
    const auto id = order["playerId"].whole<std::uint32_t>(1);
    for (auto& player : player_reports(backend)) {
        if (number(player.id) == id) return std::move(player);
    }
    throw Refusal(status::not_found, fmt::format("There is no player {}.", id));
}

std::string name_of(const relay::PlayerReport& player) {
    return display_name(player.id, player.state ? player.state->profile : Profile{});
}

// What tells one ban from the others. A bare key might start with a dash, and pass for a flag on a command line.
std::string handle_of(const Ban& ban) { return ban.identity ? "key:" + wire::key_to_text(*ban.identity) : ban.network; }

// From the file each time, so that an edit by hand, or by another server with this data folder, is not written over.
std::vector<Ban> bans_in_force(const Backend& backend, Instant now) {
    std::vector<Ban> all = backend.load_bans();
    std::erase_if(all, [&](const Ban& ban) { return ban.expires && *ban.expires <= now; });
    return all;
}

void enforce(const Backend& backend, const std::vector<Ban>& all) {
    ask_relay(backend, [all](relay::Relay& relay, Instant now) { relay.set_bans(all, now); });
}

// Stored first, so that whatever the operator is told has been done survives a crash.
void store_and_enforce(const Backend& backend, const std::vector<Ban>& all) {
    backend.save_bans(all);
    enforce(backend, all);
}

Ban ban_on(const relay::PlayerReport& player, bool by_address) {
    Ban made{.identity = player.identity, .name = name_of(player)};
    if (by_address && !player.peer.loopback) made.network = player.peer.network;
    if (made.identity || !made.network.empty()) return made;
    const std::string_view remedy = player.peer.loopback
                                        ? "Their address is loopback, which is never banned. Kick them, or start the "
                                          "server with --secure-only."
                                        : "Ban them by address instead.";
    throw Refusal(status::conflict, fmt::format("{} uses plain JSON, and so has no identity. {}", made.name, remedy));
}

std::vector<Ban> bans_meant_by(std::string_view words, const std::vector<Ban>& all) {
    if (words.empty()) throw Refusal(status::bad_request, "Give the ban's ID, name or address.");
    std::vector<Ban> meant;
    std::ranges::copy_if(all, std::back_inserter(meant), [&](const Ban& ban) { return handle_of(ban) == words; });
    if (!meant.empty()) return meant;
    const std::string typed(words);
    const std::string network = net::is_ip_address(typed) ? net::network_named(typed) : typed;
    std::ranges::copy_if(all, std::back_inserter(meant), [&](const Ban& ban) {
        return handle_of(ban) == fmt::format("key:{}", words) || ban.network == network ||
               equal_ignoring_case(ban.name, words);
    });
    if (meant.empty()) throw Refusal(status::not_found, fmt::format("No ban matches \"{}\".", words));
    if (meant.size() > 1) {
        throw Refusal(status::conflict, fmt::format("{} bans match \"{}\". Give the ID of one.", meant.size(), words));
    }
    return meant;
}

}  // namespace

void bans(const Backend& backend, wire::JsonWriter& json) {
    const std::vector<Ban> all = bans_in_force(backend, relay_time(backend));
    enforce(backend, all);  // Or an edit by hand would be listed, and not hold.
    json.key("bans").list(all, [&](const Ban& ban) {
        json.object([&] {
            json.key("id").text(handle_of(ban));
            json.key("name").text(printable(ban.name));
            json.key("reason").text(printable(ban.reason));
            if (ban.identity) json.key("identity").text(wire::key_to_text(*ban.identity));
            if (!ban.network.empty()) json.key("address").text(ban.network);
            if (ban.expires) json.key("expires").whole(unix_second(*ban.expires));
        });
    });
}

std::string kick(const Backend& backend, const wire::Node& order) {
    const std::string reason = reason_in(order);
    const relay::PlayerReport player = named_player(backend, order);
    const bool kicked = ask_relay(
        backend, [id = player.id, reason](relay::Relay& relay, Instant now) { return relay.kick(id, reason, now); });
    if (!kicked) throw Refusal(status::not_found, fmt::format("{} has just left.", name_of(player)));
    return fmt::format("Kicked {}.", name_of(player));
}

std::string ban(const Backend& backend, const wire::Node& order) {
    const std::string reason = reason_in(order);
    const auto seconds = order.find("seconds");
    const bool by_address = order.find("byAddress") && order["byAddress"].boolean();
    const Instant now = relay_time(backend);

    Ban added = ban_on(named_player(backend, order), by_address);
    added.reason = reason;
    if (seconds) added.expires = now + std::chrono::seconds(seconds->whole<std::uint32_t>(1, longest_ban_seconds));
    std::vector<Ban> all = bans_in_force(backend, now);
    std::erase_if(all, [&](const Ban& ban) { return handle_of(ban) == handle_of(added); });
    all.push_back(added);
    store_and_enforce(backend, all);

    if (!added.network.empty()) return fmt::format("Banned {} and the address {}.", added.name, added.network);
    return fmt::format("Banned {}{}.", added.name, by_address ? " by identity alone: loopback is never banned" : "");
}

std::string unban(const Backend& backend, const wire::Node& order) {
    const std::string words = line_of_text(order["ban"], limits::name_bytes);
    std::vector<Ban> all = bans_in_force(backend, relay_time(backend));
    const Ban lifted = bans_meant_by(words, all).front();
    std::erase_if(all, [&](const Ban& ban) { return handle_of(ban) == handle_of(lifted); });
    store_and_enforce(backend, all);
    return fmt::format("Lifted the ban on {}.", lifted.name.empty() ? handle_of(lifted) : lifted.name);
}

std::string say(const Backend& backend, const wire::Node& order) {
    const std::string text = line_of_text(order["text"], limits::message_bytes);
    if (text.empty()) order["text"].reject("must not be empty");
    ask_relay(backend, [text](relay::Relay& relay, Instant now) { relay.announce(text, now); });
    return "Sent the announcement.";
}

}  // namespace cwo::panel::api
