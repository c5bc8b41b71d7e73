#pragma once

#include <string>
#include <vector>

#include "relay/pose_sender.hpp"

namespace cwo::relay {

// Keeps one secure client up to date. It sends the difference between what is true and what the client has, so a
// client that falls behind costs no queue of stale updates.
class Viewer {
public:
    static constexpr std::size_t max_unsent_bytes = std::size_t{768} * 1024;
    static constexpr Duration roster_interval = 1s;
    static constexpr std::size_t roster_bytes = 880;  // Under 1 kB with its frame and its TCP and IPv6 headers.
    // A newcomer is told of this many at once, whatever their bytes, so that the list of who is on is whole from the
    // start.
    static constexpr std::size_t first_roster_entries = 128;
    // The most that one player's states may cost, however often they change gear or come back into range.
    static constexpr std::size_t state_bytes_per_second = 16'000;

    // While several players move, a client gets their poses together, this often. It is a little off the senders'
    // 33 ms: in step with them, an unlucky player's poses would always wait a whole tick, or waver between two.
    static constexpr Duration tick = 35'500us;

    // The session has its stream and its datagram path.
    explicit Viewer(Session& session)
        : session_(session), format_(wire::format_for(session.hello.capabilities)), poses_(session) {}

    // Returns how many players were looked at.
    std::size_t update_views(Interest& interest, Instant now);
    void forget(PlayerId departed);

    struct Sent {
        std::size_t writes = 0;
        Instant again = never;  // When there will be more to send, even if nothing else happens.
    };
    // `last_change` is when any player last changed.
    Sent send(const Players& players, Instant last_change, Instant now);

    // Nothing is sent before this, so that what comes meanwhile shares its headers.
    Instant resting_until() const { return resting_until_; }

    bool rerouted(Instant now) const { return session_.path->usable(now) != by_datagram_; }
    bool too_far_behind(Instant now) const {
        return session_.stream->queued_bytes() + session_.outbox.backlog() > max_unsent_bytes ||
               session_.reliable.too_far_behind(now);
    }

private:
    struct Rest {
        PlayerId player;
        Instant until;
    };

    void queue(std::string_view message);
    std::string sealed_frames();
    Instant queue_states(Instant now);
    void send_poses(Sent& sent, Instant now);
    Instant next_tick(Instant now) const;
    void queue_roster(const Players& players, Instant now);

    Session& session_;
    wire::Format format_;
    PoseSender poses_;
    Instant resting_until_{};
    std::vector<View> views_;
    std::vector<Rest> rests_;  // Apart from the views, so that leaving the range does not end one.
    bool by_datagram_ = false;
    bool was_blocked_ = false;
    Instant unblocked_at_{};

    // The roster goes round all players in laps, and sends those who have changed since the lap before began.
    PlayerId roster_next_{};
    Instant roster_due_{};
    Instant lap_began_{};
    Instant previous_lap_began_ = Instant::min();
};

}  // namespace cwo::relay
