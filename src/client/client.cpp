#include "client/client.hpp"

#include <algorithm>
#include <utility>

#include "client/trust.hpp"
#include "model/text.hpp"

namespace cwo::client {
namespace {

constexpr Duration drain_check_interval = 50ms;
constexpr Duration steady_play = 15s;
constexpr Duration lost_connection_lingers = 60s;  // On a server that has not noticed the loss.
constexpr Duration last_words_limit = 1s;
constexpr Duration steady_connection = 2s;  // One that lasted this long starts the back-off afresh.

}  // namespace

Client::Client(Options options, Link& link, Mailbox& mailbox)
    : options_(std::move(options)), link_(link, status_.bytes_sent), mailbox_(mailbox), players_(mailbox, options_) {}

void Client::dial(Instant now) {
    if (const auto objection = check_before_dialling(options_)) {
        refuse(*objection);
        return;
    }
    // Not done on hanging up, when a caller further up may still be reading from them.
    secure_.reset();
    lines_ = {};
    stage_ = Stage::dialling;
    deadline_ = now + dial_limit;
    link_.dial(options_.server);
}

void Client::on_connected(bool loopback, Instant now, bool discovered) {
    if (stage_ != Stage::dialling) return;
    loopback_ = loopback;
    discovered_ = discovered;
    stage_ = Stage::awaiting_welcome;
    deadline_ = now + silence_limit;
    status_.reached = changed_ = true;
}

void Client::on_unreachable(Failure::Cause cause, Instant now) {
    if (stage_ == Stage::dialling) lose({cause}, now);
}

void Client::go_online(PlayerId self, bool password_unproven, Instant now) {
    stage_ = Stage::online;
    deadline_ = secure_ ? now + silence_limit : never;
    online_since_ = now;
    outage_told_.reset();
    status_.phase = Phase::online;
    status_.self = self;
    status_.visits = !welcome_.no_visits;
    players_.begin(self, welcome_.server_time, now);
    place_sent_ = {};
    profile_sent_ = {};
    newest_unsent_ = newest_.has_value();
    if (newest_) newest_->movement = MovementType::normal;

    if (!secure_ && !options_.name.empty()) send_packet(wire::Introduce{options_.name});
    mailbox_.notify(
        Connected{options_.server, printable(welcome_.server_name), self, secure_.has_value(), password_unproven});
    if (options_.on_packet)
        options_.on_packet(wire::Welcome{.player = self,
                                         .server_time = welcome_.server_time,
                                         .server_name = welcome_.server_name,
                                         .merges_state = true,
                                         .capabilities = welcome_.capabilities,
                                         .no_visits = welcome_.no_visits});
}

void Client::on_closed(std::string_view reason, Instant now) {
    if (stage_ == Stage::resting || stage_ == Stage::refused) return;
    if (last_words_ && now < last_words_at_ + last_words_limit)
        lose_or_refuse(*last_words_, now);
    else
        lose({Failure::Cause::connection, printable(reason)}, now);
}

void Client::lose_or_refuse(Failure error, Instant now) {
    if (is_passing(error, online_since_ <= now - steady_play, now < lost_at_ + lost_connection_lingers))
        lose(std::move(error), now);
    else
        refuse(std::move(error));
}

void Client::lose(Failure failure, Instant now) {
    // Being turned away is news, even in an outage that began in another way.
    constexpr auto turned_away = Failure::Cause::unverified_error;
    if (!outage_told_ || (failure.cause == turned_away && outage_told_ != turned_away)) {
        outage_told_ = failure.cause;
        mailbox_.notify(Lost{options_.server, std::move(failure), stage_ == Stage::online});
    }
    rest(now);
}

void Client::rest(Instant now) {
    if (online_since_ <= now - steady_connection) retry_ = first_retry;
    if (stage_ == Stage::online) lost_at_ = now;
    hang_up(Stage::resting);
    deadline_ = now + retry_;
    retry_ = std::min(2 * retry_, longest_retry);
}

void Client::complain(const wire::Error& error) {
    mailbox_.notify(Complaint{printable(error.code), printable(error.message)});
}

void Client::refuse(Failure failure) {
    mailbox_.notify(Refused{options_.server, std::move(failure)});
    hang_up(Stage::refused);
    status_.phase = Phase::refused;
    deadline_ = never;
}

// A wrong server that a search turned up says nothing of the one that the invite names, so the player is not alarmed.
// One of another version may well be the right one.
void Client::reject_server(Failure objection, Instant now) {
    if (!discovered_)
        refuse(std::move(objection));
    else if (objection.cause == Failure::Cause::other_link_version)
        lose(std::move(objection), now);
    else
        rest(now);
}

void Client::hang_up(Stage next) {
    link_.hang_up();
    stage_ = next;
    online_since_ = never;
    last_words_.reset();
    players_.clear();
    status_ = {.bytes_received = status_.bytes_received, .bytes_sent = status_.bytes_sent};
    sky_ = {.revision = sky_.revision, .override_revision = sky_.override_revision};
    changed_ = true;
}

Instant Client::poll(Instant now) {
    if (now >= deadline_) {
        if (stage_ == Stage::resting)
            dial(now);
        else
            lose({connected() ? Failure::Cause::no_answer : Failure::Cause::connection_timed_out}, now);
    }
    if (connected() && link_.unsent() > stalled_unsent_bytes) lose({Failure::Cause::stopped_reading}, now);
    send_outgoing(now);
    Instant next = deadline_;
    const bool drained = link_.unsent() == 0;
    changed_ = std::exchange(status_.drained, drained) != drained || changed_;
    if (stage_ == Stage::online && (newest_unsent_ || !drained || mailbox_.has_outgoing_events()))
        next = std::min(next, now + drain_check_interval);
    if (stage_ == Stage::online && secure_) {
        next = std::min(next, secure_->poll(now));
        changed_ = changed_ || secure_->by_datagram(now) != status_.datagrams;
        if (!datagrams_judged_ && (secure_->by_datagram(now) || now >= online_since_ + datagram_patience)) {
            datagrams_judged_ = true;
            if (!secure_->by_datagram(now)) mailbox_.notify(DatagramsBlocked{options_.server});
        }
    }
    if (std::exchange(changed_, false)) publish(now);
    return next;
}

void Client::publish(Instant now) {
    if (stage_ == Stage::online && secure_) secure_->report(status_, now);
    Snapshot& snapshot = mailbox_.draft();
    snapshot.link = status_;
    snapshot.sky = sky_;
    players_.copy_to(snapshot.players);
    mailbox_.publish();
}

}  // namespace cwo::client
