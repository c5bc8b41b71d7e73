#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/ids.hpp"
#include "model/time.hpp"
#include "store/shared_list.hpp"

// history.toml, actions.toml and moderators.toml. Times are whole seconds, and text is printable().
namespace cwo::store {

struct Visitor {
    static constexpr std::size_t max_count = 4096;
    static constexpr std::size_t max_names = 8;

    std::optional<PublicKey> identity;
    std::string guest;               // For a plain JSON client, which has none: the ID of its last connection.
    std::vector<std::string> names;  // The latest first.
    std::string network;             // Empty once it has expired.
    bool loopback = false;
    bool only_waited = false;  // They asked for approval, and have never been let in.
    Instant first_seen{};
    Instant last_seen{};
    std::uint32_t visits = 0;
    std::uint32_t kicks = 0;
    std::uint32_t bans = 0;

    std::string name() const { return names.empty() ? "" : names.front(); }
    bool operator==(const Visitor&) const = default;
};

// One thing that the host or a moderator did.
struct Action {
    static constexpr std::size_t max_count = 4096;
    static constexpr std::size_t max_text_bytes = 512;

    Instant time{};
    std::string by;
    std::string action;
    std::string text;  // It holds no address, since moderators read it.
    std::string reason;
    std::string person;
    std::string network;

    bool operator==(const Action&) const = default;
};

struct Moderator {
    static constexpr std::size_t max_count = 256;  // With those whose links were revoked.
    static constexpr std::size_t max_name_bytes = 32;

    std::string name;
    PublicKey token_hash{};  // The token itself is never stored.
    Instant created{};
    bool revoked = false;

    bool operator==(const Moderator&) const = default;
};

SharedList<Visitor> visitor_list(const Path& data_folder);
SharedList<Action> action_list(const Path& data_folder);
SharedList<Moderator> moderator_list(const Path& data_folder);

}  // namespace cwo::store
