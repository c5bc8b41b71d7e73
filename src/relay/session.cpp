#include "relay/session.hpp"

#include "wire/json.hpp"

namespace cwo::relay {

void Session::tell(const wire::Packet& packet, Instant now) {
    const std::string line = wire::to_line(packet);
    if (stream)
        tell_secure(wire::JsonLine{line}, now);
    else
        outbox.send(line, now);
}

void Session::tell_secure(const wire::Message& message, Instant now) {
    if (!stream || !stream->established()) return;
    std::string frames;
    stream->queue(wire::to_bytes(message));
    stream->flush(frames);
    outbox.send(frames, now);
}

}  // namespace cwo::relay
