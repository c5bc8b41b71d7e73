#include "wire/compact/messages.hpp"

#include <concepts>
#include <utility>

namespace cwo::wire {
namespace {

template <typename T>
concept TokenOnly = std::same_as<T, Pong> || std::same_as<T, Challenge> || std::same_as<T, Echo>;

void write_body(std::string& /*out*/, const UnknownMessage& /*message*/) {}
void read_body(ByteReader& /*in*/, UnknownMessage& /*message*/) {}

void write_body(std::string& out, const Hello& hello) {
    put_varint(out, (hello.listener ? 1U : 0U) | (hello.can_lead_sky ? 2U : 0U));
    put_text(out, hello.password_proof);
}
void read_body(ByteReader& in, Hello& hello) {
    const std::uint64_t flags = in.varint();
    hello = {(flags & 1U) != 0, (flags & 2U) != 0, std::string(in.text())};
}

void write_body(std::string& out, const Accept& accept) {
    put_varint(out, number(accept.player));
    put_fixed(out, static_cast<std::uint32_t>(accept.session), 4);
    out.append(as_text(accept.client_key)).append(as_text(accept.server_key));
}
void read_body(ByteReader& in, Accept& accept) {
    accept.player = PlayerId{static_cast<std::uint32_t>(in.varint(UINT32_MAX))};
    accept.session = SessionId{static_cast<std::uint32_t>(in.fixed(4))};
    in.fill(accept.client_key);
    in.fill(accept.server_key);
}

void write_body(std::string& out, const State& state) { append_state_body(out, state); }
void read_body(ByteReader& in, State& state) {
    if (auto read = read_state_body(in))
        state = std::move(*read);
    else
        in.fail();
}

void write_body(std::string& out, const Poses& poses) { out += poses.body; }
void read_body(ByteReader& in, Poses& poses) { poses.body = in.rest(); }

void write_body(std::string& out, const JsonLine& packet) { out += packet.line; }
void read_body(ByteReader& in, JsonLine& packet) { packet.line = in.rest(); }

void write_body(std::string& out, const Ping& ping) {
    put_fixed(out, ping.token, 8);
    put_varint(out, ping.hears_datagrams ? 1 : 0);
    put_varint(out, ping.round_trip_us);
    put_varint(out, ping.loss_per_mille);
}
void read_body(ByteReader& in, Ping& ping) {
    ping = {in.fixed(8), (in.varint() & 1U) != 0, static_cast<std::uint32_t>(in.varint(UINT32_MAX)),
            static_cast<std::uint16_t>(in.varint(1000))};
}

void write_body(std::string& out, const TokenOnly auto& message) { put_fixed(out, message.token, 8); }
void read_body(ByteReader& in, TokenOnly auto& message) { message.token = in.fixed(8); }

template <std::size_t... kinds>
void read_kind(ByteReader& in, std::uint64_t kind, Message& message, std::index_sequence<kinds...> /*all*/) {
    ((kind == kinds ? read_body(in, message.emplace<kinds>()) : void()), ...);
}

}  // namespace

void append_message(std::string& out, const Message& message) {
    put_fixed(out, message.index(), 1);
    std::visit([&](const auto& body) { write_body(out, body); }, message);
}

std::string to_bytes(const Message& message) {
    std::string bytes;
    append_message(bytes, message);
    return bytes;
}

std::optional<Message> read_message(std::string_view bytes) {
    ByteReader in(bytes);
    std::optional<Message> message(std::in_place);
    const std::uint64_t kind = in.fixed(1);
    read_kind(in, kind, *message, std::make_index_sequence<std::variant_size_v<Message>>());
    if (in.failed()) message.reset();
    return message;
}

}  // namespace cwo::wire
