#include "relay/json_fanout.hpp"

#include <algorithm>

#include "wire/json.hpp"

namespace cwo::relay {

void JsonFanout::add_reader(PlayerId id, Outbox& outbox, ReliableQueue& reliable, Duration wait, Instant now) {
    Reader& reader = readers_[id] = {.outbox = &outbox, .reliable = &reliable, .joined_at = batch_.size()};
    if (wait == Duration{}) {
        send_snapshot(id, reader, Instant::min(), now);
        return;
    }
    reader.skipping_since = Instant::min();
    reader.begins_at = now + wait;
    timer_.request(reader.begins_at);
}

void JsonFanout::send_snapshot(PlayerId id, Reader& reader, Instant changed_since, Instant now) {
    const bool first = changed_since == Instant::min();
    std::string lines;
    for (Player* player : players_) {
        if (player->id() == id || !player->placed() || player->state().server_time < changed_since) continue;
        const Profile& profile = player->json_state().profile;
        const auto known = reader.known_extras.find(player->id());
        if (first && profile.place_name && profile.place_name->empty()) {
            Transform state = player->json_state();
            state.profile.place_name = nullptr;
            wire::append_line(lines, state);
        } else if (!first && known != reader.known_extras.end()) {
            // It may have skipped the earlier values too, so it gets every key beside those that were removed.
            Extra changes = changes_between(*known->second, *profile.extra);
            changes.insert(profile.extra->begin(), profile.extra->end());
            Transform state = player->json_state();
            state.extra_changes = share(std::move(changes));
            wire::append_line(lines, state);
        } else {
            lines += player->json_state_lines();
        }
    }
    reader.known_extras.clear();
    reader.outbox->send(lines, now);
    reader.snapshot_bytes = reader.outbox->backlog();
    reader.joined_at = batch_.size();
    reader.own_lines.clear();
}

void JsonFanout::publish(const Transform& transform, Instant now) {
    if (!wanted()) return;
    const std::size_t begin = batch_.size();
    wire::append_line(batch_, transform);
    added(begin, transform.player, now);
}

void JsonFanout::publish(std::string_view line, PlayerId author, Instant now) {
    if (!wanted()) return;
    batch_ += line;
    added(batch_.size() - line.size(), author, now);
}

void JsonFanout::note_extra(PlayerId player, const Shared<Extra>& earlier) {
    if (earlier && !readers_.empty()) extras_before_batch_.try_emplace(player, earlier);
}

void JsonFanout::record(std::string_view line, Instant now) {
    if (!settings_.record) return;
    recorded_ += line;
    timer_.request(now);
}

void JsonFanout::added(std::size_t begin, PlayerId author, Instant now) {
    if (const auto reader = readers_.find(author); reader != readers_.end()) {
        auto& own = reader->second.own_lines;
        if (own.empty() || own.back().end != begin) own.push_back({begin, begin});
        own.back().end = batch_.size();
    }
    record(std::string_view(batch_).substr(begin), now);
    oldest_in_batch_ = std::min(oldest_in_batch_, now);
    timer_.request(now);
    if (batch_.size() >= max_batch_bytes) flush(now);
}

void JsonFanout::before_arrival(Instant now) {
    bool any_waits = false;
    for (auto& [id, reader] : readers_) {
        if (!reader.reliable->departure_waits()) continue;
        reader.reliable->hurry_departures();
        any_waits = true;
    }
    if (any_waits) flush(now);
}

void JsonFanout::flush(Instant now) {
    if (!recorded_.empty()) settings_.record(recorded_);
    recorded_.clear();
    timer_.begin_flush();
    for (auto& [id, reader] : readers_) {
        if (now >= reader.begins_at) {
            reader.begins_at = never;
            on_drained(id, now);
        }
        timer_.request(reader.begins_at);
        send_batch(reader, now);
        // Only ever after the batch, or a player's last transform could follow their departure.
        std::string slice;
        reader.reliable->send(
            *reader.outbox, now, [&](std::string_view line) { slice += line; },
            [&] { return std::exchange(slice, {}); });
        if (reader.reliable->too_far_behind(now)) too_far_behind_.push_back(id);
        reader.joined_at = 0;
        reader.own_lines.clear();
    }
    batch_.clear();
    extras_before_batch_.clear();
    oldest_in_batch_ = never;
    timer_.end_flush(now, readers_.size());
}

void JsonFanout::send_batch(Reader& reader, Instant now) {
    const std::string_view batch = batch_;
    const std::size_t backlog = reader.outbox->backlog();
    if (backlog == 0) reader.snapshot_bytes = 0;
    // A reader who is held to a rate would take minutes over the usual backlog.
    const auto most =
        static_cast<std::size_t>(std::min<double>(max_backlog_bytes, reader.outbox->budget().stream_rate() / 4));
    if (!reader.skipping_since && backlog > 0 && backlog + batch.size() > most + reader.snapshot_bytes) {
        // A line that the pace held back is older than the batch that it goes out in.
        reader.skipping_since = std::min(oldest_in_batch_, now) - 1s;
        ++metrics_.readers_skipped;
    }
    if (reader.skipping_since) {
        reader.known_extras.insert(extras_before_batch_.begin(), extras_before_batch_.end());
        std::erase_if(reader.known_extras, [&](const auto& entry) {
            return !std::ranges::binary_search(players_, entry.first, {}, &Player::id);
        });
        return;
    }
    parts_.clear();
    std::size_t from = reader.joined_at;
    for (const Span& own : reader.own_lines) {
        parts_.push_back(batch.substr(from, own.begin - from));
        from = own.end;
    }
    parts_.push_back(batch.substr(from));
    reader.outbox->send(parts_, now);
}

void JsonFanout::on_drained(PlayerId id, Instant now) {
    const auto found = readers_.find(id);
    if (found == readers_.end()) return;
    Reader& reader = found->second;
    if (!reader.reliable->empty()) timer_.request(now);
    if (!reader.skipping_since) return;
    send_batch(reader, now);  // Still skipping, so this only notes what the batch would have told it of `extra`.
    const Instant since = reader.skipping_since.value_or(now);
    reader.skipping_since.reset();
    send_snapshot(id, reader, since, now);
}

}  // namespace cwo::relay
