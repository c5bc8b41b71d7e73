#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "fallout4/address_library.hpp"
#include "fallout4/game_version.hpp"

namespace cwo::fallout4::engine {

// What is turned off together when an address is missing.
enum class Feature : std::uint8_t {
    core,
    jumping,
    power_armor,
    player_name,
    held_weapon,
    proxies,
    proxy_names,
    activation_block,
    animation,
    gear,
    item_mods,
    looks,
    hud,
    time,
    weather,
    record_removal,
    record_table,
    actor_release,
    typing_check,
    idle_check,
    move_check,
};

enum class Section : std::uint8_t { code, variables, constants };

// By Runtime. Zero where no source gives one.
using Ids = std::array<std::uint32_t, 3>;

struct Users {
    Feature first;
    Feature second = first;
};

// Something in the game's executable. Declaring one enrols it for bind_symbols().
class Symbol {
public:
    Symbol(std::string_view name, Ids ids, Users users, Section section) noexcept;
    Symbol(const Symbol&) = delete;
    Symbol& operator=(const Symbol&) = delete;

    // Null when it was not found.
    std::byte* address() const { return address_; }
    std::string_view name() const { return name_; }

private:
    friend void bind_symbols(const AddressLibrary& library, Runtime runtime);

    std::string_view name_;
    Ids ids_;
    Users users_;
    Section section_;
    const Symbol* next_;
    mutable std::byte* address_ = nullptr;
};

// Finds and checks every symbol, and logs one line for each feature.
void bind_symbols(const AddressLibrary& library, Runtime runtime);

// Logs where the library disagrees with the offsets that F4SE has built in.
void compare_with_f4se(GameVersion version);

bool has(Feature feature);

}  // namespace cwo::fallout4::engine
