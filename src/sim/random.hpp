#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>

#include "model/time.hpp"

namespace cwo::sim {

// Seeded draws that are the same with every standard library, which its distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t bits() { return engine_(); }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits() >> 11U) * 0x1p-53;
    }
    Duration between(Duration low, Duration high) { return from_seconds(between(to_seconds(low), to_seconds(high))); }
    bool chance(double probability) { return probability > 0 && between(0.0, 1.0) < probability; }
    std::size_t below(std::size_t count) { return bits() % count; }

    template <typename Choices>
    const auto& pick(const Choices& choices) {
        return choices[below(std::size(choices))];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace cwo::sim
