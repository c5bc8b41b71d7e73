#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wire/bytes.hpp"

// An input as a list of steps: a marker, then a byte each for the action, whom it concerns and an amount, then any
// bytes. With markers in place of lengths, a mutation of one step leaves the others whole.
namespace cwo::fuzz {

inline constexpr std::string_view step_marker = "\xC0\xC1";

template <typename Action>
struct Step {
    Action action{};
    std::uint8_t who = 0;
    std::uint8_t amount = 0;
    std::string bytes;
};

template <typename Action>
std::vector<Step<Action>> read_script(std::string_view input) {
    constexpr std::size_t max_steps = 200;
    std::vector<Step<Action>> steps;
    while (!input.empty() && steps.size() < max_steps) {
        const std::size_t end = std::min(input.find(step_marker), input.size());
        wire::ByteReader in(input.substr(0, end));
        const auto byte = [&] { return static_cast<std::uint8_t>(in.fixed(1)); };
        steps.push_back({static_cast<Action>(byte() % static_cast<unsigned>(Action::count)), byte(), byte(),
                         std::string(in.rest())});
        input.remove_prefix(std::min(end + step_marker.size(), input.size()));
    }
    return steps;
}

template <typename Action>
std::string write_script(const std::vector<Step<Action>>& steps) {
    std::string script;
    for (const auto& [action, who, amount, bytes] : steps) {
        if (!script.empty()) script += step_marker;
        script += {static_cast<char>(action), static_cast<char>(who), static_cast<char>(amount)};
        script += bytes;
    }
    return script;
}

}  // namespace cwo::fuzz
