#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "net/server_search.hpp"
#include "plugin/server_book.hpp"

namespace cwo::plugin {

// The best way into the server that this game runs.
struct OwnInvite {
    std::string address;  // Host and port.
    std::string line;     // For a friend. It holds the password, so it goes only to the clipboard.
    std::string who;
    std::string advice;
    PublicKey key;
};

// What the network thread has found out, whether or not the player is on a server.
struct Findings {
    std::vector<RecentServer> recent;
    std::vector<net::FoundServer> nearby;
    std::optional<OwnInvite> invite;  // While this game hosts.
};

// Carries findings and messages from the network thread to the game's. No lock is held across I/O.
class Bulletin {
public:
    static constexpr std::size_t max_messages = 32;  // Later ones are dropped.

    template <typename Value>
    void post(Value Findings::* member, std::type_identity_t<Value> value) {
        const std::lock_guard lock(mutex_);
        findings_.*member = std::move(value);
        changed_ = true;
    }

    void tell(std::string message) {
        const std::lock_guard lock(mutex_);
        if (messages_.size() < max_messages) messages_.push_back(std::move(message));
    }

    // Brings `findings` up to date, and returns the messages since the last call.
    std::vector<std::string> read(Findings& findings) {
        const std::lock_guard lock(mutex_);
        if (std::exchange(changed_, false)) findings = findings_;
        return std::exchange(messages_, {});
    }

private:
    std::mutex mutex_;
    Findings findings_;
    bool changed_ = false;
    std::vector<std::string> messages_;
};

}  // namespace cwo::plugin
