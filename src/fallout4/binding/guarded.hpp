#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <string_view>

#include "model/log.hpp"

namespace cwo::fallout4 {

inline void log_failure(std::string_view what, std::string_view reason) noexcept {
    constexpr int most_logged = 100;  // A fault can repeat every frame.
    static std::atomic<std::int64_t> logged = 0;
    try {
        if (logged++ < most_logged) log::error("{} failed: {}", what, reason);
    } catch (...) {  // NOLINT(bugprone-empty-catch): there is nowhere left to report it.
    }
}

// For everything that the game or F4SE calls: an exception must not unwind through them.
template <typename Work>
bool guarded(std::string_view what, const Work& work) noexcept {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        log_failure(what, error.what());
    } catch (...) {
        log_failure(what, "an unknown error");
    }
    return false;
}

}  // namespace cwo::fallout4
