#include "relay/pose_sender.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "model/invariant.hpp"

namespace cwo::relay {
namespace {

// Under a limit, messages get rarer rather than smaller than this, or headers would take most of it.
constexpr double least_message_bytes = 200;
// A player this far off is half as urgent as one at arm's length.
constexpr double half_urgent_distance = 1000;
constexpr Duration one_batch = 33ms;

}  // namespace

std::size_t PoseSender::send(std::span<View> views, bool by_datagram, Instant now) {
    wanted_.clear();
    for (View& view : views) {
        const Player& subject = *view.subject;
        if (view.revision == 0 || (view.near ? subject.newest_pose() : subject.newest_key_pose()) <= view.pose)
            continue;
        wanted_.push_back(&view);
        // A large server waits for memory more than it computes.
        __builtin_prefetch(&subject.packed_pose(subject.newest_pose()));
    }
    left_some_out_ = false;
    if (wanted_.empty()) return 0;
    if (wanted_.size() > 1 || (wanted_.front()->id != last_subject_ && now < last_sent_at_ + one_batch))
        several_at_ = now;
    last_subject_ = wanted_.front()->id;
    last_sent_at_ = now;
    if (session_.outbox.budget().limited()) keep_most_urgent(now);

    by_datagram_ = by_datagram;
    datagrams_ = 0;
    for (View* view : wanted_) add(*view, now);
    finish_message(now);
    return datagrams_;
}

// The nearest and the longest unsent.
void PoseSender::keep_most_urgent(Instant now) {
    const double bytes = std::max(session_.outbox.budget().balance(now), least_message_bytes);
    const auto room = static_cast<std::size_t>(bytes / bytes_per_pose_);
    left_some_out_ = wanted_.size() > room;
    if (!left_some_out_) return;
    session_.outbox.budget().note_held_back();
    std::ranges::nth_element(
        wanted_, wanted_.begin() + static_cast<std::ptrdiff_t>(room), std::greater(),
        [&](const View* view) { return to_seconds(now - view->sent_at) / (half_urgent_distance + view->distance); });
    wanted_.resize(room);
    std::ranges::sort(wanted_, {}, &View::id);
}

void PoseSender::add(View& view, Instant now) {
    const Player& subject = *view.subject;
    const std::uint64_t newest = subject.newest_pose();
    const bool all = view.near && !session_.outbox.budget().limited();
    const std::uint64_t count = all ? std::min<std::uint64_t>(newest - view.pose, Player::poses_sent_at_once) : 1;
    const std::uint64_t first = std::max(newest + 1 - count, subject.oldest_readable_pose());

    const bool deltas = uses_deltas();
    const std::size_t most_bytes =
        count * (deltas ? wire::DeltaPoseWriter::max_entry_bytes : wire::PoseListWriter::max_entry_bytes);
    if (message_.size() + most_bytes + wire::GolombWriter::max_pending_bytes > wire::safe_datagram_message_bytes)
        finish_message(now);
    if (message_.empty()) begin_message();
    if (deltas)
        add_delta(view, first);
    else
        for (std::uint64_t pose = first; pose <= newest; ++pose) list_->add(view.id, subject.packed_pose(pose));
    poses_in_message_ += newest + 1 - first;

    view.pose = newest;
    view.sent_at = now;
    // Most of a backlog is never passed on, and the viewer cannot read a short time across the gap.
    if (subject.time() - std::exchange(view.time, subject.time()) > wire::max_pose_gap) view.restate = true;
}

void PoseSender::add_delta(View& view, std::uint64_t first) {
    const Player& subject = *view.subject;
    const std::uint32_t message = session_.flow.meter.next_message();
    const std::uint32_t since = message - std::exchange(view.last_message, message);
    view.in_messages = since < wire::baseline_window ? view.in_messages << since : 0;

    const auto age = static_cast<unsigned>(std::countr_zero(view.in_messages & session_.flow.meter.acknowledged()));
    const auto newest = static_cast<std::uint16_t>(subject.newest_pose());
    const std::uint16_t baseline = view.pose_in_message[(message - age) % wire::baseline_window];
    if (age < wire::baseline_window && static_cast<std::uint16_t>(newest - baseline) < Player::kept_poses)
        deltas_->add(view.id, subject.pose(first), subject.pose(baseline), age);
    else
        deltas_->add_whole(view.id, subject.pose(first));
    for (std::uint64_t pose = first + 1; pose <= subject.newest_pose(); ++pose)
        deltas_->add_next(subject.pose(pose), subject.pose(pose - 1));

    view.in_messages |= 1U;
    view.pose_in_message[message % wire::baseline_window] = newest;
}

void PoseSender::begin_message() {
    if (uses_deltas()) {
        wire::append_message(message_,
                             wire::DeltaPoses{static_cast<std::uint16_t>(session_.flow.meter.next_message())});
        deltas_.emplace(message_);
    } else {
        const wire::Format format = wire::format_for(session_.hello.capabilities);
        wire::append_message(message_, wire::Poses{.format = format});
        list_.emplace(message_, session_.player.id(), format);
    }
}

void PoseSender::finish_message(Instant now) {
    if (message_.empty()) return;
    if (uses_deltas()) deltas_->finish();
    invariant(message_.size() <= wire::safe_datagram_message_bytes, "a message of poses fits through any path");
    if (by_datagram_) {
        session_.path->send(message_, now);
        ++datagrams_;
    } else {
        session_.stream->queue(message_);
        session_.outbox.budget().spend_on_streamed_poses(message_.size(), now);
    }
    if (uses_deltas()) session_.flow.meter.note_message(session_.outbox.budget().spent(), now);
    bytes_per_pose_ +=
        ((static_cast<double>(message_.size()) / static_cast<double>(std::exchange(poses_in_message_, 0))) -
         bytes_per_pose_) /
        4;
    message_.clear();
}

}  // namespace cwo::relay
