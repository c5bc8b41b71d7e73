#pragma once

#include <array>
#include <cstdint>

namespace cwo {

// Given by the server, counting from 1.
enum class PlayerId : std::uint32_t {};

// A form's ID in one game's load order. Zero is "none".
enum class FormId : std::uint32_t {};

// An X25519 public key: who a server or a player lastingly is.
using PublicKey = std::array<std::uint8_t, 32>;

constexpr std::uint32_t number(PlayerId id) { return static_cast<std::uint32_t>(id); }
constexpr std::uint32_t number(FormId id) { return static_cast<std::uint32_t>(id); }

}  // namespace cwo
