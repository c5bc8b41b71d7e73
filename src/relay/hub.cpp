#include "relay/hub.hpp"

#include <algorithm>

#include "model/invariant.hpp"
#include "model/log.hpp"
#include "wire/json.hpp"

namespace cwo::relay {
namespace {

template <typename Map, typename Key>
Session* session_in(const Map& map, Key key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : std::to_address(found->second);
}

void log_link_quality(const Session& session) {
    const auto down = session.flow.meter.jitter_down();
    const auto up = session.flow.meter.jitter_up();
    if (!down || !up) return;
    log::info("Player {}'s link: {:.0f}% lost and {} ms of jitter to them, {:.0f}% and {} ms from them",
              number(session.player.id()), session.last_ping.loss_per_mille / 10.0, *down / 1ms,
              100 * session.flow.loss_up(), *up / 1ms);
}

}  // namespace

Hub::Hub(Settings settings, Transport& transport)
    : settings_(std::move(settings)),
      transport_(transport),
      gate_(settings_),
      json_(settings_, players_, metrics_),
      secure_(settings_, players_),
      uplink_(settings_) {}

Session* Hub::find(ConnectionId id) { return session_in(by_connection_, id); }
Session* Hub::find(PlayerId id) { return session_in(by_player_, id); }
Session* Hub::find(wire::SessionId id) { return session_in(by_datagram_session_, id); }

std::vector<Session*> Hub::sessions() const {
    std::vector<Session*> all;
    all.reserve(by_player_.size());
    for (const auto& entry : by_player_) all.push_back(entry.second);
    return all;
}

void Hub::refuse(Session& session, const wire::Error& error, Instant now) {
    if (!session.open()) return;
    ++metrics_.refused;
    if (!session.admitted && refusal_logs_.take(now)) log::info("Refused {}: {}", session.peer.address, error.message);
    session.say_last(error, now);
    end(session, "the server said: " + error.message, now);
}

void Hub::end(Session& session, std::string_view why, Instant now) {
    if (!session.open()) return;
    const PlayerId id = session.player.id();
    session.phase = Session::Phase::closed;
    transport_.close(session.id);
    gate_.leave(session.peer);
    unproven_.erase(id);
    waiting_.erase(id);
    by_player_.erase(id);
    if (session.visit_noted) note_visit(session, now);
    if (session.path) by_datagram_session_.erase(session.path->session());
    ended_.push_back(std::move(by_connection_.extract(session.id).mapped()));
    if (!session.admitted) return;

    std::erase(players_, &session.player);
    json_.remove_reader(id);
    secure_.remove_player(id);
    sky_.remove_candidate(id);
    log_link_quality(session);
    log::info("Player {} left: {}", number(id), why);
    tell_everyone(wire::Disconnect{id, now}, now);
}

void Hub::shut_down(Instant now) {
    json_.flush(now);
    secure_.flush(now, true);
    const auto all = sessions();
    // All are told before any ends, or each would first hear of every other's leaving.
    for (Session* session : all) {
        session->say_last(refusal(wire::code::shutdown, "The server is shutting down."), now);
        json_.remove_reader(session->player.id());
        secure_.remove_player(session->player.id());
        session->phase = Session::Phase::closing;
    }
    for (Session* session : all) end(*session, "the server is shutting down", now);
    json_.flush(now);
}

bool Hub::allow_packet(Session& session, double weight, Instant now) {
    ++metrics_.packets_received;
    session.heard = now;
    if (session.packets.take(now, weight)) return true;
    refuse(session,
           refusal(wire::code::rate_limit,
                   fmt::format("Too many packets: the limit is {} a second.", Session::packets_per_second)),
           now);
    return false;
}

void Hub::reject_line(Session& session, std::string_view code, std::string message, Instant now) {
    ++metrics_.packets_rejected;
    session.complain({std::string(code), std::move(message)}, now);
}

void Hub::deliver(Session& session, Shared<std::string> line, Instant now, Precedence precedence) {
    if (!session.playing()) return;
    session.reliable.push(std::move(line), precedence, now);
    session.stream ? secure_.request_flush(now) : json_.request_flush(now);
}

void Hub::tell_everyone(const wire::Packet& packet, Instant now) {
    const Shared<std::string> line = share(wire::to_line(packet));
    record(*line, now);
    const auto* departure = std::get_if<wire::Disconnect>(&packet);
    const Precedence precedence{.author = departure != nullptr ? departure->player : PlayerId{},
                                .departure = departure != nullptr};
    for (const auto& entry : by_player_) deliver(*entry.second, line, now, precedence);
}

void Hub::complete(Session& session, Transform& transform, Instant now) {
    const Transform& earlier = session.player.state();
    if (!session.player.placed()) json_.before_arrival(now);
    if (transform.profile.name) claim_name(session, transform.profile.name, now);
    if (std::exchange(session.naming.shown_is_unsent, false) || transform.profile.name)
        transform.profile.name = session.naming.shown;
    if (const auto part = complete_profile(transform, earlier.place, earlier.profile))
        session.complain(wire::left_out_error({wire::grown_too_large(*part)}), now);
    if (transform.profile.extra && session.admitted) json_.note_extra(session.player.id(), earlier.profile.extra);
}

void Hub::relay_json(Session& session, Transform transform, Instant now) {
    const auto old_name = session.name();
    const auto place_name_as_sent = transform.profile.place_name;
    transform.player = session.player.id();
    transform.server_time = now;
    complete(session, transform, now);
    const bool path_broke = session.player.take_json(transform, now);
    transform.profile.place_name = place_name_as_sent;
    if (session.admitted) json_.publish(transform, now);
    note_change(session, old_name, path_broke, now);
}

void Hub::relay_secure(Session& session, Transform transform, std::uint8_t leg, Instant now) {
    Player& player = session.player;
    const auto old_name = session.name();
    const bool path_broke = !player.placed() || leg != player.leg();
    complete(session, transform, now);
    if (const auto line = player.take_secure(transform, leg, now); line && session.admitted) json_.publish(*line, now);
    note_change(session, old_name, path_broke, now);
}

void Hub::note_change(Session& session, const Shared<std::string>& old_name, bool path_broke, Instant now) {
    if (session.awaits_approval) {
        remind(session, now);
        return;
    }
    const Player& player = session.player;
    secure_.player_changed(player, path_broke, now);
    next_settle_ = std::min(next_settle_, player.settle_time());
    if (const auto& name = player.state().profile.name; name && !old_name)
        log::info("Player {} is \"{}\"", number(player.id()), *name);
}

void Hub::relay_sky(Session& session, const wire::WorldState& state, Instant now) {
    if (!settings_.share_sky || !session.admitted) return;
    if (const auto led = sky_.take(session.player.id(), state, now)) {
        const Shared<std::string> line = share(wire::to_line(*led));
        json_.publish(*line, led->player, now);
        for (const auto& [id, other] : by_player_)
            if (other->stream && id != led->player) deliver(*other, line, now);
    }
}

void Hub::on_writable(Session& session, Instant now) {
    if (session.outbox.waits_for_us()) session.flow.meter.note_held_back(session.outbox.written(), now);
    session.outbox.drain(now);
    if (session.outbox.backlog() > 0) return;
    json_.on_drained(session.player.id(), now);
    if (session.phase == Session::Phase::secure) secure_.request_flush(now);
}

void Hub::settle_players(Instant now) {
    next_settle_ = never;
    for (Player* player : players_) {
        if (now >= player->settle_time()) {
            if (const auto line = player->settle()) json_.publish(*line, now);
            secure_.request_flush(now);
        }
        next_settle_ = std::min(next_settle_, player->settle_time());
    }
    next_settle_ = std::max(next_settle_, now + 20ms);
}

// It runs only while something is being sent, so that an idle server sleeps.
Instant Hub::tend_uplink(Instant now) {
    if (now >= uplink_due_) {
        const auto all = sessions();
        uplink_.update(all, now);
        bytes_at_uplink_update_ = metrics_.bytes_sent;
        uplink_due_ = uplink_.at_rest() ? never : now + 1s;
        for (Session* session : all) {
            if (session->outbox.waits_for_us()) on_writable(*session, now);
            if (session->outbox.waits_for_us() || session->flow.lately_held_back(now))
                uplink_due_ = now + Uplink::interval;
        }
    }
    if (metrics_.bytes_sent != bytes_at_uplink_update_) uplink_due_ = std::min(uplink_due_, now + Uplink::interval);
    return uplink_due_;
}

Instant Hub::flush_due(Instant now) {
    if (now >= next_settle_) settle_players(now);
    if (sky_.elect(now)) tell_everyone(wire::WorldStateHost{sky_.leader()}, now);
    if (now >= json_.due()) json_.flush(now);
    std::vector<PlayerId> too_slow = json_.take_too_far_behind();
    if (now >= secure_.due()) std::ranges::copy(secure_.flush(now), std::back_inserter(too_slow));
    if (const Instant late = secure_.late_since(); late < now) uplink_.note_overwork(late, now);
    for (const PlayerId id : too_slow)
        if (Session* session = find(id)) end(*session, "it fell too far behind", now);
    ended_.clear();
    invariant(by_player_.size() == by_connection_.size() &&
                  players_.size() + unproven_.size() + waiting_.size() == by_player_.size(),
              "each open session either holds a slot or waits for one");
    const Instant uplink_due = tend_uplink(now);
    return std::min({uplink_due, next_settle_, sky_.due(), json_.due(), secure_.due()});
}

}  // namespace cwo::relay
