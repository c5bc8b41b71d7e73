#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/ids.hpp"

namespace cwo::wire {

// Overwrites with zeros, in a way that the compiler cannot leave out.
void wipe(std::span<std::uint8_t> bytes);
void wipe(std::string& bytes);

// Every copy is wiped when it goes, so that no key outlives its session in freed memory.
struct SecretKey : std::array<std::uint8_t, 32> {
    ~SecretKey() { wipe(*this); }
};

struct KeyPair {
    SecretKey secret{};
    PublicKey public_key{};

    static KeyPair generate();
    static KeyPair from_secret(const SecretKey& secret);
};

// Unpredictable bytes from the operating system.
void fill_random(std::span<std::uint8_t> bytes);

template <typename Value>
Value random_value() {
    std::array<std::uint8_t, sizeof(Value)> bytes{};
    fill_random(bytes);
    return std::bit_cast<Value>(bytes);
}

// Twelve characters that are safe in a file name or a URL.
std::string random_name();

// 43 characters of URL-safe Base64, for keys of either kind.
std::string key_to_text(const PublicKey& key);
std::optional<PublicKey> key_from_text(std::string_view text);

// Takes the same time wherever the two differ.
bool equal_secrets(std::string_view a, std::string_view b);

// What both ends derive from a password. It is slow on purpose: about a tenth of a second and 64 MiB.
SecretKey password_key(std::string_view password, const PublicKey& server);

// Shows knowledge of the password to the other end of one handshake, and to nobody else.
std::string password_proof(const SecretKey& key, std::string_view handshake_hash);
// The server's answer to it, which an impostor cannot make by sending the client's own proof back.
std::string server_password_proof(const SecretKey& key, std::string_view handshake_hash);

}  // namespace cwo::wire
