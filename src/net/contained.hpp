#pragma once

#include <exception>

#include "model/log.hpp"
#include "model/time.hpp"

namespace cwo::net {

inline constexpr Duration pause_after_error = 100ms;

// Returns whether `step` ran to its end. A handler that threw would never ask for its next read or timer, and leave its
// socket deaf for good.
template <typename Step>
bool contained(Step step) {
    try {
        step();
        return true;
    } catch (const std::exception& error) {
        log::error("The network thread met an error and carries on: {}", error.what());
        return false;
    }
}

}  // namespace cwo::net
