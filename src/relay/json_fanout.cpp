#include "relay/json_fanout.hpp"

#include "wire/json.hpp"

namespace cwo::relay {

void JsonFanout::add_reader(PlayerId id, Outbox& outbox, Duration wait, Instant now) {
    Reader& reader = readers_[id] = {.outbox = &outbox, .joined_at = batch_.size()};
    if (wait == Duration{}) {
        send_snapshot(id, reader, Instant::min(), now);
        return;
    }
    reader.skipping_since = Instant::min();
    reader.begins_at = now + wait;
    timer_.request(reader.begins_at);
}

void JsonFanout::send_snapshot(PlayerId id, Reader& reader, Instant changed_since, Instant now) {
    std::string lines = std::exchange(reader.missed, {});
    for (const Player* player : players_)
        if (player->id() != id && player->placed() && player->state().server_time >= changed_since)
            wire::append_line(lines, player->json_state());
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

void JsonFanout::publish_passing(std::string_view line, PlayerId author, Instant now) {
    if (!wanted()) return;
    batch_ += line;
    added(batch_.size() - line.size(), author, now);
}

void JsonFanout::publish_lasting(std::string_view line, Instant now) {
    if (!wanted()) return;
    lasting_lines_.push_back({batch_.size(), batch_.size() + line.size()});
    publish_passing(line, PlayerId{}, now);
}

void JsonFanout::added(std::size_t begin, PlayerId author, Instant now) {
    if (const auto reader = readers_.find(author); reader != readers_.end()) {
        auto& own = reader->second.own_lines;
        if (own.empty() || own.back().end != begin) own.push_back({begin, begin});
        own.back().end = batch_.size();
    }
    oldest_in_batch_ = std::min(oldest_in_batch_, now);
    timer_.request(now);
    if (batch_.size() >= max_batch_bytes) flush(now);
}

void JsonFanout::flush(Instant now) {
    if (settings_.record && !batch_.empty()) settings_.record(batch_);
    timer_.begin_flush();
    for (auto& [id, reader] : readers_) {
        if (now >= reader.begins_at) {
            reader.begins_at = never;
            on_drained(id, now);
        }
        timer_.request(reader.begins_at);
        send_batch(id, reader, now);
        reader.joined_at = 0;
        reader.own_lines.clear();
    }
    batch_.clear();
    lasting_lines_.clear();
    oldest_in_batch_ = never;
    timer_.end_flush(now, readers_.size());
}

void JsonFanout::send_batch(PlayerId id, Reader& reader, Instant now) {
    const std::string_view batch = batch_;
    const std::size_t backlog = reader.outbox->backlog();
    if (backlog == 0) reader.snapshot_bytes = 0;
    if (!reader.skipping_since && backlog > 0 && backlog + batch.size() > max_backlog_bytes + reader.snapshot_bytes) {
        // A line that the pace held back is older than the batch that it goes out in.
        reader.skipping_since = oldest_in_batch_ - 1s;
        ++metrics_.readers_skipped;
    }
    if (reader.skipping_since) {
        for (const Span& line : lasting_lines_)
            if (line.begin >= reader.joined_at) reader.missed += batch.substr(line.begin, line.end - line.begin);
        if (reader.missed.size() > max_missed_bytes) lost_causes_.push_back(id);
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
    if (found == readers_.end() || !found->second.skipping_since) return;
    Reader& reader = found->second;
    send_batch(id, reader, now);  // Still skipping, so this only gathers the lasting lines that wait in the batch.
    const Instant since = reader.skipping_since.value_or(now);
    reader.skipping_since.reset();
    send_snapshot(id, reader, since, now);
}

}  // namespace cwo::relay
