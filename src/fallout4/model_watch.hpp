#pragma once

#include <cstdint>

#include "model/time.hpp"

namespace cwo::fallout4 {

// Follows one actor's 3D, which the engine loads on other threads and does not report on. Its clock is the time that
// the game has run unpaused.
class ModelWatch {
public:
    // A load that has shown nothing for this long is taken to be over.
    static constexpr Duration patience = 15s;
    // The old 3D can linger after a rebuild is asked for, and the new one can have its address.
    static constexpr Duration rebuild_lag = 1s;

    explicit ModelWatch(Duration now) : waiting_since_(now) {}

    void observe(const void* model, Duration now);
    void expect_rebuild(Duration now);
    void count_as_new() { ++builds_; }  // For a 3D whose graph has started afresh.

    // Zero without a settled 3D, else different for each one.
    std::uint32_t number() const { return settled_ ? builds_ : 0; }

    // Removing an actor whose 3D is on its way crashes the loader.
    bool may_remove(Duration now) const { return settled_ || now - waiting_since_ >= patience; }

private:
    const void* model_ = nullptr;
    Duration waiting_since_;
    std::uint32_t builds_ = 0;
    bool settled_ = false;
};

}  // namespace cwo::fallout4
