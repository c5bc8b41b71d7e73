#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "wire/secure/noise.hpp"

namespace cwo::wire {

// The TCP stream after the upgrade. Each Noise message follows its length in two big-endian bytes. After the
// handshake, each holds one or more whole messages of ours, each after its length as a varint.
class SecureStream {
public:
    static constexpr std::size_t max_message_bytes = 65000;

    enum class Step : std::uint8_t { need_more, handshake, message, broken };

    SecureStream(Role role, const KeyPair& lasting, std::string_view prologue);

    // Takes bytes off the front of `input`, up to the next thing that the caller must see.
    Step read(std::string_view& input);
    std::string_view message() const { return message_; }  // Valid until the next read.

    // Appends our next handshake message, if it is our turn. False when the other end's key is unusable.
    bool answer(std::string& out);

    bool established() const { return handshake_ == nullptr; }
    const std::optional<PublicKey>& peer() const { return peer_; }
    std::string_view handshake_hash() const;

    // Once established. Messages queued together share a frame. One that is too large for a frame is refused.
    bool queue(std::string_view message);
    std::size_t queued_bytes() const { return sealed_.size() + queued_.size(); }
    void flush(std::string& out);

private:
    std::optional<std::string_view> take_frame(std::string_view& input);
    void after_handshake_message();
    void seal_queued(std::string& out);

    std::unique_ptr<Handshake> handshake_;
    std::optional<PublicKey> peer_;
    Handshake::Digest hash_{};
    SessionKeys keys_;
    std::uint64_t frames_sent_ = 0;
    std::uint64_t frames_received_ = 0;

    std::string frame_;  // With its length, as far as it has come.
    std::string plain_;
    std::size_t plain_read_ = 0;
    std::string_view message_;

    std::string queued_;
    std::string sealed_;  // Full frames that wait for the flush.
};

}  // namespace cwo::wire
