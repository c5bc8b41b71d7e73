#include "client/secure_session.hpp"

#include <algorithm>
#include <utility>

#include "client/password_key.hpp"
#include "model/invariant.hpp"

namespace cwo::client {
namespace {

constexpr Duration shortest_heartbeat = 1s;

}  // namespace

SecureSession::SecureSession(const Options& options, Link& link, std::string_view prologue)
    : options_(options), link_(link), stream_(wire::Role::initiator, options.identity, prologue) {
    std::string first;
    stream_.answer(first);
    link_.send(first);
}

bool SecureSession::introduce() {
    std::string bytes;
    if (!stream_.answer(bytes)) return false;
    wire::Hello hello{.listener = options_.listener,
                      .can_lead_sky = options_.can_lead_sky,
                      .capabilities = options_.capabilities,
                      .name = options_.name,
                      .hears_everyone = options_.hears_everyone,
                      .declines_poses = options_.declines_poses};
    if (!options_.password.empty())
        hello.password_proof =
            wire::password_proof(remembered_password_key(options_.password, server_key()), stream_.handshake_hash());
    if (!stream_.queue(wire::to_bytes(hello))) return false;
    stream_.flush(bytes);
    link_.send(bytes);
    return true;
}

bool SecureSession::proves_password(const wire::Accept& accept) const {
    const wire::SecretKey key = remembered_password_key(options_.password, server_key());
    return wire::equal_secrets(accept.password_proof, wire::server_password_proof(key, stream_.handshake_hash()));
}

SecureSession::Step SecureSession::read(std::string_view& input, Instant now) {
    using StreamStep = wire::SecureStream::Step;
    for (;;) {
        const StreamStep step = stream_.read(input);
        if (step == StreamStep::need_more) return Step::none;
        if (step == StreamStep::handshake) return Step::server_key;
        auto message = step == StreamStep::message ? wire::read_message(stream_.message()) : std::nullopt;
        if (!message) return Step::broken;
        message_ = std::move(*message);

        if (const auto* accept = std::get_if<wire::Accept>(&message_)) {
            if (cipher_) return Step::broken;
            self_ = accept->player;
            format_ = wire::format_for(accept->capabilities);
            cipher_.emplace(accept->session,
                            wire::SessionKeys{.sending = accept->client_key, .receiving = accept->server_key});
        }
        if (const auto* pong = std::get_if<wire::Pong>(&message_); pong != nullptr && !by_datagram(now)) {
            measure_round_trip(*pong, now);
            take_pong(*pong);
        }
        const bool stale = read_poses(now) && now < datagram_pose_at_ + wire::stream_pose_holdoff;
        if (!stale) return Step::message;
    }
}

bool SecureSession::read_datagram(std::string_view datagram, Instant now) {
    if (!cipher_ || !cipher_->open(opened_, datagram)) return false;
    auto message = wire::read_message(opened_);
    if (!message) return false;
    message_ = std::move(*message);
    heard_ = now;
    const bool may_be_old = backlog_.may_be_old(now);
    if (const auto* challenge = std::get_if<wire::Challenge>(&message_)) {
        send_datagram(wire::Echo{challenge->token});
        datagram_ping_due_ = now;
    } else if (const auto* pong = std::get_if<wire::Pong>(&message_)) {
        answered_ = now;
        take_pong(*pong);
        measure_round_trip(*pong, now);
    }
    // A datagram that was overtaken may still hold the newest pose of some player; each player's own order decides.
    if (!read_poses(now) || may_be_old) return false;
    datagram_pose_at_ = now;
    return true;
}

// False for a message of another kind.
bool SecureSession::read_poses(Instant now) {
    poses_.clear();
    if (const auto* delta = std::get_if<wire::DeltaPoses>(&message_)) {
        if (receipts_.is_recent(delta->number) &&
            (!options_.keep_players || deltas_.read(delta->number, delta->body, poses_)))
            receipts_.note(delta->number, now);
        return true;
    }
    const auto* listed = std::get_if<wire::Poses>(&message_);
    if (listed == nullptr) return false;
    wire::PoseListReader list(options_.keep_players ? listed->body : "", self_, listed->format);
    while (const auto entry = list.next()) poses_.push_back(*entry);
    return true;
}

void SecureSession::take_pong(const wire::Pong& pong) {
    constexpr double pose_bytes = 84;  // With its headers and a receipt.
    constexpr double ping_bytes_per_second = 250;
    constexpr double fewest_poses_per_second = 5;
    const double poses_per_second = (pong.pose_bytes_per_second - ping_bytes_per_second) / pose_bytes;
    pose_interval_ = pong.pose_bytes_per_second == 0
                         ? Duration{}
                         : from_seconds(1 / std::max(poses_per_second, fewest_poses_per_second));
}

// Receivers drop a pose whose time does not rise by a step, which is right only for a repeat.
void SecureSession::keep_time_rising(Transform& transform) const {
    if (!sent_ || !sent_->client_time || !transform.client_time) return;
    const Instant least = *sent_->client_time + (transform.pose == sent_->pose ? Duration{} : wire::pose_time_step);
    if (*transform.client_time > least - wire::pose_time_slip)
        transform.client_time = std::max(*transform.client_time, least);
}

void SecureSession::send(Transform transform, Instant now) {
    keep_time_rising(transform);
    const Instant time = transform.client_time.value_or(now);
    const bool breaks = !sent_ || breaks_path(transform.movement, sent_->place, transform.place,
                                              transform.pose.position - sent_->pose.position);
    if (breaks) leg_ = wire::next_leg(leg_);
    // An outage too short to change the route can swallow every repeat of a last pose, so one goes by the stream.
    const bool repeated = sent_ && transform.pose == sent_->pose;
    const bool first_repeat = !std::exchange(repeated_, repeated) && repeated;
    // A heartbeat goes by the stream too, since others end a crouch when they miss a few.
    const Duration gap = sent_ ? time - sent_->client_time.value_or(now) : Duration{};
    const bool heartbeat = repeated && gap > shortest_heartbeat;
    const bool needs_state = breaks || first_repeat || heartbeat || transform.place != sent_->place ||
                             !transform.profile.empty() || gap > wire::max_pose_gap;
    sent_ = transform;
    sent_->profile = {};
    if (needs_state) send_state(transform);
    // While the path is unbroken the pose goes by datagram too, in case the stream is held up.
    if (breaks || (needs_state && !by_datagram(now))) return;

    if (!repeated && !pose_pace_.due(now) && pose_interval_ > Duration{}) return;
    pose_pace_.mark(now, pose_interval_);
    std::string body;
    wire::PoseListWriter(body, self_, format_).add(self_, wire::PackedPose({transform.pose, time, leg_}));
    send_poses(body, now);
}

void SecureSession::send_poses(std::string_view body, Instant now) {
    const wire::Poses poses{body, format_,
                            body.empty() || format_ == wire::Format::tagged ? receipts_.take(now) : std::nullopt};
    if (by_datagram(now))
        send_datagram(poses);
    else
        send(poses);
}

void SecureSession::send_state(const Transform& transform) { send(wire::State{transform, leg_, false, format_}); }

void SecureSession::send(const wire::Message& message) {
    const bool queued = stream_.queue(wire::to_bytes(message));
    invariant(queued, "whatever the client lets through fits in a message");
    sealed_.clear();
    stream_.flush(sealed_);
    link_.send(sealed_);
}

void SecureSession::send_datagram(const wire::Message& message) {
    if (!cipher_) return;
    cipher_->seal(sealed_, wire::to_bytes(message));
    link_.send_datagram(sealed_);
}

Instant SecureSession::poll(Instant now) {
    if (!cipher_) return never;
    if (by_datagram(now) != was_by_datagram_) {
        was_by_datagram_ = !was_by_datagram_;
        stream_ping_due_ = now;
        // The last poses may have been lost with the old route.
        if (sent_) {
            sent_->movement = MovementType::normal;
            send_state(*sent_);
        }
    }
    if (now >= receipts_.due()) send_poses({}, now);
    if (now >= datagram_ping_due_) {
        measure_loss();
        send_datagram(ping(now));
        datagram_ping_due_ = now + datagram_ping_interval;
    }
    if (now >= stream_ping_due_) {
        send(ping(now));
        stream_ping_due_ = now + stream_ping_interval;
    }
    return std::min({receipts_.due(), datagram_ping_due_, stream_ping_due_,
                     was_by_datagram_ ? answered_ + wire::datagram_silence : never});
}

wire::Ping SecureSession::ping(Instant now) const {
    LinkStatus status;
    report(status, now);
    return {static_cast<std::uint64_t>(now.time_since_epoch().count()), now < heard_ + wire::datagram_silence,
            static_cast<std::uint32_t>(status.ping.value_or(Duration{}).count()),
            static_cast<std::uint16_t>(status.loss * 1000)};
}

void SecureSession::measure_round_trip(const wire::Pong& pong, Instant now) {
    const std::uint64_t elapsed = static_cast<std::uint64_t>(now.time_since_epoch().count()) - pong.token;
    if (elapsed > static_cast<std::uint64_t>(Duration{60s}.count())) return;
    const Duration sample{std::max<Duration::rep>(static_cast<Duration::rep>(elapsed), 1)};
    round_trip_ = round_trip_ ? (3 * *round_trip_ + sample) / 4 : sample;
}

void SecureSession::measure_loss() {
    constexpr double memory = 0.95;  // About ten seconds' worth of pings.
    recently_expected_ = (recently_expected_ * memory) + static_cast<double>(cipher_->expected() - expected_before_);
    recently_opened_ = (recently_opened_ * memory) + static_cast<double>(cipher_->opened() - opened_before_);
    expected_before_ = cipher_->expected();
    opened_before_ = cipher_->opened();
}

void SecureSession::report(LinkStatus& status, Instant now) const {
    status.secure = true;
    status.datagrams = by_datagram(now);
    status.ping = round_trip_;
    status.loss = recently_expected_ > 0 ? std::clamp(1 - (recently_opened_ / recently_expected_), 0.0, 1.0) : 0;
}

}  // namespace cwo::client
