#include "relay/lists.hpp"

#include <algorithm>

#include "wire/keys.hpp"

namespace cwo::relay {

std::string tag_of(const std::optional<PublicKey>& identity, PlayerId player) {
    return identity ? wire::key_to_text(*identity).substr(0, 4) : std::to_string(number(player));
}

bool Lists::set_allowed(std::vector<Rule> allowed) {
    if (allowed == allowed_) return false;
    allowed_ = std::move(allowed);
    owners_.clear();
    for (const Rule& rule : allowed_)
        if (rule.identity && !rule.name.empty()) owners_.try_emplace(name_key(rule.name), *rule.identity);
    return true;
}

std::optional<Rule> Lists::mute_of(const Peer& peer, const std::optional<PublicKey>& identity) const {
    std::optional<Rule> longest;
    for (const Rule& rule : mutes_) {
        if (!rule.covers(identity, peer.remote_network())) continue;
        if (!longest || rule.expires.value_or(never) > longest->expires.value_or(never)) longest = rule;
    }
    return longest;
}

bool Lists::allows(const Peer& peer, const std::optional<PublicKey>& identity, Instant now) const {
    return std::ranges::any_of(allowed_, [&](const Rule& rule) {
        return rule.covers(identity, peer.network) && now < rule.expires.value_or(never);
    });
}

std::optional<PublicKey> Lists::owner_of(const NameKey& name) const {
    const auto found = owners_.find(name);
    return found == owners_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace cwo::relay
