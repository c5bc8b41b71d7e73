#include <fmt/core.h>

#include "client/client.hpp"
#include "client/trust.hpp"
#include "model/log.hpp"
#include "model/overloaded.hpp"
#include "model/text.hpp"
#include "wire/json.hpp"

namespace cwo::client {

void Client::on_bytes(std::string_view bytes, Instant now) {
    if (!connected()) return;
    status_.bytes_received += bytes.size();
    changed_ = true;
    while (connected() && !secure_) {
        const auto line = lines_.take_line(bytes);
        if (!line) break;
        take_line(*line, now);
    }
    if (connected() && lines_.overflowed()) lose({Failure::Cause::line_too_long}, now);
    take_secure(bytes, now);
}

void Client::on_datagram(std::string_view datagram, Instant now) {
    if (stage_ != Stage::online || !secure_) return;
    status_.bytes_received += datagram.size();
    changed_ = true;
    if (secure_->read_datagram(datagram, now)) take_message(secure_->message(), now);
}

void Client::take_line(std::string_view line, Instant now) {
    // Nearly every line is a transform, which is of no use before we are in, or to a client that keeps no players.
    if ((stage_ == Stage::awaiting_upgraded || !options_.keep_players) && line.starts_with(R"({"type":"transform",)"))
        return;
    auto decoded = wire::decode_line(line, wire::Origin::server);
    if (const auto* bad = std::get_if<wire::BadLine>(&decoded)) {
        log::debug("Passed over a line from the server: {}", bad->message);
        return;
    }
    auto& packet = std::get<wire::Packet>(decoded);
    const auto* welcome = std::get_if<wire::Welcome>(&packet);
    if (welcome != nullptr && stage_ == Stage::awaiting_welcome) {
        take_welcome(*welcome, line, now);
    } else if (std::holds_alternative<wire::Upgraded>(packet) && stage_ == Stage::awaiting_upgraded) {
        stage_ = Stage::handshaking;
        secure_.emplace(options_, link_, fmt::format("{}{}\n", prologue_, line));
    } else {
        take_packet(std::move(packet), now);
    }
}

void Client::take_welcome(const wire::Welcome& welcome, std::string_view line, Instant now) {
    welcome_ = welcome;
    last_words_.reset();
    if (will_upgrade(options_, welcome)) {
        const std::string request = wire::to_line(wire::Upgrade{});
        prologue_ = fmt::format("{}\n{}", line, request);
        stage_ = Stage::awaiting_upgraded;
        link_.send(request);
    } else if (const auto objection = check_staying_plain(options_, welcome)) {
        reject_server(*objection, now);
    } else if (welcome.admitted) {
        go_online(welcome.player, false, now);
    } else {
        stage_ = Stage::awaiting_refusal;
    }
}

void Client::take_error(const wire::Error& error, Instant now) {
    Failure failure = failure_of(error, options_, secure_ && secure_->encrypted());
    if (error.fatal) {
        lose_or_refuse(std::move(failure), now);
        return;
    }
    if (failure.cause == Failure::Cause::server_error) complain(error);
    last_words_ = is_about_a_line(error) ? std::nullopt : std::optional(std::move(failure));
    last_words_at_ = now;
}

void Client::take_packet(wire::Packet packet, Instant now) {
    if (const auto* error = std::get_if<wire::Error>(&packet)) {
        take_error(*error, now);
        return;
    }
    if (stage_ != Stage::online || std::holds_alternative<wire::Ignored>(packet)) return;
    last_words_.reset();
    // The table passes on what concerns players, once it has merged it.
    const bool of_player =
        std::holds_alternative<Transform>(packet) || std::holds_alternative<wire::Disconnect>(packet);
    if (options_.on_packet && !of_player) options_.on_packet(packet);
    std::visit(Overloaded{
                   [&](Transform& transform) {
                       if (options_.keep_players && !secure_) players_.take_transform(std::move(transform), now);
                   },
                   [&](wire::Disconnect& disconnect) {
                       players_.remove(disconnect);
                       if (secure_) secure_->forget(disconnect.player);
                   },
                   [&](Event& event) {
                       if (options_.keep_events) mailbox_.deliver(std::move(event));
                   },
                   [&](wire::Announcement& said) { mailbox_.notify(Announced{printable(said.text)}); },
                   [&](wire::WorldStateHost& host) {
                       sky_.shared = true;
                       sky_.leading = host.player == status_.self;
                       sky_.leader_sky.reset();
                   },
                   [&](wire::WorldState& state) {
                       sky_.leader_sky = state.sky;
                       sky_.time_sync = state.time_sync;
                       ++sky_.revision;
                   },
                   [&](wire::ServerWorldState& state) {
                       // A second override may come before the game's next frame, and must not erase the first.
                       if (state.sky.weather || !state.sky.minute_of_day) sky_.imposed.weather = state.sky.weather;
                       if (state.sky.minute_of_day) {
                           sky_.imposed.minute_of_day = state.sky.minute_of_day;
                           ++sky_.override_revision;
                       }
                       sky_.leader_sky.reset();
                   },
                   [](auto&) {},
               },
               packet);
}

void Client::take_secure(std::string_view& input, Instant now) {
    using Step = SecureSession::Step;
    while (connected() && secure_) {
        const Step step = secure_->read(input, now);
        if (step == Step::none) return;
        deadline_ = now + silence_limit;
        if (step == Step::message)
            take_message(secure_->message(), now);
        else if (step == Step::server_key)
            take_server_key(now);
        else
            lose({Failure::Cause::garbled_link}, now);
    }
}

void Client::take_server_key(Instant now) {
    if (const auto objection = check_server_key(options_, secure_->server_key()))
        reject_server(*objection, now);
    else if (!secure_->introduce())
        lose({Failure::Cause::garbled_link}, now);
}

void Client::take_accept(const wire::Accept& accept, Instant now) {
    // Anyone can claim a key. Only a server that knows our password has shown that it is the one that we meant.
    const bool unproven = !options_.password.empty() && !secure_->proves_password(accept);
    if (const auto objection = unproven ? check_unproven_password(options_, welcome_) : std::nullopt) {
        refuse(*objection);
        return;
    }
    const PublicKey key = secure_->server_key();
    if (!loopback_ && !unproven && options_.pin != key) {
        options_.pin = key;
        if (options_.remember_key) options_.remember_key(key);
    }
    go_online(accept.player, unproven, now);
}

void Client::take_message(const wire::Message& message, Instant now) {
    const bool keeping = stage_ == Stage::online && options_.keep_players;
    if (keeping)
        for (const auto& entry : secure_->poses()) players_.take_pose(entry.player, entry.pose, now);
    std::visit(Overloaded{
                   [&](const wire::Accept& accept) { take_accept(accept, now); },
                   [&](const wire::State& state) {
                       if (keeping) players_.take_state(state, now);
                   },
                   [&](const wire::JsonLine& packet) { take_line(packet.line, now); },
                   [](const auto&) {},
               },
               message);
}

}  // namespace cwo::client
