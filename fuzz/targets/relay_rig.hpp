#pragma once

#include <deque>
#include <optional>

#include "fuzz/targets/examples.hpp"
#include "fuzz/targets/guest.hpp"
#include "fuzz/targets/puppet.hpp"
#include "relay/relay.hpp"

namespace cwo::fuzz {

// A relay in virtual time, with two honest guests and any number of puppets.
class RelayRig final : private relay::Transport {
public:
    struct Caller {
        relay::ConnectionId id{};
        std::optional<Puppet> puppet;
        std::optional<Guest> guest;
        std::size_t room = SIZE_MAX;  // For the relay's writes.
        std::uint8_t address = 0;     // That its datagrams come from.
        bool closed = false;
        std::string heard;
        std::vector<std::string> datagrams_heard;
    };

    explicit RelayRig(relay::Settings settings);

    Caller& connect_puppet(const relay::Peer& peer, const wire::KeyPair& identity);
    // Delivers everything that is on its way, without time passing. Returns when the next thing is due.
    Instant exchange();
    void wait(Duration span);
    // Requires that the guests never lost their connection, and come to see the players that the relay has.
    void finish();

    relay::Relay& relay() { return relay_; }
    Instant now() const { return now_; }

private:
    std::size_t write(relay::ConnectionId id, std::span<const std::string_view> parts) override;
    void close(relay::ConnectionId id) override { open_caller(id).closed = true; }
    void send_datagram(const relay::Endpoint& to, std::string_view datagram) override;

    Caller& open_caller(relay::ConnectionId id);
    Caller& add_caller();
    void connect_guest(client::Options options);
    bool deliver_down(Caller& caller);
    bool deliver_up(Caller& caller, std::string& said, std::vector<std::string>& datagrams);
    bool sees_the_truth(Guest& guest) const;

    Instant now_ = start;
    std::deque<Caller> callers_;
    relay::Relay relay_;
};

}  // namespace cwo::fuzz
