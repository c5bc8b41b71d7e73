#pragma once

#include <gtest/gtest.h>

#include <deque>

#include "relay/relay.hpp"
#include "support/samples.hpp"
#include "wire/json.hpp"

namespace cwo::relay {

// The far end of a connection.
struct Socket {
    ConnectionId id;
    std::string received;
    std::size_t room = SIZE_MAX;  // How much more it will take.
    std::size_t writes = 0;
    bool closed = false;

    // What has come since the last call, if it is of that type.
    template <typename Body>
    std::vector<Body> take() {
        return only<Body>(take_all());
    }

    std::vector<wire::Packet> take_all() {
        std::vector<wire::Packet> packets;
        std::size_t from = 0;
        for (std::size_t end = 0; (end = received.find('\n', from)) != std::string::npos; from = end + 1)
            packets.push_back(std::get<wire::Packet>(
                wire::decode_line(std::string_view(received).substr(from, end - from), wire::Origin::server)));
        received.erase(0, from);
        return packets;
    }

    template <typename Body>
    static std::vector<Body> only(const std::vector<wire::Packet>& packets) {
        std::vector<Body> bodies;
        for (const wire::Packet& packet : packets)
            if (const auto* body = std::get_if<Body>(&packet)) bodies.push_back(*body);
        return bodies;
    }

    // The code of the error that it was closed with.
    std::string refusal() {
        const auto errors = take<wire::Error>();
        return closed && !errors.empty() && errors.back().fatal ? errors.back().code : "";
    }
};

// A relay in virtual time, with JSON clients played by hand.
class RelayTest : public testing::Test, private Transport {
protected:
    Relay& relay() {
        if (!relay_) relay_.emplace(settings, static_cast<Transport&>(*this));
        return *relay_;
    }

    Socket& join(const std::string& address = "127.0.0.1") {
        Socket& socket = sockets_.emplace_back(Socket{ConnectionId{sockets_.size()}});
        relay().on_connected(socket.id, {address, address, address == "127.0.0.1"}, now);
        due = relay().poll(now);
        return socket;
    }

    void send_bytes(const Socket& socket, std::string_view bytes) {
        relay().on_bytes(socket.id, bytes, now);
        due = relay().poll(now);
    }
    void say(const Socket& socket, const std::string& line) {
        send_bytes(socket, line + '\n');
        pass(10ms);
    }

    void leave(const Socket& socket) {
        relay().on_closed(socket.id, now);
        pass(10ms);
    }

    void give_room(Socket& socket, std::size_t room) {
        socket.room = room;
        relay().on_writable(socket.id, now);
        pass(10ms);
    }

    void pass(Duration span) {
        const Instant end = now + span;
        for (due = relay().poll(now); due <= end; due = relay().poll(now)) now = std::max(now, due);
        now = end;
    }

    Settings settings{.keys = wire::KeyPair::generate()};
    Instant now = samples::start;
    Instant due = never;
    std::size_t datagrams_sent = 0;

private:
    std::size_t write(ConnectionId id, std::span<const std::string_view> parts) override {
        Socket& socket = sockets_.at(static_cast<std::size_t>(id));
        EXPECT_FALSE(socket.closed);
        const std::size_t before = socket.received.size();
        for (const std::string_view part : parts) {
            socket.received += part.substr(0, socket.room);
            socket.room -= std::min(socket.room, part.size());
        }
        ++socket.writes;
        return socket.received.size() - before;
    }
    void close(ConnectionId id) override { sockets_.at(static_cast<std::size_t>(id)).closed = true; }
    void send_datagram(const Endpoint& /*to*/, std::string_view /*datagram*/) override { ++datagrams_sent; }

    std::deque<Socket> sockets_;
    std::optional<Relay> relay_;
};

}  // namespace cwo::relay
