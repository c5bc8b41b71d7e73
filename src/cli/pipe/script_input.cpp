#include "cli/pipe/script_input.hpp"

#include <algorithm>

#include "model/overloaded.hpp"
#include "wire/json.hpp"

namespace cwo::cli {

void ScriptInput::take_line(std::string_view line) {
    std::vector<wire::LeftOut> left_out;
    auto decoded = wire::decode_line(line, wire::Origin::client, &left_out);
    if (auto* bad = std::get_if<wire::BadLine>(&decoded)) {
        answer_({std::string(bad->code), std::move(bad->message)});
        return;
    }
    if (!left_out.empty()) answer_(wire::left_out_error(left_out));
    waiting_ = std::get<wire::Packet>(std::move(decoded));
}

bool ScriptInput::ready(Instant now) {
    if (waiting_ && post(*waiting_, now)) waiting_.reset();
    return !waiting_;
}

bool ScriptInput::post(wire::Packet& packet, Instant now) {
    if (const auto* event = std::get_if<Event>(&packet))
        return mailbox_.has_room_for_event() && event_pace_.take(*event, now) && mailbox_.send(*event);
    // The client sends events last, so anything else waits for those that came before it.
    if (mailbox_.has_outgoing_events() || pace_.available(now) < 2) return false;
    std::visit(Overloaded{
                   [&](Transform& transform) { post_transform(std::move(transform), now); },
                   [&](wire::Introduce& introduce) {
                       pace_.take(now);
                       if (!newest_.place.cell)
                           mailbox_.introduce(newest_.profile.name = share(std::move(introduce.name)));
                   },
                   [&](wire::WorldState& state) {
                       pace_.take(now);
                       mailbox_.send(state.sky);
                   },
                   [](auto&) {},
               },
               packet);
    return true;
}

void ScriptInput::post_transform(Transform transform, Instant now) {
    if (const auto part = complete_profile(transform, newest_.place, newest_.profile))
        answer_(wire::left_out_error({wire::grown_too_large(*part)}));
    Profile whole = newest_.profile;
    // The secure link sends these both as a state and as a pose.
    const bool twice =
        !whole.merge(transform.profile).empty() || transform.place != newest_.place || transform.pose == newest_.pose;
    pace_.take(now, twice ? 2 : 1);
    transform.profile = std::move(whole);
    transform.extra_changes = nullptr;
    transform.client_time = now;  // A script's own clock may do anything.
    transform.client_time_residue = 0;
    mailbox_.send(newest_ = std::move(transform));
    repeat_due_ = now + repeat_delay;
}

void ScriptInput::repeat_last_pose(Instant now, const client::LinkStatus& link) {
    if (now < repeat_due_) return;
    repeat_due_ = never;
    newest_.movement = MovementType::normal;
    if (link.secure) mailbox_.send(newest_);
}

}  // namespace cwo::cli
