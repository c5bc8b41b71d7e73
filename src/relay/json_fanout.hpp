#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "relay/flush_timer.hpp"
#include "relay/outbox.hpp"
#include "relay/player.hpp"
#include "relay/settings.hpp"
#include "wire/packets.hpp"

namespace cwo::relay {

// Gets every line to every JSON client but its author. A line is encoded once into a batch that all readers share,
// and each reader costs one write for each flush.
class JsonFanout {
public:
    // With the socket's own buffer, these two keep a reader's cost under 1 MiB.
    static constexpr std::size_t max_backlog_bytes = std::size_t{576} * 1024;
    static constexpr std::size_t max_missed_bytes = std::size_t{192} * 1024;
    static constexpr std::size_t max_batch_bytes = std::size_t{256} * 1024;

    JsonFanout(const Settings& settings, const Players& players, Metrics& metrics)
        : settings_(settings), players_(players), metrics_(metrics) {}

    // Sends the late-join snapshot after `wait`, as if the reader had joined only then.
    void add_reader(PlayerId id, Outbox& outbox, Duration wait, Instant now);
    void remove_reader(PlayerId id) { readers_.erase(id); }

    // A reader who is behind skips these, and later gets the present state in their place.
    void publish(const Transform& transform, Instant now);
    void publish_passing(std::string_view line, PlayerId author, Instant now);
    // A reader who is behind gets this late, but gets it.
    void publish_lasting(std::string_view line, Instant now);

    void on_drained(PlayerId id, Instant now);

    Instant due() const { return timer_.due(); }
    Instant rested() const { return readers_.empty() ? never : timer_.rested(); }
    void flush(Instant now);

    // Readers who have missed too much to catch up.
    std::vector<PlayerId> take_lost_causes() { return std::exchange(lost_causes_, {}); }

private:
    struct Span {
        std::size_t begin;
        std::size_t end;
    };

    struct Reader {
        Outbox* outbox = nullptr;
        std::size_t joined_at = 0;  // In the batch: what came before is in its snapshot.
        std::vector<Span> own_lines;
        std::size_t snapshot_bytes = 0;  // The present state is allowed on top of the backlog.
        std::optional<Instant> skipping_since;
        std::string missed;
        Instant begins_at = never;  // Set while it waits for its first snapshot.
    };

    bool wanted() const { return !readers_.empty() || settings_.record; }
    void added(std::size_t begin, PlayerId author, Instant now);
    void send_batch(PlayerId id, Reader& reader, Instant now);
    void send_snapshot(PlayerId id, Reader& reader, Instant changed_since, Instant now);

    const Settings& settings_;
    const Players& players_;
    Metrics& metrics_;
    std::map<PlayerId, Reader> readers_;
    std::string batch_;
    std::vector<Span> lasting_lines_;
    Instant oldest_in_batch_ = never;
    std::vector<std::string_view> parts_;
    std::vector<PlayerId> lost_causes_;
    FlushTimer timer_{10ms};
};

}  // namespace cwo::relay
