#include "client/client.hpp"
#include "wire/json.hpp"

namespace cwo::client {

void Client::send_outgoing(Instant now) {
    mailbox_.take_outgoing(outgoing_);
    const auto has_room = [&] { return stage_ == Stage::online && link_.unsent() <= max_unsent_bytes; };
    if (outgoing_.name) {
        options_.name = *outgoing_.name;
        if (stage_ == Stage::online) send_packet(wire::Introduce{options_.name});
    }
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
    if (outgoing_.sky && has_room()) send_packet(wire::WorldState{.sky = *outgoing_.sky});
    send_events(now);
}

void Client::send_transform(const Transform& transform, Instant now) {
    changed_ = true;
    Transform news = without_known_parts(transform, place_sent_, profile_sent_);
    place_sent_ = transform.place;
    profile_sent_ = transform.profile;

    std::vector<wire::LeftOut> left_out;
    news.profile = wire::valid_parts(std::move(news.profile), &left_out);
    if (!news.profile.extra) news.extra_changes = nullptr;
    if (!left_out.empty()) complain(wire::left_out_error(left_out));

    if (secure_) {
        secure_->send(std::move(news), now);
        return;
    }
    // A server that keeps only the last line would lose the gear for late joiners, unless every line has it.
    if (!welcome_.merges_state) news.profile = wire::valid_parts(transform.profile);
    send_packet(news);
}

void Client::send_events(Instant now) {
    using Cause = EventsDropped::Cause;
    const auto must_wait = [&] {
        return stage_ == Stage::online && (link_.unsent() > max_unsent_before_event || event_pace_.available(now) < 1);
    };
    while (!must_wait()) {
        const auto event = mailbox_.take_outgoing_event();
        if (!event) return;
        if (auto fault = wire::fault_in(*event)) {
            complain({std::string(wire::code::bad_event), std::move(*fault)});
        } else if (stage_ != Stage::online) {
            mailbox_.notify(EventsDropped{Cause::offline});
        } else if (!welcome_.capabilities.events || !options_.capabilities.events) {
            mailbox_.notify(EventsDropped{Cause::server_too_old});
        } else {
            event_pace_.take(now);
            send_packet(Event{event->channel, event->data, event->audience, event->recipient});
        }
    }
}

void Client::send_packet(const wire::Packet& packet) {
    const std::string line = wire::to_line(packet);
    if (secure_)
        secure_->send(wire::JsonLine{line});
    else
        link_.send(line);
}

}  // namespace cwo::client
