#pragma once

#include <algorithm>

#include "model/time.hpp"

namespace cwo {

// Allows a sustained rate, and a burst on top of it. It starts full.
class TokenBucket {
public:
    TokenBucket(double per_second, double burst) : per_second_(per_second), burst_(burst), tokens_(burst) {}

    double available(Instant now) const {
        return std::min(burst_, tokens_ + (to_seconds(std::max(now - counted_, Duration{})) * per_second_));
    }
    bool full(Instant now) const { return available(now) >= burst_; }

    // Takes the tokens only if they are there.
    bool take(Instant now, double tokens = 1) {
        tokens_ = available(now);
        counted_ = now;
        if (tokens_ < tokens) return false;
        tokens_ -= tokens;
        return true;
    }

private:
    double per_second_;
    double burst_;
    double tokens_;
    Instant counted_{};
};

}  // namespace cwo
