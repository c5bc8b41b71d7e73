#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "wire/keys.hpp"

// ChaCha20-Poly1305 with a counter for its nonce, as Noise lays it out. The caller never repeats a counter under a key.
namespace cwo::wire {

inline constexpr std::size_t tag_bytes = 16;

// `associated` must not lie inside `out`.
void append_sealed(std::string& out, const SecretKey& key, std::uint64_t counter, std::string_view associated,
                   std::string_view plain);

// Replaces `plain`. False when the bytes are not what the key's holder sealed.
bool open_sealed(std::string& plain, const SecretKey& key, std::uint64_t counter, std::string_view associated,
                 std::string_view sealed);

}  // namespace cwo::wire
