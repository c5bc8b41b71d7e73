#include "client/client.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "client/trust.hpp"
#include "model/text.hpp"
#include "wire/json.hpp"

namespace cwo::client {
namespace {

constexpr Duration drain_check_interval = 50ms;
constexpr Duration steady_play = 15s;
constexpr Duration last_words_limit = 1s;
constexpr Duration steady_connection = 2s;  // One that lasted this long starts the back-off afresh.

}  // namespace

Client::Client(Options options, Link& link, Mailbox& mailbox)
    : options_(std::move(options)), link_(link, status_.bytes_sent), mailbox_(mailbox), players_(mailbox) {}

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

void Client::on_connected(bool loopback, Instant now) {
    if (stage_ != Stage::dialling) return;
    loopback_ = loopback;
    stage_ = Stage::awaiting_welcome;
    deadline_ = now + silence_limit;
}

void Client::go_online(PlayerId self, Instant now) {
    stage_ = Stage::online;
    deadline_ = secure_ ? now + silence_limit : never;
    online_since_ = now;
    outage_told_ = false;
    status_.phase = Phase::online;
    status_.self = self;
    players_.begin(self, welcome_.server_time, now);
    profile_sent_ = {};
    newest_unsent_ = newest_.has_value();
    if (newest_) newest_->movement = MovementType::normal;

    const std::string where = wire::host_and_port(options_.server);
    const std::string server =
        welcome_.server_name.empty() ? where : fmt::format("{} ({})", welcome_.server_name, where);
    mailbox_.notify(
        {Notice::Kind::connected, printable(fmt::format("Connected to {} as player {}, over {}", server, number(self),
                                                        secure_ ? "the secure link" : "plain JSON"))});
}

void Client::on_closed(std::string_view reason, Instant now) {
    if (stage_ == Stage::resting || stage_ == Stage::refused) return;
    if (last_words_ && now < last_words_at_ + last_words_limit)
        close_for(wire::Error(*last_words_), now);
    else
        lose(reason, now);
}

void Client::close_for(const wire::Error& error, Instant now) {
    const std::string& words = error.message.empty() ? error.code : error.message;
    if (is_passing(error, online_since_ <= now - steady_play))
        lose(words, now);
    else
        refuse(words);
}

void Client::lose(std::string_view reason, Instant now) {
    if (reason.ends_with('.')) reason.remove_suffix(1);
    if (!std::exchange(outage_told_, true)) {
        const std::string_view what = stage_ == Stage::online ? "Lost the connection to" : "Cannot reach";
        const std::string cause =
            printable(fmt::format("{} {}: {}.", what, wire::host_and_port(options_.server), reason));
        mailbox_.notify({Notice::Kind::lost, cause + " Trying again.", cause});
    }
    if (online_since_ <= now - steady_connection) retry_ = first_retry;
    hang_up(Stage::resting);
    deadline_ = now + retry_;
    retry_ = std::min(2 * retry_, longest_retry);
}

void Client::refuse(std::string_view reason) {
    mailbox_.notify({Notice::Kind::refused, printable(reason)});
    hang_up(Stage::refused);
    status_.phase = Phase::refused;
    deadline_ = never;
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
            lose("the server does not answer", now);
    }
    if (connected() && link_.unsent() > hopeless_unsent_bytes) lose("the server has stopped reading", now);
    send_outgoing(now);
    Instant next = deadline_;
    if (stage_ == Stage::online && newest_unsent_) next = std::min(next, now + drain_check_interval);
    if (stage_ == Stage::online && secure_) {
        next = std::min(next, secure_->poll(now));
        changed_ = changed_ || secure_->by_datagram(now) != status_.datagrams;
    }
    if (std::exchange(changed_, false)) publish(now);
    return next;
}

void Client::send_outgoing(Instant now) {
    mailbox_.take_outgoing(outgoing_);
    const auto has_room = [&] { return stage_ == Stage::online && link_.unsent() <= max_unsent_bytes; };
    for (Transform& transform : outgoing_.transforms) {
        if (newest_ && newest_unsent_) supersede(*newest_, transform);
        newest_unsent_ = !has_room();
        if (!newest_unsent_) send_transform(transform, now);
        newest_ = std::move(transform);
    }
    if (newest_ && newest_unsent_ && has_room()) {
        newest_unsent_ = false;
        send_transform(*newest_, now);
    }
    if (outgoing_.sky && has_room()) {
        const std::string line = wire::to_line(wire::WorldState{.sky = *outgoing_.sky});
        secure_ ? secure_->send(wire::JsonLine{line}) : link_.send(line);
    }
}

void Client::send_transform(const Transform& transform, Instant now) {
    changed_ = true;
    if (secure_) {
        secure_->send(transform, now);
        return;
    }
    // A server that keeps only the last line would lose the gear for late joiners, unless every line has it.
    Transform packet = transform;
    if (welcome_.merges_state) packet.profile = transform.profile.changed_since(profile_sent_);
    profile_sent_ = transform.profile;
    std::string line;
    wire::append_line(line, packet);
    link_.send(line);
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
