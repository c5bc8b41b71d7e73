#include "fuzz/targets/puppet.hpp"

#include "fuzz/targets/checks.hpp"

namespace cwo::fuzz {

void Puppet::welcome(const wire::Welcome& welcome) { said += prologue_ = wire::to_line(welcome); }

void Puppet::ask_for_upgrade() {
    if (!stream_) said += wire::to_line(wire::Upgrade{});
}

void Puppet::say_message(std::string_view message) {
    if (!stream_ || !stream_->established()) return;
    stream_->queue(message.substr(0, wire::SecureStream::max_message_bytes));
    stream_->flush(said);
    if (role_ == wire::Role::responder) note_keys(wire::read_message(message).value_or(wire::Message{}));
}

void Puppet::say_datagram(std::string_view message) {
    if (cipher_) cipher_->seal(datagrams.emplace_back(), message);
}

void Puppet::hear(std::string_view bytes) {
    while (!stream_) {
        const auto line = lines_.take_line(bytes);
        require(!lines_.overflowed(), "a line is at most 64 KiB");
        if (!line) return;
        hear_line(*line);
    }
    hear_secure(bytes);
}

void Puppet::hear_line(std::string_view line) {
    const wire::Packet packet = decode_ours(line, heard_origin());
    if (std::holds_alternative<wire::Welcome>(packet)) prologue_ = std::string(line) + '\n';
    const bool asked = std::holds_alternative<wire::Upgrade>(packet);
    if (!asked && !std::holds_alternative<wire::Upgraded>(packet)) return;
    const std::string answer = wire::to_line(wire::Upgraded{});
    if (asked) said += answer;
    stream_.emplace(role_, keys_, prologue_ + wire::to_line(wire::Upgrade{}) + answer).answer(said);
}

void Puppet::hear_secure(std::string_view bytes) {
    using enum wire::SecureStream::Step;
    while (stream_ && !deaf_) {
        const auto step = stream_->read(bytes);
        if (step == need_more) return;
        if (step == handshake) stream_->answer(said);
        if (step == message && role_ == wire::Role::initiator) note_keys(check_message(stream_->message()));
        if (step == message && role_ == wire::Role::responder) check_message(stream_->message());
        // The input may well have spoilt the handshake.
        deaf_ = step == broken;
        require(!deaf_ || !stream_->established(), "our side of a secure stream never breaks");
    }
}

void Puppet::hear_datagram(std::string_view datagram) {
    std::string bytes;
    require(cipher_ && cipher_->open(bytes, datagram), "every datagram opens, and is within 1,200 bytes");
    const wire::Message message = check_message(bytes);
    if (const auto* challenge = std::get_if<wire::Challenge>(&message))
        say_datagram(wire::to_bytes(wire::Echo{challenge->token}));
}

wire::Message Puppet::check_message(std::string_view bytes) const {
    const wire::Message message = wire::read_message(bytes).value_or(wire::UnknownMessage{});
    require(!std::holds_alternative<wire::UnknownMessage>(message), "every message can be read");
    if (const auto* packet = std::get_if<wire::JsonLine>(&message)) decode_all_ours(packet->line, heard_origin());
    return message;
}

void Puppet::note_keys(const wire::Message& message) {
    const auto* accept = std::get_if<wire::Accept>(&message);
    if (accept == nullptr || cipher_) return;
    wire::SessionKeys keys{.sending = accept->client_key, .receiving = accept->server_key};
    if (role_ == wire::Role::responder) std::swap(keys.sending, keys.receiving);
    cipher_.emplace(accept->session, keys);
}

wire::Origin Puppet::heard_origin() const {
    return role_ == wire::Role::initiator ? wire::Origin::server : wire::Origin::client;
}

}  // namespace cwo::fuzz
