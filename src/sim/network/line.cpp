#include "sim/network/line.hpp"

#include <algorithm>

#include "wire/json.hpp"

namespace cwo::sim {

Instant Line::next_event() const {
    if (!connection_) return next_knock_;
    if (connection_->timed_out() || (!unsent_.empty() && connection_->up.has_room())) return now_;
    return std::min(connection_->down.next_arrival(), route_.down.next_arrival());
}

void Line::deliver(client::Client& client, Instant client_now) {
    if (now_ >= next_knock_) knock(client, client_now);
    flush();
    while (connection_) {
        const auto bytes = connection_->timed_out() ? std::string() : connection_->down.read(now_);
        if (!bytes) break;
        if (bytes->empty()) {
            hang_up();
            client.on_closed("the connection closed", client_now);
        } else {
            client.on_bytes(*bytes, client_now);
        }
    }
    while (const auto datagram = route_.down.receive(now_))
        if (connection_) client.on_datagram(*datagram, client_now);
}

void Line::knock(client::Client& client, Instant client_now) {
    const bool unheard = route_.conditions.cut || route_.random.chance(route_.conditions.loss);
    next_knock_ = unheard ? now_ + 1s : never;
    if (unheard) return;
    connection_ = server_.accept(route_);
    if (connection_) {
        client.on_connected(false, client_now);
    } else {
        client.on_closed("connection refused", client_now);
    }
}

void Line::dial(const wire::ServerAddress& /*server*/) {
    ++route_.port;
    next_knock_ = now_ + 2 * route_.conditions.delay;
}

void Line::send(std::string_view bytes) {
    if (!connection_) return;
    if (restamp && bytes.starts_with(R"({"type":"transform")")) {
        auto packet =
            std::get<wire::Packet>(wire::decode_line(bytes.substr(0, bytes.size() - 1), wire::Origin::client));
        auto& transform = std::get<Transform>(packet);
        transform.client_time = restamp(transform.client_time.value());
        wire::append_line(unsent_, transform);
    } else {
        unsent_ += bytes;
    }
    flush();
}

void Line::flush() {
    if (connection_ && !unsent_.empty()) unsent_.erase(0, connection_->up.write(unsent_, now_));
}

void Line::send_datagram(std::string_view datagram) {
    if (connection_) route_.up.send(datagram, now_);
}

void Line::hang_up() {
    if (connection_) connection_->up.close(now_);
    connection_.reset();
    unsent_.clear();
    next_knock_ = never;
}

}  // namespace cwo::sim
