#include "relay/congestion/uplink.hpp"

#include <algorithm>
#include <utility>

#include "model/log.hpp"

namespace cwo::relay {
namespace {

constexpr double rate_memory_seconds = 0.5;
constexpr double loss_memory_seconds = 10;
constexpr double least_share = 400;  // Pongs and acknowledgements take half of this, and cannot wait.
constexpr double stream_share_beside_datagrams = 0.5;
// A quiet client whose delay jumps looks like one on a very thin link. Its poses can bear that mistake, but not its
// states and events, so a path's own limit leaves them this much.
constexpr double least_stream_rate = 8000;
// Shares follow demand an interval late, so the sum of them stays a little under a host's cap.
constexpr double cap_margin = 0.95;
constexpr double most_delivered_per_sent = 3;  // A queue that drains gives twice what goes in.
constexpr Duration time_to_tell = 1s;
constexpr Duration doubt_lasts = 5s;
constexpr Duration limit_over_after = 10s;
constexpr Duration log_interval = 5min;

// A client who can give receipts is not slowed for giving none: it then gets no poses, and the first would bring one.
QueueSource queue_source(const Session& session) {
    if (session.hello.capabilities.delta_poses) return QueueSource::receipts;
    return session.flow.meter.delivered() ? QueueSource::probes : QueueSource::pings;
}

// The quickest that covers a quarter of the measured traffic. JSON readers tell of no queue, and so do not count.
QueueSource shared_queue_source(std::span<Session* const> sessions, Instant now) {
    double all = 0;
    double by_receipts = 0;
    double by_probes = 0;
    for (const Session* session : sessions) {
        if (!session->flow.meter.queues(now)) continue;
        const double rate = session->flow.sent.rate;
        all += rate;
        if (queue_source(*session) == QueueSource::receipts) by_receipts += rate;
        if (queue_source(*session) == QueueSource::probes) by_probes += rate;
    }
    if (by_receipts >= all / 4) return QueueSource::receipts;
    return by_receipts + by_probes >= all / 4 ? QueueSource::probes : QueueSource::pings;
}

// Only the way down is excused for `own_delay`. Games that send less do relieve a server that is late.
void control_path(Session& session, Duration shared_queue, Duration own_delay, Instant now) {
    Flow& flow = session.flow;
    const auto queues = flow.meter.queues(now).value_or(PathMeter::Queues{});
    const Duration own_queue = std::max<Duration>(queues.down - own_delay - shared_queue * 5 / 4, {});
    // The first paths to tell of the host's queue took it for their own.
    if (shared_queue > RateControl::queue_to_back_off && own_queue < RateControl::queue_to_back_off)
        flow.down.drop_limit_set_after(now - time_to_tell - shared_queue);
    const LinkReading down{own_queue, flow.meter.delivered().value_or(flow.sent.rate), flow.meter.take_heavy_loss(),
                           !flow.meter.delivered(), queue_source(session)};
    const bool futile_down = flow.down.update(down, flow.held_back, now);
    // The client does not say when it holds back, but it then sends nearly all that it may.
    const bool futile_up =
        flow.up.update({queues.up, flow.received.rate}, flow.received.rate > 0.7 * flow.up.rate(), now);
    if (futile_down || futile_up) flow.meter.accept_delay(now);
}

}  // namespace

void Uplink::add(Session& session, std::size_t sessions, Instant now) const {
    session.outbox.budget().set_rate(std::max(limit() / static_cast<double>(sessions), least_share), now);
}

void Uplink::update(std::span<Session* const> sessions, Instant now) {
    sending_ = 0;
    for (Session* session : sessions) {
        measure(*session, now);
        sending_ += session->flow.sent.rate;
    }
    const Duration own_delay = overwork_.own_delay(now);
    const Duration shared_queue = std::max<Duration>(find_shared_queue(sessions, now) - own_delay, {});
    // Some paths tell of a change sooner than others, so a shared queue accounts for theirs a while longer.
    recent_shared_queue_ = std::max(shared_queue, recent_shared_queue_ - (now - updated_) / 2);
    updated_ = now;
    control_host(sessions, shared_queue, now);
    for (Session* session : sessions) control_path(*session, recent_shared_queue_, own_delay, now);

    const double share = even_share(sessions);
    for (Session* session : sessions) {
        const bool by_datagram = session->path && session->path->usable(now) && !session->hello.declines_poses;
        choose_measuring(*session, by_datagram, sessions.size(), now);
        const double stream_share = by_datagram ? stream_share_beside_datagrams : 1;
        session->outbox.budget().set_rate(std::min(share, session->flow.down.rate()), stream_share,
                                          std::min(share * stream_share, least_stream_rate), now);
    }
    log_changes(sessions, now);
}

void Uplink::measure(Session& session, Instant now) const {
    Flow& flow = session.flow;
    const double seconds = to_seconds(now - updated_);
    flow.sent.update(session.outbox.budget().spent(), seconds, rate_memory_seconds);
    flow.received.update(flow.bytes_received, seconds, rate_memory_seconds);
    if (session.path) {
        flow.datagrams_expected.update(session.path->cipher().expected(), seconds, loss_memory_seconds);
        flow.datagrams_opened.update(session.path->cipher().opened(), seconds, loss_memory_seconds);
    }
    flow.held_back = session.outbox.budget().take_held_back();
    if (flow.held_back) flow.held_back_at = now;
}

// Receipts and probes both have their price, which is always worth paying for a path that is in doubt.
void Uplink::choose_measuring(Session& session, bool by_datagram, std::size_t sessions, Instant now) const {
    Flow& flow = session.flow;
    const Duration queue = flow.meter.queues(now).value_or(PathMeter::Queues{}).down;
    if (queue > overwork_.own_delay(now) + RateControl::queue_to_back_off ||
        std::min(host_.rate(), flow.down.rate()) != unlimited)
        flow.doubted_at = now;
    const bool doubted = now < flow.doubted_at + doubt_lasts;
    if (!session.hello.capabilities.delta_poses) {
        flow.meter.set_probing(by_datagram && doubted);
        return;
    }
    // Deltas may be all that a thin link needs, and then its limit ends.
    if (flow.down.rate() != unlimited) flow.needs_deltas_until = now + 1min;
    flow.spare_deltas =
        sessions > settings_.most_for_delta_poses && !doubted && now > flow.needs_deltas_until && limit() == unlimited;
    if (flow.spare_deltas) flow.meter.expect_no_receipts();
}

// The queue that two thirds of the paths have. One path alone cannot tell whose queue it is. Where players come from
// several networks, each of those counts once and this computer not at all, since a household shares its own line.
Duration Uplink::find_shared_queue(std::span<Session* const> sessions, Instant now) {
    queues_.clear();
    by_network_.clear();
    for (const Session* session : sessions) {
        const auto queues = session->admitted ? session->flow.meter.queues(now) : std::nullopt;
        if (!queues) continue;
        queues_.push_back(queues->down);
        if (!session->peer.loopback) by_network_.emplace_back(session->peer.network, queues->down);
    }
    std::ranges::sort(by_network_);
    by_network_.erase(std::ranges::unique(by_network_, {}, &NetworkQueue::first).begin(), by_network_.end());
    if (by_network_.size() >= 2) {
        queues_.clear();
        for (const NetworkQueue& network : by_network_) queues_.push_back(network.second);
    }
    if (queues_.size() < 2) return {};
    const auto third = queues_.begin() + static_cast<std::ptrdiff_t>((queues_.size() - 1) / 3);
    std::ranges::nth_element(queues_, third);
    return *third;
}

void Uplink::control_host(std::span<Session* const> sessions, Duration shared_queue, Instant now) {
    // A queue so full that it drops every datagram gives no reading, and that must not pass for an empty one.
    const auto awaits_receipts = [&](const Session* session) { return session->flow.meter.awaits_receipts(now); };
    const bool unread = queues_.empty() || (queues_.size() == 1 && queues_.front() > RateControl::queue_to_back_off);
    if (unread && std::ranges::any_of(sessions, awaits_receipts)) return;
    double delivered = 0;
    double measured = 0;
    bool held_back = false;
    for (const Session* session : sessions) {
        const Flow& flow = session->flow;
        std::optional<double> through = flow.meter.queues(now) ? flow.meter.delivered() : std::nullopt;
        // The figure rests on the client's clock, and one false clock must not outweigh the other clients.
        if (through) through = std::min(*through, most_delivered_per_sent * flow.sent.rate);
        delivered += through.value_or(flow.sent.rate);
        measured += through.value_or(0);
        held_back = held_back || (flow.held_back && session->outbox.budget().rate() < flow.down.rate());
    }
    const LinkReading reading{.queue = shared_queue,
                              .delivered = delivered,
                              .coarse = measured < delivered / 4,
                              .source = shared_queue_source(sessions, now)};
    // A limit that the host's cap undercuts is not needed.
    if (!host_.update(reading, held_back && host_.rate() <= limit(), now)) return;
    for (Session* session : sessions) session->flow.meter.accept_delay(now);
}

double Uplink::limit() const {
    const double cap = static_cast<double>(settings_.max_upload_kbit) * 1000 / 8 * cap_margin;
    return std::min(host_.rate(), cap > 0 ? cap : unlimited);
}

// The rate at which the limit is used up when each takes that or, if it needs less, what it needs.
double Uplink::even_share(std::span<Session* const> sessions) {
    double left = limit();
    if (left == unlimited || sessions.empty()) return left;
    demands_.clear();
    for (const Session* session : sessions) {
        const Flow& flow = session->flow;
        demands_.push_back(flow.lately_held_back(updated_) ? flow.down.rate() : flow.sent.rate);
    }
    std::ranges::sort(demands_);
    double share = 0;
    for (std::size_t served = 0; served < demands_.size(); ++served) {
        share = left / static_cast<double>(demands_.size() - served);
        if (demands_[served] >= share) break;
        left -= demands_[served];
    }
    return std::max(share, least_share);
}

void Uplink::log_changes(std::span<Session* const> sessions, Instant now) {
    held_back_ = 0;
    for (Session* session : sessions) {
        Flow& flow = session->flow;
        held_back_ += flow.lately_held_back(now) ? 1 : 0;
        if (!flow.held_back) continue;
        if (session->outbox.budget().rate() < flow.down.rate()) {
            limit_needed_at_ = now;
        } else if (flow.down.rate() != unlimited && now > flow.limit_logged_at + log_interval) {
            flow.limit_logged_at = now;
            log::info("Player {}'s own link is full at about {:.0f} kbit/s, so they get fewer updates",
                      number(session->player.id()), kilobits(flow.down.rate()));
        }
    }
    holding_back_ = now < limit_needed_at_ + Flow::held_back_memory;
    // A line that is barely enough would otherwise fill the log.
    const bool needed = now < limit_needed_at_ + limit_over_after;
    if (std::exchange(told_of_limit_, needed) == needed) return;
    if (!needed)
        log::info("The server is no longer holding back");
    else if (line_is_full())
        log::warning(
            "This computer's upload is full at about {:.0f} kbit/s, so the server is holding back: players get fewer "
            "updates",
            kilobits(limit()));
    else
        log::info("The server is holding back to stay under max_upload, {} kbit/s: players get fewer updates",
                  settings_.max_upload_kbit);
}

bool Uplink::at_rest() const { return !told_of_limit_ && held_back_ == 0 && kilobits(sending_) < 1; }

void Uplink::report(Metrics& metrics) const {
    metrics.upload_kbit = static_cast<std::uint64_t>(kilobits(sending_));
    metrics.upload_limit_kbit = limit() == unlimited ? 0 : static_cast<std::uint64_t>(kilobits(limit()));
    metrics.holding_back = holding_back_ ? 1 : 0;
    metrics.upload_full = holding_back_ && line_is_full() ? 1 : 0;
    metrics.players_held_back = held_back_;
}

}  // namespace cwo::relay
