#pragma once

#include <deque>
#include <exception>
#include <map>
#include <memory>
#include <optional>

#include "net/connection.hpp"
#include "store/timeline.hpp"

namespace cwo::cli {

// Plays a recording once through, with a client for each of its players.
class Replayer {
public:
    struct Progress {
        Duration played{};  // Of the recording's own time.
        std::uint64_t bytes = 0;
        std::uint64_t poses = 0;
        std::size_t players = 0;
    };

    // Each client gets `options`, with an identity of its own.
    Replayer(net::Loop& loop, client::Options options, const store::Path& file, double speed);
    ~Replayer();

    // Does what is due, and says when to call again: `never` at the end. Throws std::runtime_error for a bad line, a
    // refusal or a server that cannot be reached.
    Instant step(Instant now);

    Progress progress() const { return progress_; }

private:
    struct Actor;
    struct Queued {
        store::Cue cue;
        std::shared_ptr<Actor> actor;
        std::uint64_t bytes = 0;
        std::optional<Duration> next_pose_at;
    };

    void read_ahead(Instant now);
    void connect(Actor& actor);
    bool is_ready(Actor& actor, Instant now);
    void play(Queued& queued, Instant now);
    Instant time_of(Duration at) const;

    net::Loop& loop_;
    client::Options options_;
    double speed_;
    std::ifstream file_;
    store::RecordingReader reader_;
    store::Timeline timeline_{reader_};
    std::deque<Queued> queue_;
    std::map<PlayerId, std::shared_ptr<Actor>> cast_;  // Who is on at the end of the queue.
    std::size_t in_the_wings_ = 0;                     // Connected ahead of their first pose.
    bool read_all_ = false;
    std::exception_ptr bad_line_;  // Held until the good lines before it have been played.
    std::optional<Instant> start_;
    std::optional<Instant> waiting_since_;
    Progress progress_;
};

}  // namespace cwo::cli
