#include "client/trust.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cwo::client {
namespace {

std::optional<std::string> reason_for_security(const Options& options) {
    if (!options.password.empty()) return "a password is set";
    if (options.server.key) return "the invite has a key";
    if (options.pin) return fmt::format("this server had the secure link before (its key is in {})", options.pin_file);
    return std::nullopt;
}

}  // namespace

std::optional<std::string> check_before_dialling(const Options& options) {
    const auto reason = options.plain ? reason_for_security(options) : std::nullopt;
    if (!reason) return std::nullopt;
    return fmt::format("Refusing to downgrade to plain JSON: {}.", *reason);
}

bool will_upgrade(const Options& options, const wire::Welcome& welcome) {
    return !options.plain && std::ranges::count(welcome.link_versions, wire::link_version) > 0;
}

std::optional<std::string> check_staying_plain(const Options& options, const wire::Welcome& welcome) {
    const auto reason = reason_for_security(options);
    const bool other_version = !options.plain && !welcome.link_versions.empty();
    if (other_version && (reason || !welcome.admitted))
        return fmt::format(
            "The server's secure link is version {} and ours is version {}. Whichever side is older needs an update.",
            welcome.link_versions.back(), wire::link_version);
    if (!reason) return std::nullopt;
    return fmt::format("The server does not offer the secure link, and {}. Refusing to downgrade to plain JSON.",
                       *reason);
}

std::optional<std::string> check_server_key(const Options& options, const PublicKey& key) {
    if (options.server.key) {
        if (options.server.key == key) return std::nullopt;
        return "The server's key is not the one in the invite, so it may be an impostor. Ask its host for a new "
               "invite.";
    }
    if (!options.pin || options.pin == key) return std::nullopt;
    return fmt::format(
        "The server's key has changed, so it may be an impostor. Ask its host for a new invite, or, if you know why it "
        "changed, remove {} from {}.",
        wire::host_and_port(options.server), options.pin_file);
}

bool is_about_a_line(const wire::Error& error) {
    return error.code == wire::code::bad_json || error.code == wire::code::bad_field ||
           error.code == wire::code::too_deep;
}

bool is_passing(const wire::Error& error, bool after_steady_play) {
    // We never flood: a server that took our pace until now has had our packets pile up in a stall.
    if (error.code == wire::code::rate_limit) return after_steady_play;
    return error.code == wire::code::busy || error.code == wire::code::timeout || error.code == wire::code::shutdown;
}

}  // namespace cwo::client
