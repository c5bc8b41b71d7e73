#include "client/mailbox.hpp"

#include <utility>

namespace cwo::client {

Mailbox::Mailbox() { outgoing_.transforms.reserve(max_outgoing); }

void Mailbox::wake_if_first() {
    if (wake_ && outgoing_.transforms.empty() && !outgoing_.sky) wake_();
}

void Mailbox::send(const Transform& transform) {
    const std::scoped_lock lock(mutex_);
    wake_if_first();
    auto& transforms = outgoing_.transforms;
    if (transforms.size() == max_outgoing) {
        supersede(transforms[0], transforms[1]);
        transforms.erase(transforms.begin());
    }
    transforms.push_back(transform);
}

void Mailbox::send(const Sky& sky) {
    const std::scoped_lock lock(mutex_);
    wake_if_first();
    outgoing_.sky = sky;
}

const Snapshot& Mailbox::latest() {
    if ((spare_.load() & fresh) != 0) reading_ = spare_.exchange(reading_) & ~fresh;
    return snapshots_.at(reading_);
}

std::optional<Notice> Mailbox::next_notice() {
    const std::scoped_lock lock(mutex_);
    if (notices_.empty()) return std::nullopt;
    Notice notice = std::move(notices_.front());
    notices_.pop_front();
    return notice;
}

void Mailbox::on_outgoing(std::function<void()> wake) {
    const std::scoped_lock lock(mutex_);
    wake_ = std::move(wake);
}

void Mailbox::take_outgoing(Outgoing& into) {
    into.transforms.clear();
    const std::scoped_lock lock(mutex_);
    into.transforms.swap(outgoing_.transforms);
    outgoing_.transforms.reserve(max_outgoing);
    into.sky = std::exchange(outgoing_.sky, std::nullopt);
}

Snapshot& Mailbox::draft() { return snapshots_.at(writing_); }

void Mailbox::publish() { writing_ = spare_.exchange(writing_ | fresh) & ~fresh; }

void Mailbox::notify(Notice notice) {
    const std::scoped_lock lock(mutex_);
    if (notices_.size() == max_notices) notices_.pop_front();
    notices_.push_back(std::move(notice));
}

}  // namespace cwo::client
