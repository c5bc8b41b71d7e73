#include "relay/relay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/limits.hpp"
#include "model/log.hpp"
#include "model/text.hpp"
#include "relay/intake.hpp"

namespace cwo::relay {
namespace {

// A backlog can start in any flush; looking for stalled ones this often is exact enough for a limit of 30 s.
constexpr Duration stall_check_interval = 1s;

void expire(Hub& hub, Session& session, Instant now) {
    if (session.phase == Session::Phase::waiting && session.may_stay_plain)
        hub.stay_plain(session, now);
    else if (session.phase == Session::Phase::waiting)
        hub.refuse(session, hub.gate().plain_refusal(), now);
    else if (session.phase == Session::Phase::verifying)
        verify(hub, session, now);
    else
        hub.refuse(session, refusal(wire::code::timeout, "The client went silent."), now);
}

// Returns the next deadline.
Instant enforce_deadlines(Hub& hub, Instant now) {
    Instant next = never;
    for (Session* session : hub.sessions()) {
        if (session->open() && now >= session->deadline) expire(hub, *session, now);
        // A socket has room long before it says so: a slow reader's progress shows, and a dead one's room is used up.
        if (session->open() && session->outbox.backlog() > 0) hub.on_writable(*session, now);
        if (now >= session->outbox.stall_deadline()) hub.end(*session, "it stopped reading", now);
        if (!session->open()) continue;
        next = std::min({next, session->deadline, session->outbox.backlog() > 0 ? now + stall_check_interval : never});
    }
    return next;
}

PlayerReport report_on(const Session& session, Instant now) {
    PlayerReport report{session.player.id(), session.peer, session.identity()};
    report.datagrams = session.path && session.path->usable(now);
    if (session.last_ping.round_trip_us > 0) report.ping = Duration{session.last_ping.round_trip_us};
    report.loss = session.last_ping.loss_per_mille / 1000.0;
    if (report.datagrams) report.loss_up = session.flow.loss_up();
    report.jitter_down = session.flow.meter.jitter_down();
    report.jitter_up = session.flow.meter.jitter_up();
    if (const SendBudget& budget = session.outbox.budget(); budget.limited() && session.flow.lately_held_back(now))
        report.held_to_kbit = kilobits(budget.rate());
    report.joined = session.opened;
    if (session.player.placed()) report.state = session.player.state();
    const Naming& naming = session.naming;
    if (naming.claimed) report.own_name = *naming.claimed;
    report.name = naming.belongs_to_another ? naming.label : report.own_name;
    report.label = naming.label;
    report.muted = session.mute(now) != nullptr;
    report.allowed = session.allowed;
    report.waiting = session.awaits_approval;
    report.heard = std::max(session.heard, session.opened);
    return report;
}

std::vector<PlayerReport> report_on_all(const Hub& hub, bool Session::* included, Instant now) {
    std::vector<PlayerReport> reports;
    for (const Session* session : hub.sessions())
        if (session->*included) reports.push_back(report_on(*session, now));
    return reports;
}

}  // namespace

struct Relay::Parts {
    Hub hub;
    Instant next_deadline = never;
    std::uint64_t writes_seen = 0;

    void watch(const Session* session) {
        if (session != nullptr) next_deadline = std::min(next_deadline, session->deadline);
    }
};

Relay::Relay(Settings settings, Transport& transport) : parts_(new Parts{Hub(std::move(settings), transport)}) {
    parts_->hub.gate().set_bans(this->settings().bans);
    parts_->hub.lists().set_mutes(this->settings().mutes);
    parts_->hub.lists().set_allowed(this->settings().allowed);
}
Relay::~Relay() = default;

void Relay::on_connected(ConnectionId id, Peer peer, Instant now) {
    parts_->hub.connect(id, std::move(peer), now);
    parts_->watch(parts_->hub.find(id));
}

void Relay::on_bytes(ConnectionId id, std::string_view bytes, Instant now) {
    Hub& hub = parts_->hub;
    Session* session = hub.find(id);
    if (session == nullptr) return;
    hub.metrics().bytes_received += bytes.size();
    session->flow.bytes_received += bytes.size() + session->outbox.budget().segment_overhead();
    session->outbox.budget().spend_on_acknowledgement(now);
    take_json(hub, *session, bytes, now);
    take_secure(hub, *session, bytes, now);
    parts_->watch(session);
}

void Relay::on_writable(ConnectionId id, Instant now) {
    if (Session* session = parts_->hub.find(id)) parts_->hub.on_writable(*session, now);
}

void Relay::on_closed(ConnectionId id, Instant now) {
    if (Session* session = parts_->hub.find(id)) parts_->hub.end(*session, "the connection closed", now);
}

void Relay::on_datagram(const Endpoint& from, std::string_view datagram, Instant now) {
    ++parts_->hub.metrics().datagrams_received;
    parts_->hub.metrics().bytes_received += datagram.size();
    take_datagram(parts_->hub, from, datagram, now);
}

Instant Relay::poll(Instant now) {
    Parts& parts = *parts_;
    if (now >= parts.next_deadline) parts.next_deadline = std::max(enforce_deadlines(parts.hub, now), now + 10ms);
    const Instant next_flush = parts.hub.flush_due(now);
    if (std::exchange(parts.writes_seen, parts.hub.metrics().writes) != parts.hub.metrics().writes)
        parts.next_deadline = std::min(parts.next_deadline, now + stall_check_interval);
    return std::min(parts.next_deadline, next_flush);
}

Instant Relay::gathering_until() const {
    const Instant rested = parts_->hub.rested();
    return rested == never ? Instant{} : rested;
}

bool Relay::kick(PlayerId player, std::string_view reason, Instant now) {
    Session* session = parts_->hub.find(player);
    if (session == nullptr || !(session->admitted || session->awaits_approval)) return false;
    const std::string message = fmt::format("You were kicked from the server{}{}", reason.empty() ? "." : ": ", reason);
    parts_->hub.refuse(*session, refusal(wire::code::kicked, message), now);
    return true;
}

void Relay::set_bans(std::vector<Ban> bans, Instant now) {
    Hub& hub = parts_->hub;
    if (!hub.gate().set_bans(std::move(bans))) return;
    for (Session* session : hub.sessions())
        if (const auto banned = hub.gate().check_bans(session->peer, session->identity(), now))
            hub.refuse(*session, *banned, now);
}

void Relay::set_mutes(std::vector<Rule> mutes, Instant now) {
    if (parts_->hub.lists().set_mutes(std::move(mutes))) parts_->hub.apply_lists(now);
}

void Relay::set_allowed(std::vector<Rule> allowed, Instant now) {
    if (parts_->hub.lists().set_allowed(std::move(allowed))) parts_->hub.apply_lists(now);
}

bool Relay::let_in(PlayerId player, Instant now) {
    Session* session = parts_->hub.find(player);
    if (session == nullptr || !session->awaits_approval) return false;
    parts_->hub.let_in(*session, now);
    return session->admitted;
}

bool Relay::set_mute(PlayerId player, std::optional<Rule> mute) {
    Session* session = parts_->hub.find(player);
    if (session != nullptr) session->own_mute = std::move(mute);
    return session != nullptr;
}

void Relay::change_settings(const Settings& wanted, const std::optional<wire::SecretKey>& password_key, Instant now) {
    parts_->hub.gate().set_password_key(password_key);
    parts_->hub.change_settings(wanted, now);
}

bool Relay::tell(PlayerId player, std::string_view text, Instant now) {
    Session* session = parts_->hub.find(player);
    if (session == nullptr || !session->linked()) return false;
    session->tell(wire::Announcement{clipped_utf8(text, limits::message_bytes)}, now);
    return true;
}

void Relay::announce(std::string_view text, Instant now) {
    const wire::Announcement announcement{clipped_utf8(text, limits::message_bytes)};
    log::info("Announced: {}", announcement.text);
    parts_->hub.tell_everyone(announcement, now);
}

bool Relay::override_sky(const SkyOverride& sky, Instant now) {
    if (!settings().share_sky) return false;
    parts_->hub.sky().impose(sky);
    parts_->hub.tell_everyone(wire::ServerWorldState{sky}, now);
    return true;
}

void Relay::shut_down(Instant now) { parts_->hub.shut_down(now); }

std::vector<PlayerReport> Relay::players(Instant now) const {
    return report_on_all(parts_->hub, &Session::admitted, now);
}

std::vector<PlayerReport> Relay::waiting(Instant now) const {
    return report_on_all(parts_->hub, &Session::awaits_approval, now);
}

SkyReport Relay::sky() const {
    const SkyShare& share = parts_->hub.sky();
    const auto& last = share.last();
    return {settings().share_sky, share.leader(), last ? std::optional(last->sky) : std::nullopt,
            share.forced_weather(), share.leader_has_clock()};
}

Metrics Relay::metrics() const {
    Metrics metrics = parts_->hub.metrics();
    parts_->hub.uplink().report(metrics);
    metrics.max_players = settings().max_players;
    for (const Session* session : parts_->hub.sessions()) {
        ++metrics.connections;
        if (session->awaits_approval) ++metrics.waiting;
        metrics.backlog_bytes += session->outbox.backlog();
        if (session->admitted) ++(session->stream ? metrics.secure_players : metrics.json_players);
    }
    return metrics;
}

const Settings& Relay::settings() const { return parts_->hub.settings(); }

}  // namespace cwo::relay
