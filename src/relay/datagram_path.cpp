#include "relay/datagram_path.hpp"

#include <bit>

namespace cwo::relay {
namespace {

constexpr Duration challenge_interval = 100ms;

}  // namespace

DatagramPath::DatagramPath(const wire::Accept& accept, Transport& transport, Metrics& metrics)
    : cipher_(accept.session, {.sending = accept.server_key, .receiving = accept.client_key}),
      transport_(transport),
      metrics_(metrics) {}

std::optional<wire::Message> DatagramPath::receive(const Endpoint& from, std::string_view datagram, Instant now) {
    if (!cipher_.open(received_, datagram) || !cipher_.last_was_newest()) return std::nullopt;
    auto message = wire::read_message(received_);
    if (!message) return std::nullopt;
    const auto* echo = std::get_if<wire::Echo>(&*message);
    if (echo != nullptr && candidate_ == from && echo->token == challenge_token_)
        address_ = std::exchange(candidate_, {});
    if (proven(from))
        heard_ = now;
    else
        challenge(from, now);
    return message;
}

void DatagramPath::challenge(const Endpoint& address, Instant now) {
    if (candidate_ && now < challenged_ + challenge_interval) return;
    if (candidate_ != address) {
        std::array<std::uint8_t, 8> token{};
        wire::fill_random(token);
        challenge_token_ = std::bit_cast<std::uint64_t>(token);
        candidate_ = address;
    }
    challenged_ = now;
    send_to(address, wire::to_bytes(wire::Challenge{challenge_token_}));
}

void DatagramPath::send(std::string_view message) {
    if (address_) send_to(*address_, message);
}

void DatagramPath::send_to(const Endpoint& address, std::string_view message) {
    cipher_.seal(sealed_, message);
    transport_.send_datagram(address, sealed_);
    ++metrics_.datagrams_sent;
    metrics_.bytes_sent += sealed_.size();
}

}  // namespace cwo::relay
