#include "wire/secure/aead.hpp"

#include <sodium.h>

#include "wire/bytes.hpp"

namespace cwo::wire {
namespace {

std::array<std::uint8_t, 12> nonce_of(std::uint64_t counter) {
    std::array<std::uint8_t, 12> nonce{};
    for (std::size_t at = 4; at < nonce.size(); ++at, counter >>= 8U) nonce[at] = static_cast<std::uint8_t>(counter);
    return nonce;
}

}  // namespace

void append_sealed(std::string& out, const SecretKey& key, std::uint64_t counter, std::string_view associated,
                   std::string_view plain) {
    const std::size_t start = out.size();
    out.resize(start + plain.size() + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(as_writable_bytes(&out[start]), nullptr, as_bytes(plain), plain.size(),
                                              as_bytes(associated), associated.size(), nullptr,
                                              nonce_of(counter).data(), key.data());
}

bool open_sealed(std::string& plain, const SecretKey& key, std::uint64_t counter, std::string_view associated,
                 std::string_view sealed) {
    if (sealed.size() < tag_bytes) return false;
    plain.resize(sealed.size() - tag_bytes);
    return crypto_aead_chacha20poly1305_ietf_decrypt(as_writable_bytes(plain.data()), nullptr, nullptr,
                                                     as_bytes(sealed), sealed.size(), as_bytes(associated),
                                                     associated.size(), nonce_of(counter).data(), key.data()) == 0;
}

}  // namespace cwo::wire
