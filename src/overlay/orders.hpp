#pragma once

#include <string>
#include <variant>

#include "model/event.hpp"
#include "proxy/gesture.hpp"

// What the player asks for.
namespace cwo::overlay {

struct Join {
    std::string address;     // As wire::parse_address takes it. It may hold a password, so it is never logged.
    std::string password{};  // Empty unless the player was asked for one.
    bool operator==(const Join&) const = default;
};

// Also gives up joining.
struct Leave {
    bool operator==(const Leave&) const = default;
};

// With the facts' HostOptions and a random password. The invite is to be copied once it is known.
struct StartHosting {
    bool operator==(const StartHosting&) const = default;
};

struct StopHosting {
    bool operator==(const StopHosting&) const = default;
};

struct CopyInvite {
    bool operator==(const CopyInvite&) const = default;
};

// For the next StartHosting, so that earlier invites no longer let anyone in.
struct RenewPassword {
    bool operator==(const RenewPassword&) const = default;
};

struct Kick {
    PlayerId player{};
    bool ban = false;
    bool operator==(const Kick&) const = default;
};

struct Say {
    std::string text;  // Valid UTF-8 of 1 to limits::chat_bytes.
    Audience audience = Audience::all;
    PlayerId recipient{};
    bool operator==(const Say&) const = default;
};

struct Emote {
    proxy::Gesture gesture{};
    bool operator==(const Emote&) const = default;
};

// "Come here", to everyone.
struct Ping {
    bool operator==(const Ping&) const = default;
};

struct GoTo {
    PlayerId player{};
    bool operator==(const GoTo&) const = default;
};

struct GoBack {
    bool operator==(const GoBack&) const = default;
};

struct ChangeSetting {
    std::string key;  // The name of a member of Settings or HostOptions.
    std::variant<bool, int, std::string> value;
    bool operator==(const ChangeSetting&) const = default;
};

struct RunSelfCheck {
    bool operator==(const RunSelfCheck&) const = default;
};

using Order = std::variant<Join, Leave, StartHosting, StopHosting, CopyInvite, RenewPassword, Kick, Say, Emote, Ping,
                           GoTo, GoBack, ChangeSetting, RunSelfCheck>;

}  // namespace cwo::overlay
