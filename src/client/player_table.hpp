#pragma once

#include <vector>

#include "client/mailbox.hpp"
#include "wire/compact/pose_order.hpp"
#include "wire/compact/state.hpp"

namespace cwo::client {

// The network thread's remote players: at most limits::players. It tells the mailbox who comes and goes.
class PlayerTable {
public:
    explicit PlayerTable(Mailbox& mailbox) : mailbox_(mailbox) {}

    // A new connection. Transforms stamped before `welcomed`, on the server's clock, are its stored snapshots.
    void begin(PlayerId self, std::optional<Instant> welcomed, Instant now);
    void clear();

    void take_transform(const Transform& transform, Instant now);
    void take_state(const wire::State& state, Instant now);
    void take_pose(PlayerId id, const wire::PackedPose& packed, Instant now);
    void remove(PlayerId id);

    // Copies only the players that differ.
    void copy_to(std::vector<RemotePlayer>& players) const;

private:
    struct Entry {
        RemotePlayer player;
        wire::PoseOrder order;
    };

    std::vector<Entry>::iterator position_of(PlayerId id);
    Entry* find(PlayerId id);
    Entry* find_or_add(const Transform& transform, Instant now);

    Mailbox& mailbox_;
    std::vector<Entry> entries_;  // Sorted by ID.
    PlayerId self_{};
    std::optional<Instant> welcomed_;
    Instant began_{};
};

}  // namespace cwo::client
