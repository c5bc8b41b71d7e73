#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "cli/event_pace.hpp"
#include "client/mailbox.hpp"
#include "model/token_bucket.hpp"
#include "wire/packets.hpp"

namespace cwo::cli {

// Turns a script's lines into what a game would post to the mailbox.
class ScriptInput {
public:
    // `answer` is given the errors that a server would have sent.
    ScriptInput(client::Mailbox& mailbox, Profile profile, std::function<void(const wire::Error&)> answer)
        : mailbox_(mailbox), answer_(std::move(answer)), newest_{.profile = std::move(profile)} {}

    // Only when ready().
    void take_line(std::string_view line);
    void stand_at(const Place& place, const Vec3& position) { waiting_ = Transform{.place = place, .pose{position}}; }
    // Posts the last line when its turn has come, and says whether the next can be taken. So lines keep their order,
    // and a file poured in at once is no flood.
    bool ready(Instant now);

    // A script sends no heartbeat, so its last pose is sent once more, which the secure link then does reliably.
    void repeat_last_pose(Instant now, const client::LinkStatus& link);
    bool has_waiting_line() const { return waiting_.has_value(); }
    bool idle() const { return !waiting_ && repeat_due_ == never && !mailbox_.has_outgoing_events(); }

private:
    static constexpr Duration repeat_delay = 250ms;

    bool post(wire::Packet& packet, Instant now);
    void post_transform(Transform transform, Instant now);

    client::Mailbox& mailbox_;
    std::function<void(const wire::Error&)> answer_;
    std::optional<wire::Packet> waiting_;
    Transform newest_;
    Instant repeat_due_ = never;
    EventPace event_pace_;
    // For all else. Together, the two stay under the server's limit on packets.
    TokenBucket pace_{65, 30};
};

}  // namespace cwo::cli
