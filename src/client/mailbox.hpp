#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "client/snapshot.hpp"

namespace cwo::client {

// All that the game thread and the network thread share. No lock is held across I/O, and the game thread's calls
// allocate nothing.
class Mailbox {
public:
    static constexpr std::size_t max_outgoing = 64;  // Beyond it the oldest goes; the newest holds the whole state.
    static constexpr std::size_t max_notices = 256;  // Beyond it the oldest goes.

    struct Outgoing {
        std::vector<Transform> transforms;
        std::optional<Sky> sky;
    };

    Mailbox();

    // The game thread's side. A transform carries the whole profile; the link leaves out what the server has.
    void send(const Transform& transform);
    void send(const Sky& sky);
    const Snapshot& latest();  // Valid until the next call.
    std::optional<Notice> next_notice();

    // The network thread's side. `wake` is called on the game thread, when the outbox stops being empty.
    void on_outgoing(std::function<void()> wake);
    void take_outgoing(Outgoing& into);
    Snapshot& draft();  // An older snapshot, to bring up to date and then publish.
    void publish();
    void notify(Notice notice);

private:
    void wake_if_first();

    std::mutex mutex_;
    Outgoing outgoing_;
    std::function<void()> wake_;
    std::deque<Notice> notices_;

    // A triple buffer: each thread owns one snapshot, and swaps it for the spare.
    static constexpr unsigned fresh = 4;
    std::array<Snapshot, 3> snapshots_;
    unsigned reading_ = 0;
    unsigned writing_ = 1;
    std::atomic<unsigned> spare_ = 2;
};

}  // namespace cwo::client
