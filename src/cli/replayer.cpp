#include "cli/replayer.hpp"

#include "cli/event_pace.hpp"
#include "cli/wording.hpp"
#include "model/log.hpp"
#include "model/overloaded.hpp"
#include "model/token_bucket.hpp"
#include "wire/event_data.hpp"

namespace cwo::cli {
namespace {

// A player connects this far ahead of their first cue, so that joining holds nobody up.
constexpr Duration replay_lead = 500ms;
constexpr std::size_t max_queued_cues = 4096;
constexpr std::size_t max_connected_early = 8;
constexpr Duration joining_patience = 5s;
constexpr Duration waiting_check = 2ms;
// Others show a player a little late, so the last pose needs a moment to be seen.
constexpr Duration pause_at_end = 500ms;

// With 20 events a second, this many poses stay under a server's limit of 120 packets. Past it, a pose is left out if
// another follows at once.
constexpr double poses_per_second = 80;
constexpr double pose_burst = 40;
constexpr Duration at_once = 34ms;

}  // namespace

struct Replayer::Sender {
    std::shared_ptr<client::Mailbox> mailbox;
    std::optional<net::Connection> connection;
    bool plain = false;
    bool has_played = false;
    std::string chat_name;
    TokenBucket pose_allowance{poses_per_second, pose_burst};
    EventPace event_pace;
    std::optional<Transform> left_out;
    Queued* last_queued_pose = nullptr;
    std::optional<Instant> offline_since;
    std::string trouble = "The server does not answer.";
};

Replayer::Replayer(net::Loop& loop, client::Options options, const store::Path& file, double speed, Announce announce)
    : loop_(loop),
      options_(std::move(options)),
      speed_(speed),
      announce_(std::move(announce)),
      file_(store::open_to_read(file)),
      reader_(file_, store::to_utf8(file)) {
    // Plain JSON carries a recording exactly.
    options_.plain = options_.password.empty() && !options_.server.key && !options_.pin;
    options_.keep_players = options_.keep_events = false;
}

Replayer::~Replayer() = default;

Instant Replayer::step(Instant now) {
    if (!start_) start_ = now;
    read_ahead(now);
    if (queue_.empty()) {
        const Instant end = time_of(progress_.played) + pause_at_end;
        if (now < end && progress_.has_begun()) return end;
        for (const auto& [player, sender] : senders_)
            while (const auto notice = sender->mailbox->next_notice()) warn_of_losses(*notice);
        if (bad_line_) std::rethrow_exception(bad_line_);
        return never;
    }
    Queued& next = queue_.front();
    const Instant due = time_of(next.cue.at);
    if (now < due) {
        progress_.played = std::max(progress_.played, from_seconds(to_seconds(now - *start_) * speed_));
        return due;
    }
    if (must_wait_for(next, now)) {
        waiting_since_ = waiting_since_.value_or(now);
        return now + waiting_check;
    }
    // The recording stood still for as long as we waited.
    if (waiting_since_) *start_ += now - *std::exchange(waiting_since_, std::nullopt);
    play(next, now);
    queue_.pop_front();
    return now;
}

void Replayer::read_ahead(Instant now) {
    const auto wants_more = [&] {
        return queue_.empty() || (queue_.size() < max_queued_cues && connected_early_ < max_connected_early &&
                                  time_of(queue_.back().cue.at) < waiting_since_.value_or(now) + replay_lead);
    };
    while (!read_all_ && wants_more()) {
        std::optional<store::Cue> cue;
        try {
            cue = timeline_.next();
        } catch (const store::FileError&) {
            bad_line_ = std::current_exception();
        }
        read_all_ = !cue;
        if (cue) enqueue(std::move(*cue));
    }
}

void Replayer::enqueue(store::Cue cue) {
    const auto* announcement = std::get_if<wire::Announcement>(&cue.action);
    if (announcement != nullptr && announce_) {
        queue_.push_back({std::move(cue), nullptr, reader_.bytes_used()});
        return;
    }
    std::shared_ptr<Sender>& sender = announcement != nullptr ? announcer_ : senders_[cue.player];
    if (announcement != nullptr) {
        Event chat = wire::chat_event(announcement->text);
        chat.name = "Announcement";
        cue.action = std::move(chat);
    }
    if (!sender) {
        sender = std::make_shared<Sender>();
        ++connected_early_;
        connect(*sender);
    }
    Queued& queued = queue_.emplace_back(Queued{std::move(cue), sender, reader_.bytes_used()});
    if (std::holds_alternative<Transform>(queued.cue.action)) {
        if (Queued* before = std::exchange(sender->last_queued_pose, &queued)) before->next_pose_at = queued.cue.at;
    } else if (std::holds_alternative<store::Departure>(queued.cue.action)) {
        senders_.erase(queued.cue.player);
    }
}

void Replayer::connect(Sender& sender) {
    client::Options own = options_;
    own.identity = wire::KeyPair::generate();
    sender.plain = own.plain;
    sender.mailbox = std::make_shared<client::Mailbox>();
    sender.connection.emplace(loop_, std::move(own), sender.mailbox, net::Impairment{}, net::local_network_targets);
}

// An event is never left out, so at a great speed the whole replay waits until the server will take it.
bool Replayer::must_wait_for(const Queued& queued, Instant now) {
    if (!queued.sender) return false;
    Sender& sender = *queued.sender;
    if (std::holds_alternative<store::Departure>(queued.cue.action))
        return sender.mailbox->has_outgoing_events() && is_online(sender, now);
    if (!is_online(sender, now)) return true;
    const auto* event = std::get_if<Event>(&queued.cue.action);
    return event != nullptr && (!sender.mailbox->has_room_for_event() || !sender.event_pace.take(*event, now));
}

bool Replayer::is_online(Sender& sender, Instant now) {
    while (const auto notice = sender.mailbox->next_notice()) {
        warn_of_losses(*notice);
        if (const auto* lost = std::get_if<client::Lost>(&*notice)) sender.trouble = outage_in_words(*lost);
        if (!std::holds_alternative<client::Refused>(*notice)) continue;
        if (!sender.plain || sender.has_played) throw std::runtime_error(in_words(*notice));
        // Perhaps the server takes only the secure link. If the cause is another, we shall hear it again.
        options_.plain = false;
        connect(sender);
    }
    if (sender.mailbox->latest().link.phase == client::Phase::online) {
        sender.offline_since.reset();
        return true;
    }
    sender.offline_since = sender.offline_since.value_or(now);
    if (now < *sender.offline_since + joining_patience) return false;
    throw std::runtime_error(sender.trouble);
}

void Replayer::warn_of_losses(const client::Notice& notice) {
    const bool loss =
        std::holds_alternative<client::Complaint>(notice) || std::holds_alternative<client::EventsDropped>(notice);
    if (loss && !std::exchange(warned_of_loss_, true))
        log::warning("Not all of the recording reaches the server. {}", in_words(notice));
}

void Replayer::play(Queued& queued, Instant now) {
    progress_.played = queued.cue.at;
    progress_.bytes = queued.bytes;
    if (queued.sender && !std::exchange(queued.sender->has_played, true)) {
        --connected_early_;
        ++progress_.players;
    }
    std::visit(Overloaded{[&](Transform& transform) { play_pose(queued, transform, now); },
                          [&](Event& event) { play_event(*queued.sender, std::move(event)); },
                          [&](const wire::Announcement& announcement) {
                              ++progress_.events;
                              announce_(announcement.text);
                          },
                          [&](store::Departure) {
                              --progress_.players;
                              while (const auto notice = queued.sender->mailbox->next_notice()) warn_of_losses(*notice);
                          }},
               queued.cue.action);
}

void Replayer::play_pose(Queued& queued, Transform& transform, Instant now) {
    Sender& sender = *queued.sender;
    ++progress_.poses;
    if (sender.last_queued_pose == &queued) sender.last_queued_pose = nullptr;
    if (const auto dropped = std::exchange(sender.left_out, std::nullopt)) supersede(*dropped, transform);
    const bool superseded = queued.next_pose_at && time_of(*queued.next_pose_at) < now + at_once;
    if (!sender.pose_allowance.take(now) && superseded) {
        sender.left_out = std::move(transform);
        return;
    }
    transform.player = {};
    transform.server_time.reset();
    transform.client_time = time_of(queued.cue.taken);
    sender.mailbox->send(transform);
}

void Replayer::play_event(Sender& sender, Event event) {
    // Chat is the only record of the name of a script that sent no transform.
    if (!event.name.empty() && std::exchange(sender.chat_name, event.name) != event.name)
        sender.mailbox->introduce(share(event.name));
    if (sender.mailbox->send(std::move(event))) ++progress_.events;
}

Instant Replayer::time_of(Duration at) const { return *start_ + from_seconds(to_seconds(at) / speed_); }

}  // namespace cwo::cli
