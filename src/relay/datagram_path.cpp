#include "relay/datagram_path.hpp"

#include <utility>

namespace cwo::relay {
namespace {

constexpr Duration challenge_interval = 100ms;

}  // namespace

DatagramPath::DatagramPath(const wire::Accept& accept, Transport& transport, Metrics& metrics, SendBudget& budget)
    : cipher_(accept.session, {.sending = accept.server_key, .receiving = accept.client_key}),
      transport_(transport),
      metrics_(metrics),
      budget_(budget) {}

std::optional<wire::Message> DatagramPath::receive(const Endpoint& from, std::string_view datagram, Instant now) {
    if (!cipher_.open(received_, datagram)) return std::nullopt;
    auto message = wire::read_message(received_);
    if (!message) return std::nullopt;
    const auto* echo = std::get_if<wire::Echo>(&*message);
    if (echo != nullptr && candidate_ == from && echo->token == challenge_token_)
        address_ = std::exchange(candidate_, {});
    // The ping that follows an echo at once often overtakes it, and that must not look like loss.
    if (!cipher_.last_was_newest() && (echo == nullptr || !proven(from))) return std::nullopt;
    if (proven(from))
        heard_ = now;
    else
        challenge(from, now);
    return message;
}

void DatagramPath::challenge(const Endpoint& address, Instant now) {
    if (candidate_ && now < challenged_ + challenge_interval) return;
    if (candidate_ != address) {
        challenge_token_ = wire::random_value<std::uint64_t>();
        candidate_ = address;
    }
    challenged_ = now;
    send_to(address, wire::to_bytes(wire::Challenge{challenge_token_}), now);
}

void DatagramPath::send(std::string_view message, Instant now) {
    if (address_) send_to(*address_, message, now);
}

void DatagramPath::send_to(const Endpoint& address, std::string_view message, Instant now) {
    cipher_.seal(sealed_, message);
    transport_.send_datagram(address, sealed_);
    budget_.spend_on_datagram(sealed_.size(), now);
    ++metrics_.datagrams_sent;
    metrics_.bytes_sent += sealed_.size();
}

}  // namespace cwo::relay
