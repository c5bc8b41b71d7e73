#include "relay/gate.hpp"

#include <fmt/core.h>

#include "model/invariant.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"

namespace cwo::relay {
namespace {

std::string in_words(Duration span) {
    const auto minutes = std::chrono::ceil<std::chrono::minutes>(span).count();
    if (minutes < 120) return fmt::format("{} minute{}", minutes, minutes == 1 ? "" : "s");
    const auto hours = std::chrono::round<std::chrono::hours>(span).count();
    return hours < 48 ? fmt::format("{} hours", hours) : fmt::format("{} days", (hours + 12) / 24);
}

}  // namespace

wire::Error refusal(std::string_view code, std::string message) {
    if (message.size() > limits::message_bytes) message = clipped_utf8(message, limits::message_bytes);
    return {std::string(code), std::move(message), true};
}

wire::Error busy_refusal() { return refusal(wire::code::busy, "The server is busy. Try again in a moment."); }

std::string terms_of(const Rule& rule, Instant now) {
    return fmt::format("{}{}{}", rule.expires ? " for another " + in_words(*rule.expires - now) : "",
                       rule.reason.empty() ? "." : ": ", rule.reason);
}

Gate::Gate(const Settings& settings) : settings_(settings) {
    if (!settings.password.empty()) password_key_ = wire::password_key(settings.password, settings.keys.public_key);
}

std::optional<wire::Error> Gate::enter(const Peer& peer, Instant now) {
    if (auto banned = check_bans(peer, std::nullopt, now)) return banned;
    if (now >= purged_ + 10s) {
        purged_ = now;
        std::erase_if(networks_, [&](const auto& entry) {
            return entry.second.connections == 0 && entry.second.connects.full(now) && entry.second.guesses.full(now);
        });
    }
    if (networks_.size() >= max_networks && !networks_.contains(peer.network)) return busy_refusal();
    const auto allowed = static_cast<double>(settings_.max_per_address);
    Network& network = networks_.try_emplace(peer.network, Network{.connects{allowed / 8, allowed * 2}}).first->second;
    if (!peer.loopback && network.connections >= settings_.max_per_address)
        return refusal(wire::code::too_many_connections,
                       fmt::format("The server allows {} connections from one address.", settings_.max_per_address));
    if (!peer.loopback && !network.connects.take(now))
        return refusal(wire::code::busy, "Your address is connecting too often. Try again in a moment.");
    ++network.connections;
    return std::nullopt;
}

void Gate::leave(const Peer& peer) {
    std::size_t& connections = networks_.at(peer.network).connections;
    invariant(connections > 0, "only a connection that entered leaves");
    --connections;
}

std::optional<wire::Error> Gate::check_bans(const Peer& peer, const std::optional<PublicKey>& identity,
                                            Instant now) const {
    for (const Ban& ban : bans_) {
        if (!ban.covers(identity, peer.remote_network()) || ban.expires.value_or(never) <= now) continue;
        return refusal(wire::code::banned, "You are banned from this server" + terms_of(ban, now));
    }
    return std::nullopt;
}

bool Gate::may_check_password(const Peer& peer, Instant now) {
    return networks_.at(peer.network).guesses.available(now) >= 1 && all_guesses_.available(now) >= 1;
}

std::optional<wire::Error> Gate::check_password(const Peer& peer, std::string_view proof,
                                                std::string_view handshake_hash, Instant now) {
    if (!password_key_) return std::nullopt;
    if (proof.empty())
        return refusal(wire::code::password_required, "This server needs a password. Ask its host for it.");
    if (wire::equal_secrets(proof, wire::password_proof(*password_key_, handshake_hash))) return std::nullopt;
    networks_.at(peer.network).guesses.take(now);
    all_guesses_.take(now);
    return refusal(wire::code::wrong_password, "The password is wrong.");
}

std::string Gate::prove_password(std::string_view handshake_hash) const {
    return password_key_ ? wire::server_password_proof(*password_key_, handshake_hash) : std::string();
}

wire::Error Gate::plain_refusal() const {
    if (password_key_)
        return refusal(wire::code::password_required,
                       "This server needs a password, which only a client on the secure link can give.");
    if (settings_.secure_only)
        return refusal(wire::code::secure_only, "This server takes only clients on the secure link.");
    return full_refusal();
}

wire::Error Gate::full_refusal() const {
    return refusal(wire::code::server_full,
                   fmt::format("The server is full: it has room for {}.", settings_.max_players));
}

}  // namespace cwo::relay
