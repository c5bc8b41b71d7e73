#include "relay/congestion/path_meter.hpp"

#include <algorithm>
#include <utility>

namespace cwo::relay {
namespace {

constexpr std::uint32_t reordering = 4;  // A message is lost once so many later ones have come.
constexpr double recent_messages = 50;
constexpr double heavy_loss = 0.18;  // A random loss of 5% is six deviations below it.
// An outage loses many messages in a row and says nothing of the capacity. A full link loses some again and again.
constexpr unsigned longest_counted_loss = 3;
constexpr int delivery_ms = 400;
constexpr unsigned delivery_messages = 5;

// The least of the samples in this span is a queue, and what lies above it is jitter.
constexpr Duration jitter_span = 350ms;
constexpr Duration sample_life = 2500ms;
constexpr Duration probe_interval = 200ms;
constexpr Duration stall = 1s;
constexpr Duration interval_in_a_stall = 250ms;

}  // namespace

void PathMeter::note_message(std::uint64_t spent, Instant now) { messages_[++sent_ % messages_.size()] = {now, spent}; }

void PathMeter::note_held_back(std::uint64_t written, Instant now) {
    if (written >= streamed_.end) return;
    for (std::uint32_t number = streamed_.first; number <= streamed_.last; ++number)
        if (sent_ - number < messages_.size()) messages_[number % messages_.size()].sent = now;
}

std::uint32_t PathMeter::acknowledged() const {
    const std::uint32_t age = next_message() - received_;
    return received_ == 0 || age >= 32 ? 0 : (~missing_ << 1U | 1U) << age;
}

bool PathMeter::awaits_receipts(Instant now) const {
    constexpr std::uint32_t few = 8;
    return gives_receipts_ && sent_ - received_ > few && now < message(sent_).sent + stall;
}

bool PathMeter::stalled(Instant now) const {
    return awaits_receipts(now) && now < message(sent_).sent + interval_in_a_stall &&
           (sent_ - received_ >= messages_.size() || now > message(received_ + 1).sent + stall);
}

void PathMeter::take_receipt(const wire::Receipt& receipt, Instant now) {
    gives_receipts_ = true;
    measure(receipt, now);
}

void PathMeter::set_probing(bool probing) {
    if (std::exchange(probing_, probing) && !probing) expect_no_receipts();
}

void PathMeter::expect_no_receipts() {
    gives_receipts_ = echoes_come_ = false;
    mark_.reset();
    delivered_.reset();
}

std::optional<std::uint32_t> PathMeter::next_probe(std::uint64_t spent, Instant now) {
    if (!probing_ || (sent_ > 0 && now < message(sent_).sent + probe_interval)) return std::nullopt;
    note_message(spent, now);
    return sent_;
}

void PathMeter::take_echo(std::uint64_t token, Instant now) {
    if (!probing_ || token == 0 || token > sent_) return;
    echoes_come_ = true;
    echoes_.note(static_cast<std::uint16_t>(token), now);
    if (const auto receipt = echoes_.take(now)) measure(*receipt, now);
}

void PathMeter::measure(const wire::Receipt& receipt, Instant now) {
    const std::uint16_t age = static_cast<std::uint16_t>(sent_) - receipt.newest;
    if (age >= sent_ || sent_ - age < received_) return;
    const bool is_news = std::exchange(received_, sent_ - age) != received_;
    missing_ = receipt.missing;
    measure_loss();
    if (!is_news || age >= messages_.size()) return;
    measure_delay(receipt, now);
    measure_delivery(receipt);
}

void PathMeter::measure_loss() {
    // What a receipt no longer covers is not judged.
    if (received_ - judged_ > 33) judged_ = received_ - 33;
    while (judged_ + reordering < received_) {
        const unsigned lost = missing_ >> (received_ - ++judged_ - 1) & 1U;
        lost_in_a_row_ = lost == 0 ? 0 : lost_in_a_row_ + 1;
        if (lost_in_a_row_ <= longest_counted_loss) recent_loss_ += (lost - recent_loss_) / recent_messages;
        if (!mark_) continue;
        ++mark_->judged;
        mark_->lost += lost;
    }
}

void PathMeter::measure_delay(const wire::Receipt& receipt, Instant now) {
    const Instant sent = message(received_).sent;
    const Duration round_trip = std::max<Duration>(now - sent - receipt.held_ms * 1ms, {});
    least_round_trip_ = std::min(least_round_trip_, round_trip);
    const Duration both = round_trip - least_round_trip_;
    if (!gives_receipts_) {
        add_sample({.down = both}, now);
        return;
    }

    // The one-way delay says which way the queue lies. It can be no longer than both together, nor shorter than none,
    // and holding it to that follows a clock that drifts or steps.
    const auto down_ms = static_cast<std::uint16_t>(receipt.arrived_ms - wire::low_milliseconds(sent));
    const Duration down = std::clamp<Duration>(static_cast<std::int16_t>(down_ms - least_down_ms_) * 1ms, {}, both);
    least_down_ms_ = static_cast<std::uint16_t>(down_ms - (down + 500us) / 1ms);
    add_sample({down, both - down}, now);
}

void PathMeter::measure_delivery(const wire::Receipt& receipt) {
    const Mark here{message(received_).spent, receipt.arrived_ms};
    const int elapsed_ms = mark_ ? static_cast<std::uint16_t>(here.arrived_ms - mark_->arrived_ms) : 0;
    // Among very few messages, one that is lost by chance would halve the figure.
    if (mark_ && (elapsed_ms < delivery_ms || (mark_->judged < delivery_messages && elapsed_ms < 3 * delivery_ms)))
        return;
    if (mark_) {
        const double arrived_share = 1 - (mark_->lost / std::max<double>(mark_->judged, 1));
        delivered_ = static_cast<double>(here.spent - mark_->spent) * arrived_share * 1000 / elapsed_ms;
    }
    mark_ = here;
}

void PathMeter::take_ping(Duration smoothed_round_trip, Instant now) {
    const Duration before = std::exchange(smoothed_round_trip_, smoothed_round_trip);
    if (gives_receipts_ || echoes_come_ || smoothed_round_trip == before) return;
    // Our clients weigh each new round trip by a quarter. Undoing that shows a queue seconds sooner. Two pongs between
    // pings would make it overshoot, so it does not set the least.
    const Duration latest = before == Duration{} ? smoothed_round_trip : 4 * smoothed_round_trip - 3 * before;
    least_round_trip_ = std::min(least_round_trip_, smoothed_round_trip);
    add_sample({.down = std::max<Duration>(latest - least_round_trip_, {})}, now);
}

void PathMeter::add_sample(Queues queues, Instant now) {
    if (sample_count_ > 0) {
        const Queues& last = samples_[(sample_count_ - 1) % samples_.size()].queues;
        // As RFC 3550 has it.
        jitter_.down += (std::chrono::abs(queues.down - last.down) - jitter_.down) / 16;
        jitter_.up += (std::chrono::abs(queues.up - last.up) - jitter_.up) / 16;
    }
    samples_[sample_count_++ % samples_.size()] = {now, queues};
}

std::optional<PathMeter::Queues> PathMeter::queues(Instant now) const {
    const auto back = [&](std::size_t count) -> const Sample& {
        return samples_[(sample_count_ - 1 - count) % samples_.size()];
    };
    if (sample_count_ < 2 || now > back(0).taken + sample_life) return std::nullopt;
    Queues least = back(0).queues;
    for (std::size_t count = 1; count < std::min(sample_count_, samples_.size()); ++count) {
        if (count > 1 && back(count).taken + jitter_span < back(0).taken) break;
        least = {std::min(least.down, back(count).queues.down), std::min(least.up, back(count).queues.up)};
    }
    return least;
}

void PathMeter::accept_delay(Instant now) {
    const auto present = queues(now);
    if (!present) return;
    least_round_trip_ += present->down + present->up;
    least_down_ms_ = static_cast<std::uint16_t>(least_down_ms_ + present->down / 1ms);
    sample_count_ = 0;
}

bool PathMeter::take_heavy_loss() {
    if (recent_loss_ < heavy_loss) return false;
    recent_loss_ = 0;
    return true;
}

}  // namespace cwo::relay
