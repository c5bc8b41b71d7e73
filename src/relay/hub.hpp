#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "relay/congestion/uplink.hpp"
#include "relay/gate.hpp"
#include "relay/json_fanout.hpp"
#include "relay/lists.hpp"
#include "relay/secure_fanout.hpp"
#include "relay/session.hpp"
#include "relay/sky_share.hpp"

namespace cwo::relay {

// The table of sessions, and what happens to everyone when one of them comes, speaks or goes.
class Hub {
public:
    static constexpr Duration upgrade_wait = 3s;
    // Connections that hold no slot. A new one pushes out the oldest, so that idlers cannot lock the door.
    static constexpr std::size_t max_unproven = 256;
    // Those who wait for approval. A new one pushes out the oldest, whose game will try again.
    static constexpr std::size_t max_waiting = 128;

    Hub(Settings settings, Transport& transport);

    Session* find(ConnectionId id);
    Session* find(PlayerId id);
    Session* find(wire::SessionId id);
    std::vector<Session*> sessions() const;  // A copy, so that sessions may end while it is walked.

    // Coming in, in admission.cpp.
    void connect(ConnectionId id, Peer peer, Instant now);
    // The session leaves the JSON readers and keeps its slot, if it has one.
    void begin_upgrade(Session& session);
    // Takes over the identity's old session, then needs a slot.
    void admit_secure(Session& session, Instant now);

    // Approval and the lists, in approval.cpp.
    // A client that has not upgraded, on a server that asks for approval, begins to wait.
    void stay_plain(Session& session, Instant now);
    void let_in(Session& session, Instant now);
    // After a change of the lists: who is muted, who comes in, and whose name is whose.
    void apply_lists(Instant now);
    void change_settings(const Settings& wanted, Instant now);

    // A name that is not valid, or that comes after the first transform, counts for nothing. Names are in naming.cpp.
    void introduce(Session& session, std::string name, Instant now);

    // An ended session stays in memory until the next poll, so a caller need only check open().
    void refuse(Session& session, const wire::Error& error, Instant now);
    void end(Session& session, std::string_view why, Instant now);
    void shut_down(Instant now);

    // Counts a packet against the session's rate, and refuses a flood.
    bool allow_packet(Session& session, double weight, Instant now);
    void reject_line(Session& session, std::string_view code, std::string message, Instant now);

    // The line arrives once, after its author's earlier lines. A session that is not playing gets none.
    void deliver(Session& session, Shared<std::string> line, Instant now, Precedence precedence = {});
    void record(std::string_view line, Instant now) { json_.record(line, now); }
    void tell_everyone(const wire::Packet& packet, Instant now);

    void relay_json(Session& session, Transform transform, Instant now);
    void relay_secure(Session& session, Transform transform, std::uint8_t leg, Instant now);
    void relay_sky(Session& session, const wire::WorldState& state, Instant now);

    // Makes a flush follow a move between UDP and TCP, even when nobody is moving.
    void check_route(const Session& session, Instant now) { secure_.check_route(session.player.id(), now); }
    void on_writable(Session& session, Instant now);
    Instant flush_due(Instant now);  // Does the fan-out that is due, and says when more will be.

    Instant rested() const { return std::min(json_.rested(), secure_.rested()); }

    const Settings& settings() const { return settings_; }
    const Uplink& uplink() const { return uplink_; }
    Gate& gate() { return gate_; }
    Lists& lists() { return lists_; }
    SkyShare& sky() { return sky_; }
    Metrics& metrics() { return metrics_; }

private:
    std::optional<wire::Error> pass_gate(const Peer& peer, Instant now);
    Instant tend_uplink(Instant now);
    void take_slot(Session& session);
    void start_json(Session& session, Instant now);
    void start_secure(Session& session, Instant now);
    void greet(Session& session, Instant now);
    void look_up(Session& session, Instant now);
    bool must_wait(const Session& session) const { return settings_.approval && !session.allowed; }
    void begin_waiting(Session& session, Instant now);
    static void remind(Session& session, Instant now);
    void claim_name(Session& session, const Shared<std::string>& name, Instant now);
    void give_label(Session& session);
    void note_visit(Session& session, Instant now) const;
    void greet_with_sky(Session& session, Instant now);
    void complete(Session& session, Transform& transform, Instant now);
    void note_change(Session& session, const Shared<std::string>& old_name, bool path_broke, Instant now);
    void settle_players(Instant now);

    Settings settings_;
    Transport& transport_;
    Metrics metrics_;
    Gate gate_;
    Lists lists_;
    SkyShare sky_;
    Players players_;
    JsonFanout json_;
    SecureFanout secure_;
    Uplink uplink_;
    Instant uplink_due_ = never;
    std::uint64_t bytes_at_uplink_update_ = 0;

    std::unordered_map<ConnectionId, std::unique_ptr<Session>> by_connection_;
    std::map<PlayerId, Session*> by_player_;
    // Flat, since every datagram looks here and a large server waits for memory more than it computes.
    boost::unordered_flat_map<wire::SessionId, Session*> by_datagram_session_;
    std::set<PlayerId> unproven_;
    std::set<PlayerId> waiting_;
    std::vector<std::unique_ptr<Session>> ended_;
    std::uint32_t last_player_ = 0;
    Instant next_settle_ = never;
    TokenBucket refusal_logs_{2, 20};
};

}  // namespace cwo::relay
