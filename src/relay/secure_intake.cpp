#include "model/overloaded.hpp"
#include "relay/intake.hpp"

namespace cwo::relay {
namespace {

constexpr Duration password_retry = 200ms;

void take_state(Hub& hub, Session& session, wire::State& state, Instant now) {
    Transform& transform = state.transform;
    tell_of_left_out(session, state.left_out, now);
    if (!session.order.accept_state(transform.client_time.value_or(now), state.leg)) {
        transform.pose = session.player.state().pose;
        transform.client_time = session.player.state().client_time;
    }
    hub.relay_secure(session, std::move(transform), state.leg, now);
}

void take_pose(Hub& hub, Session& session, const wire::Poses& poses, Instant now) {
    const auto entry = wire::PoseListReader(poses.body, session.player.id(), poses.format).next();
    const auto timed = entry ? session.order.accept_pose(entry->pose, now) : std::nullopt;
    if (!timed) return;
    hub.relay_secure(session, {.place = session.player.state().place, .pose = timed->pose, .client_time = timed->time},
                     timed->leg, now);
}

wire::Pong answer_to(const Session& session, const wire::Ping& ping) {
    const double rate = session.flow.up.rate();
    return {ping.token, rate == unlimited ? 0 : static_cast<std::uint32_t>(std::min(rate, 1e6))};
}

void take_receipt(Session& session, const wire::Poses& poses, Instant now) {
    if (poses.receipt && session.hello.capabilities.delta_poses) session.flow.meter.take_receipt(*poses.receipt, now);
}

void note_ping(Hub& hub, Session& session, const wire::Ping& ping, Instant now) {
    session.last_ping = ping;
    session.flow.meter.take_ping(Duration{ping.round_trip_us}, now);
    if (session.path) session.path->set_client_hears(ping.hears_datagrams);
    hub.check_route(session, now);
}

void take_from_stream(Hub& hub, Session& session, wire::Message& message, Instant now) {
    if (auto* hello = std::get_if<wire::Hello>(&message);
        hello != nullptr && session.phase == Session::Phase::handshaking) {
        session.hello = std::move(*hello);
        session.phase = Session::Phase::verifying;
        verify(hub, session, now);
        return;
    }
    if (session.phase != Session::Phase::secure) return;
    session.deadline = now + secure_silence_limit;
    std::visit(Overloaded{
                   [&](wire::State& state) { take_state(hub, session, state, now); },
                   [&](wire::Poses& poses) {
                       take_receipt(session, poses, now);
                       if (now >= session.datagram_pose_at + wire::stream_pose_holdoff)
                           take_pose(hub, session, poses, now);
                   },
                   [&](wire::JsonLine& packet) { take_packet(hub, session, packet.line, now); },
                   [&](wire::Ping& ping) {
                       note_ping(hub, session, ping, now);
                       if (session.outbox.backlog() == 0) session.tell_secure(answer_to(session, ping), now);
                   },
                   [](auto&) {},
               },
               message);
}

}  // namespace

void verify(Hub& hub, Session& session, Instant now) {
    Gate& gate = hub.gate();
    auto refused = gate.check_bans(session.peer, session.identity(), now);
    if (!refused && !gate.may_check_password(session.peer, now)) {
        session.deadline = now + password_retry;
        if (now < session.opened + password_wait_limit) return;
        refused =
            refusal(wire::code::busy, "Too many wrong passwords have come from your address. Try again in a moment.");
    }
    if (!refused && session.stream)
        refused =
            gate.check_password(session.peer, session.hello.password_proof, session.stream->handshake_hash(), now);
    session.deadline = now + secure_silence_limit;
    if (refused)
        hub.refuse(session, *refused, now);
    else
        hub.admit_secure(session, now);
}

void take_secure(Hub& hub, Session& session, std::string_view& input, Instant now) {
    using Step = wire::SecureStream::Step;
    while (session.open() && session.stream) {
        const Step step = session.stream->read(input);
        if (step == Step::need_more || !hub.allow_packet(session, 1, now)) return;
        std::string answer;
        if (step == Step::handshake && session.stream->answer(answer)) {
            session.outbox.send(answer, now);
        } else if (auto message =
                       step == Step::message ? wire::read_message(session.stream->message()) : std::nullopt) {
            take_from_stream(hub, session, *message, now);
        } else {
            hub.refuse(session,
                       refusal(wire::code::protocol, "The secure link carried something that could not be read."), now);
        }
    }
}

void take_datagram(Hub& hub, const Endpoint& from, std::string_view datagram, Instant now) {
    const auto claimed = wire::claimed_session(datagram);
    Session* session = claimed ? hub.find(*claimed) : nullptr;
    const auto message =
        session != nullptr && session->path ? session->path->receive(from, datagram, now) : std::nullopt;
    if (!message) {
        ++hub.metrics().datagrams_rejected;
        return;
    }
    session->flow.bytes_received += datagram.size() + session->outbox.budget().datagram_overhead();
    if (session->datagram_backlog.may_be_old(now) && std::holds_alternative<wire::Poses>(*message)) return;
    if (!hub.allow_packet(*session, 1, now)) return;
    if (const auto* poses = std::get_if<wire::Poses>(&*message)) {
        take_receipt(*session, *poses, now);
        if (!poses->body.empty()) session->datagram_pose_at = now;
        take_pose(hub, *session, *poses, now);
    } else if (const auto* echo = std::get_if<wire::Echo>(&*message)) {
        session->flow.meter.take_echo(echo->token, now);
    } else if (const auto* ping = std::get_if<wire::Ping>(&*message)) {
        note_ping(hub, *session, *ping, now);
        if (session->path->proven(from)) session->path->send(wire::to_bytes(answer_to(*session, *ping)), now);
    }
}

}  // namespace cwo::relay
