#include "client/trust.hpp"

#include <algorithm>
#include <array>

#include "model/text.hpp"

namespace cwo::client {
namespace {

using Cause = Failure::Cause;

Safeguard safeguard_of(const Options& options) {
    if (!options.password.empty()) return Safeguard::password;
    if (options.server.key) return Safeguard::invite;
    return options.pin ? Safeguard::pin : Safeguard::none;
}

}  // namespace

std::optional<Failure> check_before_dialling(const Options& options) {
    if (!options.plain || safeguard_of(options) == Safeguard::none) return std::nullopt;
    return Failure{.cause = Cause::plain_forbidden, .safeguard = safeguard_of(options), .pin_file = options.pin_file};
}

bool will_upgrade(const Options& options, const wire::Welcome& welcome) {
    return !options.plain && std::ranges::count(welcome.link_versions, wire::link_version) > 0;
}

std::optional<Failure> check_staying_plain(const Options& options, const wire::Welcome& welcome) {
    const Safeguard safeguard = safeguard_of(options);
    const bool other_version = !options.plain && !welcome.link_versions.empty();
    if (other_version && (safeguard != Safeguard::none || !welcome.admitted))
        return Failure{.cause = Cause::other_link_version, .link_version = welcome.link_versions.back()};
    if (safeguard == Safeguard::none) return std::nullopt;
    return Failure{.cause = Cause::no_secure_link, .safeguard = safeguard, .pin_file = options.pin_file};
}

std::optional<Failure> check_server_key(const Options& options, const PublicKey& key) {
    if (options.server.key) {
        if (options.server.key == key) return std::nullopt;
        return Failure{Cause::not_the_invites_key};
    }
    if (!options.pin || options.pin == key) return std::nullopt;
    return Failure{.cause = Cause::key_changed, .pin_file = options.pin_file};
}

std::optional<Failure> check_unproven_password(const Options& options, const wire::Welcome& welcome) {
    // Its key has shown who it is, and its host may have taken the password off.
    if (options.server.key || options.pin) return std::nullopt;
    // The first release cannot prove a password, but with one it admits nobody before the handshake.
    if (!welcome.capabilities.password_proof && !welcome.admitted) return std::nullopt;
    return Failure{Cause::password_not_proven};
}

Failure failure_of(const wire::Error& error, const Options& options, bool encrypted) {
    if (encrypted || safeguard_of(options) == Safeguard::none)
        return {Cause::server_error, printable(error.message.empty() ? error.code : error.message),
                printable(error.code)};
    // These are what a real server says before a handshake.
    namespace code = wire::code;
    constexpr std::array known{
        code::banned,  code::too_many_connections, code::server_full, code::version, code::busy, code::timeout,
        code::shutdown};
    return {Cause::unverified_error, {}, std::ranges::count(known, error.code) > 0 ? error.code : std::string()};
}

bool is_about_a_line(const wire::Error& error) {
    namespace code = wire::code;
    constexpr std::array codes{code::bad_json,  code::bad_field,   code::too_deep,
                               code::bad_event, code::event_limit, code::not_delivered};
    return std::ranges::count(codes, error.code) > 0;
}

bool is_passing(const Failure& error, bool after_steady_play, bool lately_lost) {
    if (error.cause == Cause::unverified_error) return true;
    // Our own lost connection may still hold the place that we need.
    if (error.code == wire::code::too_many_connections || error.code == wire::code::server_full) return lately_lost;
    // We never flood: a server that took our pace until now has had our packets pile up in a stall.
    if (error.code == wire::code::rate_limit) return after_steady_play;
    return error.code == wire::code::busy || error.code == wire::code::timeout || error.code == wire::code::shutdown;
}

}  // namespace cwo::client
