#include "plugin/wording.hpp"

#include <fmt/core.h>

#include "model/profile.hpp"
#include "model/text.hpp"
#include "net/join_advice.hpp"
#include "wire/packets.hpp"

namespace cwo::plugin {
namespace {

using client::Failure;

std::string explain_unverified(std::string_view code) {
    std::string_view claim = "you were turned away";
    if (code == wire::code::banned) claim = "it says that your address is banned";
    if (code == wire::code::too_many_connections) claim = "it says that too many are on from your address";
    if (code == wire::code::busy || code == wire::code::server_full) claim = "it says that it is busy";
    return fmt::format("{} (but the answer may not be from the real server)", claim);
}

// The server words these three for someone who writes a client.
std::string explain_server_error(const Failure& failure) {
    if (failure.code == wire::code::timeout) return "The server heard nothing from your game for too long.";
    if (failure.code == wire::code::rate_limit) return "Your game sent too much at once.";
    if (failure.code == wire::code::protocol) return "The server could not read what your game sent.";
    return failure.detail;
}

std::string explain(const Failure& failure, const wire::ServerAddress& server) {
    using enum Failure::Cause;
    switch (failure.cause) {
        case connection:
            break;
        case server_error:
            return explain_server_error(failure);
        case unknown_host:
        case no_route:
        case connection_refused:
        case connection_timed_out:
            return net::why_unreachable(failure.cause, server);
        case no_answer:
            return "the server does not answer";
        case stopped_reading:
            return "the server has stopped listening";
        case line_too_long:
        case garbled_link:
            return "the server sent something that makes no sense";
        case unverified_error:
            return explain_unverified(failure.code);
        case plain_forbidden:
        case no_secure_link:
            return "This server cannot keep your connection private, so it may be an impostor. "
                   "Ask its host for a new invite.";
        case other_link_version:
            return failure.link_version > wire::link_version
                       ? "This server is newer than your mod. Update Commonwealth Online."
                       : "This server is too old for your mod. Ask its host to update it.";
        case not_the_invites_key:
            return "This is not the server that the invite is for, so it may be an impostor. "
                   "Ask its host for a new invite.";
        case key_changed:
            return fmt::format(
                "This is not the server that you joined before, so it may be an impostor. "
                "Ask its host for a new invite, or remove {} from {}.",
                wire::host_and_port(server), failure.pin_file);
        case password_not_proven:
            return "This server does not know your password, so it may be the wrong one. "
                   "Ask its host for an invite, or join without a password.";
    }
    return failure.detail;
}

std::string explain(const client::Connected& connected) {
    const std::string where = wire::host_and_port(connected.server);
    return fmt::format("Connected to {}, {}{}",
                       connected.server_name.empty() ? where : fmt::format("{} ({})", connected.server_name, where),
                       connected.secure ? "securely" : "without encryption",
                       connected.password_unproven ? ". It may have no password, so anyone could join" : "");
}

std::string explain(const client::Lost& lost) {
    const std::string reason = explain(lost.failure, lost.server);
    return fmt::format("{} {}: {}{} Trying again.", lost.was_online ? "Lost the connection to" : "Cannot reach",
                       wire::host_and_port(lost.server), reason, reason.ends_with('.') ? "" : ".");
}

std::string explain(const client::Refused& refused) { return explain(refused.failure, refused.server); }
std::string explain(const client::DatagramsBlocked& blocked) { return net::why_datagrams_are_blocked(blocked.server); }
std::string explain(const client::PlayerArrived& arrived) {
    return display_name(arrived.player, arrived.name) + (arrived.was_there ? " is here" : " joined");
}
std::string explain(const client::PlayerLeft& left) { return display_name(left.player, left.name) + " left"; }
std::string explain(const client::Announced& said) { return said.text; }
std::string explain(const client::Complaint& complaint) { return "Not accepted: " + complaint.message; }
std::string explain(const client::ProgramMessage& message) { return message.text; }

std::string explain(const client::EventsDropped& dropped) {
    using enum client::EventsDropped::Cause;
    if (dropped.cause == offline) return "A message or emote was not sent, because you are not connected";
    if (dropped.cause == server_too_old) return "This server is too old for messages and emotes";
    return "Some messages and emotes were missed while the game was busy";
}

}  // namespace

std::string in_words(const client::Notice& notice) {
    return printable(std::visit([](const auto& fact) { return explain(fact); }, notice));
}

bool ends_the_attempt(const client::Notice& notice) {
    const auto* message = std::get_if<client::ProgramMessage>(&notice);
    return std::holds_alternative<client::Refused>(notice) || (message != nullptr && message->gave_up);
}

bool asks_for_password(const client::Notice& notice) {
    const auto* refused = std::get_if<client::Refused>(&notice);
    return refused != nullptr && (refused->failure.code == wire::code::password_required ||
                                  refused->failure.code == wire::code::wrong_password);
}

bool is_for_the_log(const client::Notice& notice) {
    return std::holds_alternative<client::Complaint>(notice) || std::holds_alternative<client::EventsDropped>(notice);
}

}  // namespace cwo::plugin
