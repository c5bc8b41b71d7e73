#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/ban.hpp"
#include "model/token_bucket.hpp"
#include "relay/settings.hpp"
#include "relay/transport.hpp"
#include "wire/packets.hpp"

namespace cwo::relay {

wire::Error refusal(std::string_view code, std::string message);
wire::Error busy_refusal();

// " for another 2 hours: REASON", with whichever of the two the rule has, or else a full stop.
std::string terms_of(const Rule& rule, Instant now);

// Who may come in: bans, limits for each network, and the password.
class Gate {
public:
    static constexpr std::size_t max_networks = 16384;

    explicit Gate(const Settings& settings);

    // Counts the connection unless it is refused. leave() undoes that.
    std::optional<wire::Error> enter(const Peer& peer, Instant now);
    void leave(const Peer& peer);

    // False when nothing has changed.
    bool set_bans(std::vector<Ban> bans) { return std::exchange(bans_, std::move(bans)) != bans_; }
    std::optional<wire::Error> check_bans(const Peer& peer, const std::optional<PublicKey>& identity,
                                          Instant now) const;

    void set_password_key(const std::optional<wire::SecretKey>& key) { password_key_ = key; }
    // After a few wrong passwords a network gets one check a second, and its other clients wait their turn.
    bool may_check_password(const Peer& peer, Instant now);
    std::optional<wire::Error> check_password(const Peer& peer, std::string_view proof, std::string_view handshake_hash,
                                              Instant now);

    // Empty without a password. Only for a client that has passed check_password(), or it could be guessed at.
    std::string prove_password(std::string_view handshake_hash) const;

    // Why a client that has not upgraded cannot play.
    wire::Error plain_refusal() const;
    wire::Error full_refusal() const;

private:
    struct Network {
        std::size_t connections = 0;
        TokenBucket connects;
        TokenBucket guesses{1, 3};
    };

    const Settings& settings_;
    std::optional<wire::SecretKey> password_key_;
    std::vector<Ban> bans_;
    std::map<std::string, Network> networks_;
    Instant purged_{};
    TokenBucket all_guesses_{20, 40};
};

}  // namespace cwo::relay
