#include <algorithm>

#include "model/invariant.hpp"
#include "model/log.hpp"
#include "relay/hub.hpp"
#include "wire/json.hpp"

namespace cwo::relay {
namespace {

// Among this many secure clients a newcomer will most likely upgrade too, and discard a JSON snapshot that takes
// milliseconds to write. After a restart they all come at once, so each is given a moment to say so.
constexpr std::size_t secure_crowd = 128;
constexpr Duration snapshot_wait = 500ms;

// A client that upgrades must first download whatever JSON it has been sent, which on a thin link can outlast the
// handshake. So the rest of a larger snapshot waits for its first line, or for `snapshot_wait`.
constexpr std::size_t bytes_before_first_line = std::size_t{8} * 1024;

// A secure client says something twice a second. One that has been silent this long may give way to its own address.
constexpr Duration presumed_lost = 5s;

}  // namespace

std::optional<wire::Error> Hub::pass_gate(const Peer& peer, Instant now) {
    auto refused = gate_.enter(peer, now);
    if (!refused || refused->code != wire::code::too_many_connections) return refused;
    // A household that lost its line dials again before its dead connections have timed out.
    for (Session* session : sessions()) {
        if (session->peer.network != peer.network || !session->stream || now < session->heard + presumed_lost) continue;
        refuse(*session, refusal(wire::code::timeout, "The client went silent."), now);
        return gate_.enter(peer, now);
    }
    return refused;
}

void Hub::connect(ConnectionId id, Peer peer, Instant now) {
    ++metrics_.accepted;
    auto refused = last_player_ == UINT32_MAX
                       ? refusal(wire::code::server_full, "The server has used every player ID, and needs a restart.")
                       : pass_gate(peer, now);
    if (refused) {
        ++metrics_.refused;
        if (refusal_logs_.take(now)) log::info("Refused {}: {}", peer.address, refused->message);
        Outbox(transport_, id, metrics_).send(wire::to_line(*refused), now);
        transport_.close(id);
        return;
    }
    const PlayerId player{++last_player_};
    const bool ipv6 = peer.address.find(':') != std::string::npos;
    Session& session = *(by_connection_[id] = std::make_unique<Session>(Session{
                             id, std::move(peer), Player(player), Outbox(transport_, id, metrics_, ipv6), now}));
    by_player_[player] = &session;
    uplink_.add(session, by_player_.size(), now);

    const bool open = settings_.password.empty() && !settings_.secure_only && players_.size() < settings_.max_players;
    session.welcome_line = wire::to_line(wire::Welcome{
        player, now, settings_.name, {wire::link_version}, open, true, wire::our_capabilities, !settings_.visits});
    session.outbox.send(session.welcome_line, now);
    look_up(session, now);
    if (open && !must_wait(session)) {
        session.phase = Session::Phase::json;
        take_slot(session);
        session.outbox.hold_after(bytes_before_first_line, now + snapshot_wait);
        start_json(session, now);
        if (!session.outbox.waits_for_us()) session.outbox.end_hold();
        return;
    }
    session.may_stay_plain = open;
    session.deadline = now + upgrade_wait;
    unproven_.insert(player);
    if (unproven_.size() > max_unproven) refuse(*by_player_.at(*unproven_.begin()), busy_refusal(), now);
}

void Hub::take_slot(Session& session) {
    const PlayerId id = session.player.id();
    invariant(!session.admitted && players_.size() < settings_.max_players, "a free slot is taken once");
    session.admitted = true;
    unproven_.erase(id);
    players_.insert(std::ranges::lower_bound(players_, id, {}, &Player::id), &session.player);
    log::info("Player {} connected from {}", number(id), session.peer.address);
}

void Hub::start_json(Session& session, Instant now) {
    const PlayerId player = session.player.id();
    json_.add_reader(player, session.outbox, session.reliable,
                     secure_.viewers() > secure_crowd ? snapshot_wait : Duration{}, now);
    if (settings_.share_sky) sky_.add_candidate(player);
    greet(session, now);
}

void Hub::begin_upgrade(Session& session) {
    if (std::exchange(session.awaits_approval, false)) unproven_.insert(waiting_.extract(session.player.id()));
    json_.remove_reader(session.player.id());
    sky_.remove_candidate(session.player.id());
    session.reliable = {};
    session.phase = Session::Phase::handshaking;
}

void Hub::admit_secure(Session& session, Instant now) {
    if (!session.stream) return;
    const auto identity = session.identity();
    for (Session* other : sessions()) {
        if (other->phase != Session::Phase::secure || other->identity() != identity) continue;
        // The later connection stays. The handshake of an abandoned one may arrive after that of its successor.
        Session& earlier = other->player.id() < session.player.id() ? *other : session;
        refuse(earlier, refusal(wire::code::replaced, "Another game has joined this server as you."), now);
    }
    if (!session.open()) return;
    look_up(session, now);
    const bool waits = !session.admitted && must_wait(session);
    if (!session.admitted && !waits && players_.size() >= settings_.max_players) {
        refuse(session, gate_.full_refusal(), now);
        return;
    }
    if (!session.admitted && !waits) take_slot(session);

    wire::Accept accept{session.player.id(), wire::random_value<wire::SessionId>()};
    while (!by_datagram_session_.try_emplace(accept.session, &session).second)
        accept.session = wire::random_value<wire::SessionId>();
    wire::fill_random(accept.client_key);
    wire::fill_random(accept.server_key);
    accept.capabilities = session.hello.capabilities;
    if (accept.capabilities.password_proof)
        accept.password_proof = gate_.prove_password(session.stream->handshake_hash());
    session.phase = Session::Phase::secure;
    introduce(session, session.hello.name, now);
    give_label(session);  // It may have had a name before it had an identity.
    note_visit(session, now);
    session.path.emplace(accept, transport_, metrics_, session.outbox.budget());
    session.tell_secure(accept, now);
    waits ? begin_waiting(session, now) : start_secure(session, now);
}

void Hub::start_secure(Session& session, Instant now) {
    secure_.add_viewer(session, now);
    if (settings_.share_sky && session.hello.can_lead_sky) sky_.add_candidate(session.player.id());
    greet(session, now);
}

void Hub::greet(Session& session, Instant now) {
    greet_with_sky(session, now);
    if (!settings_.motd.empty()) session.tell(wire::Announcement{settings_.motd}, now);
}

void Hub::greet_with_sky(Session& session, Instant now) {
    if (!settings_.share_sky) return;
    if (sky_.elect(now))
        tell_everyone(wire::WorldStateHost{sky_.leader()}, now);
    else
        session.tell(wire::WorldStateHost{sky_.leader()}, now);
    if (sky_.forced_weather()) session.tell(wire::ServerWorldState{{.weather = sky_.forced_weather()}}, now);
    if (const auto& last = sky_.last()) session.tell(*last, now);
}

}  // namespace cwo::relay
