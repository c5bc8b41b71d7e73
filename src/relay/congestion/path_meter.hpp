#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "model/time.hpp"
#include "wire/compact/receipt.hpp"

namespace cwo::relay {

// Measures the path to one secure client from its receipts or, for a client that gives none, from its pings.
class PathMeter {
public:
    struct Queues {
        Duration down{};
        Duration up{};
    };

    // The number that the next DeltaPoses will have, counting from 1.
    std::uint32_t next_message() const { return sent_ + 1; }
    // `spent` is all that the client has been sent so far, this message included.
    void note_message(std::uint64_t spent, Instant now);
    // The messages from `first` on go by the stream, and have left once `end` bytes of it are written.
    void note_streamed(std::uint32_t first, std::uint64_t end) { streamed_ = {first, sent_, end}; }
    // Our own limit has kept back all but `written` bytes of the stream until now. That wait is no delay of the path's.
    void note_held_back(std::uint64_t written, Instant now);
    // Bit n is set if the client has read the message n before the next.
    std::uint32_t acknowledged() const;
    // So much is unanswered, for so long, that more would only lengthen a queue.
    bool stalled(Instant now) const;
    // More than a few messages are unacknowledged, and more still go. The last ones, if lost, never get a receipt.
    bool awaits_receipts(Instant now) const;

    void take_receipt(const wire::Receipt& receipt, Instant now);
    void expect_no_receipts();
    void take_ping(Duration smoothed_round_trip, Instant now);

    // A client without receipts still echoes a Challenge. While its path is in doubt such probes stand in for them,
    // since its pings come late and do not tell how much gets through.
    void set_probing(bool probing);
    // The token of a probe, if one is due. It counts as sent.
    std::optional<std::uint32_t> next_probe(std::uint64_t spent, Instant now);
    void take_echo(std::uint64_t token, Instant now);

    bool gives_receipts() const { return gives_receipts_; }
    // Empty without recent samples.
    std::optional<Queues> queues(Instant now) const;
    // Makes the present delay count as that of the empty path.
    void accept_delay(Instant now);

    // Bytes a second. Empty while there are only pings to go by.
    std::optional<double> delivered() const { return delivered_; }
    // True once for each spell of loss that is far above a few percent.
    bool take_heavy_loss();

    // Empty for a client that gives no receipts.
    std::optional<Duration> jitter_down() const { return gives_receipts_ ? std::optional(jitter_.down) : std::nullopt; }
    std::optional<Duration> jitter_up() const { return gives_receipts_ ? std::optional(jitter_.up) : std::nullopt; }

private:
    struct Message {
        Instant sent{};
        std::uint64_t spent = 0;
    };
    struct Streamed {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
        std::uint64_t end = 0;
    };
    struct Sample {
        Instant taken{};
        Queues queues;
    };
    // Where the measuring of what is delivered last began.
    struct Mark {
        std::uint64_t spent = 0;
        std::uint16_t arrived_ms = 0;
        unsigned judged = 0;
        unsigned lost = 0;
    };

    const Message& message(std::uint32_t number) const { return messages_[number % messages_.size()]; }
    void measure(const wire::Receipt& receipt, Instant now);
    void measure_loss();
    void measure_delay(const wire::Receipt& receipt, Instant now);
    void measure_delivery(const wire::Receipt& receipt);
    void add_sample(Queues queues, Instant now);

    bool gives_receipts_ = false;
    bool probing_ = false;
    bool echoes_come_ = false;
    wire::ReceiptBook echoes_;

    std::array<Message, 128> messages_{};
    Streamed streamed_;
    std::uint32_t sent_ = 0;
    std::uint32_t received_ = 0;  // The newest that the client has read.
    std::uint32_t missing_ = 0;
    std::uint32_t judged_ = 0;  // Those up to it count as either lost or read.

    Duration least_round_trip_ = Duration::max();
    std::uint16_t least_down_ms_ = 0;  // With the unknown difference between the two clocks.
    Duration smoothed_round_trip_{};
    std::array<Sample, 4> samples_{};
    std::size_t sample_count_ = 0;
    Queues jitter_;

    std::optional<Mark> mark_;
    std::optional<double> delivered_;
    unsigned lost_in_a_row_ = 0;
    double recent_loss_ = 0;
};

}  // namespace cwo::relay
