#include "sim/network/server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cwo::sim {
namespace {

relay::Endpoint endpoint_of(const Route& route) { return {.address = {route.host}, .port = route.port}; }

}  // namespace

Server::Server(relay::Settings settings, const Instant& now) : settings_(std::move(settings)), now_(now) { start(); }

void Server::start() {
    if (running()) return;
    for (Route* route : routes_) route->up.discard_arrived(now_);
    relay_.emplace(settings_, *this);
}

void Server::shut_down() {
    if (running()) relay_->shut_down(now_);
    crash();
}

void Server::crash() {
    relay_.reset();
    for (auto& [id, end] : ends_) end.connection->down.close(now_);
    ends_.clear();
    next_poll_ = never;
}

std::shared_ptr<Connection> Server::accept(Route& route) {
    if (!running()) return nullptr;
    return ends_[relay::ConnectionId{++accepted_}].connection = std::make_shared<Connection>(route);
}

Instant Server::next_event() const {
    if (!running() || frozen) return never;
    Instant next = next_poll_;
    for (const Route* route : routes_) next = std::min(next, route->up.next_arrival());
    for (const auto& [id, end] : ends_) {
        const Connection& connection = *end.connection;
        if (!end.announced || connection.timed_out() || (end.awaits_room && connection.down.has_room()))
            return std::max(now_, busy_until_);
        next = std::min(next, connection.up.next_arrival());
    }
    return std::max(next, busy_until_);
}

void Server::run() {
    for (auto& [id, end] : ends_) serve(id, end);
    for (Route* route : routes_)
        while (const auto datagram = route->up.receive(now_)) relay_->on_datagram(endpoint_of(*route), *datagram, now_);
    next_poll_ = std::max(relay_->poll(now_), now_ + 1us);
    busy_until_ = now_ + turn_length;
    std::erase_if(ends_, [](const auto& entry) { return entry.second.closed; });
}

void Server::serve(relay::ConnectionId id, End& end) {
    Connection& connection = *end.connection;
    if (!std::exchange(end.announced, true)) {
        const std::string address = fmt::format("192.0.2.{}", connection.route.household);
        relay_->on_connected(id, {address, address}, now_);
    }
    if (!end.closed && end.awaits_room && connection.down.has_room()) {
        end.awaits_room = false;
        relay_->on_writable(id, now_);
    }
    while (!end.closed) {
        const auto bytes = connection.timed_out() ? std::string() : connection.up.read(now_);
        if (!bytes) return;
        if (bytes->empty()) {
            close(id);
            relay_->on_closed(id, now_);
        } else {
            relay_->on_bytes(id, *bytes, now_);
        }
    }
}

std::size_t Server::write(relay::ConnectionId id, std::span<const std::string_view> parts) {
    const auto found = ends_.find(id);
    if (found == ends_.end()) return 0;
    std::string bytes;
    for (const std::string_view part : parts) bytes += part;
    const std::size_t taken = found->second.connection->down.write(bytes, now_);
    found->second.awaits_room = taken < bytes.size();
    return taken;
}

void Server::close(relay::ConnectionId id) {
    const auto found = ends_.find(id);
    if (found == ends_.end()) return;
    found->second.connection->down.close(now_);
    found->second.closed = true;
}

void Server::send_datagram(const relay::Endpoint& to, std::string_view datagram) {
    for (Route* route : routes_)
        if (endpoint_of(*route) == to) route->down.send(datagram, now_);
}

}  // namespace cwo::sim
