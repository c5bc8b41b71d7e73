#pragma once

#include "plugin/invites.hpp"
#include "plugin/talk.hpp"

namespace cwo::plugin {

// Does what the player asks for in one frame, in the window or with a hotkey.
struct OrderRunner {
    void answer_keys() const;

    void operator()(const overlay::Join& order) const;
    // Unlike the key that leaves, this stops the player's own server too.
    void operator()(const overlay::Leave& order) const;
    void operator()(const overlay::StartHosting& order) const;
    void operator()(const overlay::StopHosting& order) const;
    void operator()(const overlay::CopyInvite& /*order*/) const { invites.copy_own(); }
    void operator()(const overlay::RenewPassword& /*order*/) const { session.dialer().renew_hosting_password(); }
    void operator()(const overlay::Kick& order) const { session.dialer().kick(order.player, order.ban); }
    void operator()(const overlay::Say& order) const { talk.say(order, now); }
    void operator()(const overlay::Emote& order) const { talk.emote(order.gesture); }
    void operator()(const overlay::Ping& /*order*/) const { talk.ping(facts, now); }
    void operator()(const overlay::GoTo& order) const;
    void operator()(const overlay::GoBack& order) const;
    void operator()(const overlay::ChangeSetting& order) const;
    void operator()(const overlay::RunSelfCheck& /*order*/) const { game.start_self_check(); }

    fallout4::Game& game;
    Session& session;
    Display& display;
    Talk& talk;
    Invites& invites;
    const overlay::Facts& facts;
    Instant now;

private:
    void answer_window_key() const;
    void answer_toggle_key() const;
};

}  // namespace cwo::plugin
