#include <algorithm>
#include <limits>

#include "model/limits.hpp"
#include "panel/api.hpp"
#include "panel/order.hpp"
#include "wire/keys.hpp"

namespace cwo::panel::api {
namespace {

constexpr std::size_t max_reason_bytes = 256;
constexpr std::int64_t longest_ban_seconds = std::int64_t{100} * 365 * 24 * 3600;

Instant relay_time(const Backend& backend) {
    return ask_relay(backend, [](relay::Relay&, Instant now) { return now; });
}

relay::PlayerReport named_player(const Backend& backend, const Order& order) {
    const auto id = order.whole_number("playerId", 1, std::numeric_limits<std::uint32_t>::max());
    if (!id) throw Refusal(status::bad_request, "\"playerId\" must be given.");
    for (auto& player : ask_relay(backend, [](relay::Relay& relay, Instant now) { return relay.players(now); })) {
        if (number(player.id) == *id) return std::move(player);
    }
    throw Refusal(status::not_found, fmt::format("There is no player {}.", *id));
}

std::string name_of(const relay::PlayerReport& player) {
    const bool named = player.state && player.state->profile.name && !player.state->profile.name->empty();
    return named ? *player.state->profile.name : fmt::format("Player {}", number(player.id));
}

// What tells one ban from the others.
std::string handle_of(const Ban& ban) { return ban.identity ? wire::key_to_text(*ban.identity) : ban.network; }

// From the file each time, so that an edit by hand, or by another server with this data folder, is not written over.
std::vector<Ban> bans_in_force(const Backend& backend, Instant now) {
    std::vector<Ban> all = backend.load_bans();
    std::erase_if(all, [&](const Ban& ban) { return ban.expires && *ban.expires <= now; });
    return all;
}

// Stored first, so that whatever the operator is told has been done survives a crash.
void enforce(const Backend& backend, const std::vector<Ban>& all) {
    backend.save_bans(all);
    ask_relay(backend, [all](relay::Relay& relay, Instant now) { relay.set_bans(all, now); });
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
    std::vector<Ban> meant;
    std::ranges::copy_if(all, std::back_inserter(meant), [&](const Ban& ban) { return handle_of(ban) == words; });
    if (!meant.empty()) return meant;
    std::ranges::copy_if(all, std::back_inserter(meant),
                         [&](const Ban& ban) { return ban.network == words || equal_ignoring_case(ban.name, words); });
    if (meant.empty()) throw Refusal(status::not_found, fmt::format("No ban matches \"{}\".", words));
    if (meant.size() > 1) {
        throw Refusal(status::conflict, fmt::format("{} bans match \"{}\". Give the ID of one.", meant.size(), words));
    }
    return meant;
}

}  // namespace

JsonObject bans(const Backend& backend) {
    return JsonObject().add_each("bans", bans_in_force(backend, relay_time(backend)), [](const Ban& ban) {
        return JsonObject()
            .add("id", handle_of(ban))
            .add("name", ban.name)
            .add("identity", ban.identity ? std::optional(handle_of(ban)) : std::nullopt)
            .add("address", ban.network.empty() ? std::nullopt : std::optional(ban.network))
            .add("reason", ban.reason)
            .add("expires", ban.expires ? std::optional(std::llround(to_unix_seconds(*ban.expires))) : std::nullopt);
    });
}

std::string kick(const Backend& backend, std::string_view body) {
    const Order order(body, {"playerId", "reason"});
    const std::string reason = order.text("reason", max_reason_bytes);
    const relay::PlayerReport player = named_player(backend, order);
    const bool kicked = ask_relay(
        backend, [id = player.id, reason](relay::Relay& relay, Instant now) { return relay.kick(id, reason, now); });
    if (!kicked) throw Refusal(status::not_found, fmt::format("{} has just left.", name_of(player)));
    return fmt::format("Kicked {}.", name_of(player));
}

std::string ban(const Backend& backend, std::string_view body) {
    const Order order(body, {"playerId", "reason", "byAddress", "seconds"});
    const std::string reason = order.text("reason", max_reason_bytes);
    const auto seconds = order.whole_number("seconds", 1, longest_ban_seconds);
    const bool by_address = order.flag("byAddress");
    const Instant now = relay_time(backend);

    Ban added = ban_on(named_player(backend, order), by_address);
    added.reason = reason;
    if (seconds) added.expires = now + std::chrono::seconds(*seconds);
    std::vector<Ban> all = bans_in_force(backend, now);
    std::erase_if(all, [&](const Ban& ban) { return handle_of(ban) == handle_of(added); });
    all.push_back(added);
    enforce(backend, all);

    if (!added.network.empty()) return fmt::format("Banned {} and the address {}.", added.name, added.network);
    return fmt::format("Banned {}{}.", added.name, by_address ? " by identity alone: loopback is never banned" : "");
}

std::string unban(const Backend& backend, std::string_view body) {
    const std::string words = Order(body, {"ban"}).required_text("ban", limits::name_bytes);
    std::vector<Ban> all = bans_in_force(backend, relay_time(backend));
    const Ban lifted = bans_meant_by(words, all).front();
    std::erase_if(all, [&](const Ban& ban) { return handle_of(ban) == handle_of(lifted); });
    enforce(backend, all);
    return fmt::format("Lifted the ban on {}.", lifted.name.empty() ? handle_of(lifted) : lifted.name);
}

std::string say(const Backend& backend, std::string_view body) {
    const std::string text = Order(body, {"text"}).required_text("text", limits::message_bytes);
    ask_relay(backend, [text](relay::Relay& relay, Instant now) { relay.announce(text, now); });
    return fmt::format("Announced: {}", text);
}

}  // namespace cwo::panel::api
