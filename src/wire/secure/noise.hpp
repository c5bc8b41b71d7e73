#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "wire/keys.hpp"

namespace cwo::wire {

enum class Role : std::uint8_t { initiator, responder };

struct SessionKeys {
    SecretKey sending{};
    SecretKey receiving{};
};

// Noise_XX_25519_ChaChaPoly_BLAKE2b, by revision 34 of the Noise specification:
//   -> e
//   <- e, ee, s, es
//   -> s, se
// We send empty payloads, and pass over any that a later version may send.
class Handshake {
public:
    using Digest = std::array<std::uint8_t, 64>;

    // Only known-answer tests choose the ephemeral key.
    Handshake(Role role, const KeyPair& lasting, std::string_view prologue,
              const KeyPair& ephemeral = KeyPair::generate());
    ~Handshake();

    bool done() const { return messages_ == 3; }
    bool my_turn() const { return !done() && (messages_ % 2 == 0) == (role_ == Role::initiator); }

    // Each fails when the other end's message or key is bad, and the handshake is then of no more use.
    std::optional<std::string> write();
    bool read(std::string_view message);

    // Known, and proven, once the message that carries it has been read.
    const std::optional<PublicKey>& peer() const { return peer_; }

    // Once done.
    const Digest& hash() const { return hash_; }
    SessionKeys split() const;

private:
    void mix_hash(std::string_view data);
    bool mix_shared_secret(const KeyPair& mine, const PublicKey& theirs);
    void encrypt_and_hash(std::string& out, std::string_view plain);
    std::optional<std::string> decrypt_and_hash(std::string_view sealed);

    Role role_;
    KeyPair lasting_;
    KeyPair ephemeral_;
    PublicKey peer_ephemeral_{};
    std::optional<PublicKey> peer_;
    Digest chaining_key_{};
    Digest hash_{};
    std::optional<SecretKey> key_;
    std::uint64_t nonce_ = 0;
    int messages_ = 0;
};

}  // namespace cwo::wire
