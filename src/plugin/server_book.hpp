#pragma once

#include <string>
#include <vector>

#include "store/files.hpp"
#include "wire/address.hpp"

namespace cwo::plugin {

struct RecentServer {
    std::string name;
    wire::ServerAddress address;  // With its key, if it came from an invite, and its password.

    bool operator==(const RecentServer&) const = default;
};

// An invite or HOST:PORT, never with the password.
std::string address_text(const wire::ServerAddress& address);

// The servers that the player has joined, and the password of their own. It holds secrets, so its file belongs with
// the keys. A damaged file is named in the log and left alone, and the book then lasts for one launch.
class ServerBook {
public:
    static constexpr std::size_t max_recent = 8;

    explicit ServerBook(store::Path file);

    const std::vector<RecentServer>& recent() const { return recent_; }  // The latest first.
    void remember(RecentServer server);

    // The address with the password that last worked there, unless it brings its own.
    wire::ServerAddress with_password(wire::ServerAddress address) const;
    void forget_password(const wire::ServerAddress& address);

    // Random, and the same from then on, so that last week's invite still works.
    const std::string& hosting_password();
    // False when it could not be saved.
    bool renew_hosting_password();

private:
    bool save() const;

    store::Path file_;
    bool damaged_ = false;
    std::vector<RecentServer> recent_;
    std::string hosting_password_;
};

}  // namespace cwo::plugin
