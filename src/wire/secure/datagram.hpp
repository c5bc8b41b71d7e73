#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "wire/secure/aead.hpp"
#include "wire/secure/noise.hpp"

namespace cwo::wire {

// A datagram is the session's ID (4 bytes), a counter (8 bytes), and one message sealed with those two as associated
// data.
inline constexpr std::size_t datagram_header_bytes = 12;
inline constexpr std::size_t max_datagram_bytes = 1200;
// With IPv4's headers such a datagram has 576 bytes. Some tunnels and routers drop anything larger without a word.
inline constexpr std::size_t safe_datagram_message_bytes = 548 - datagram_header_bytes - tag_bytes;

enum class SessionId : std::uint32_t {};

// Which session a datagram claims to belong to. Nothing is proven yet.
std::optional<SessionId> claimed_session(std::string_view datagram);

class DatagramCipher {
public:
    static constexpr std::uint64_t replay_window = 64;

    // NOLINTNEXTLINE(modernize-pass-by-value): a key cannot be moved, so that would be one more copy of it.
    DatagramCipher(SessionId session, const SessionKeys& keys) : session_(session), keys_(keys) {}

    // Replaces `datagram`.
    void seal(std::string& datagram, std::string_view message);

    // Replaces `message`. A forged, cut, repeated or very old datagram gives false and changes nothing here.
    bool open(std::string& message, std::string_view datagram);

    SessionId session() const { return session_; }
    bool last_was_newest() const { return last_was_newest_; }

    // The difference is what was lost.
    std::uint64_t expected() const { return expected_; }
    std::uint64_t opened() const { return opened_; }

private:
    SessionId session_;
    SessionKeys keys_;
    std::uint64_t sent_ = 0;
    std::uint64_t expected_ = 0;  // One past the highest counter opened.
    std::uint64_t seen_ = 0;      // Bit n stands for the counter n below the highest.
    std::uint64_t opened_ = 0;
    bool last_was_newest_ = false;
};

}  // namespace cwo::wire
