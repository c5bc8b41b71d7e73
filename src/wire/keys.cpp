#include "wire/keys.hpp"

#include <sodium.h>

#include <stdexcept>

#include "wire/bytes.hpp"

namespace cwo::wire {
namespace {

constexpr int key_alphabet = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

// Argon2id's cost is part of the link's version: both ends must use the same.
constexpr unsigned long long password_passes = 2;
constexpr std::size_t password_memory_bytes = std::size_t{64} << 20U;

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) throw std::runtime_error("libsodium could not start");
}

}  // namespace

void wipe(std::span<std::uint8_t> bytes) { sodium_memzero(bytes.data(), bytes.size()); }
void wipe(std::string& bytes) { sodium_memzero(bytes.data(), bytes.size()); }

void fill_random(std::span<std::uint8_t> bytes) {
    start_sodium();
    randombytes_buf(bytes.data(), bytes.size());
}

KeyPair KeyPair::generate() {
    SecretKey secret{};
    fill_random(secret);
    return from_secret(secret);
}

KeyPair KeyPair::from_secret(const SecretKey& secret) {
    start_sodium();
    KeyPair pair{secret};
    crypto_scalarmult_base(pair.public_key.data(), secret.data());
    return pair;
}

std::string random_name() { return key_to_text(random_value<PublicKey>()).substr(0, 12); }

std::string key_to_text(const PublicKey& key) {
    std::array<char, sodium_base64_ENCODED_LEN(32U, key_alphabet)> text{};
    return sodium_bin2base64(text.data(), text.size(), key.data(), key.size(), key_alphabet);
}

std::optional<PublicKey> key_from_text(std::string_view text) {
    PublicKey key{};
    std::size_t size = 0;
    const bool read = text.size() == 43 && sodium_base642bin(key.data(), key.size(), text.data(), text.size(), nullptr,
                                                             &size, nullptr, key_alphabet) == 0;
    if (!read || size != key.size()) return std::nullopt;
    return key;
}

bool equal_secrets(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a.empty() || sodium_memcmp(a.data(), b.data(), a.size()) == 0);
}

SecretKey password_key(std::string_view password, const PublicKey& server) {
    start_sodium();
    std::array<std::uint8_t, crypto_pwhash_SALTBYTES> salt{};
    crypto_generichash(salt.data(), salt.size(), server.data(), server.size(), nullptr, 0);
    SecretKey key{};
    if (crypto_pwhash(key.data(), key.size(), password.data(), password.size(), salt.data(), password_passes,
                      password_memory_bytes, crypto_pwhash_ALG_ARGON2ID13) != 0)
        throw std::runtime_error("there is not enough memory to hash the password");
    return key;
}

std::string password_proof(const SecretKey& key, std::string_view handshake_hash) {
    std::string proof(32, '\0');
    crypto_generichash(as_writable_bytes(proof.data()), proof.size(), as_bytes(handshake_hash), handshake_hash.size(),
                       key.data(), key.size());
    return proof;
}

std::string server_password_proof(const SecretKey& key, std::string_view handshake_hash) {
    return password_proof(key, std::string(handshake_hash) + "server");
}

}  // namespace cwo::wire
