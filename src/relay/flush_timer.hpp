#pragma once

#include <algorithm>
#include <cstddef>

#include "model/time.hpp"

namespace cwo::relay {

// Batches only as load calls for it: each write earns a short rest before the next flush. A few players' packets
// find the rest over and go at once, while a crowd's gather for up to `longest_rest`.
class FlushTimer {
public:
    explicit FlushTimer(Duration longest_rest) : longest_rest_(longest_rest) {}

    void request(Instant at) { wanted_ = std::min(wanted_, at); }
    Instant due() const { return std::max(wanted_, rested_); }

    Instant rested() const { return rested_; }

    void begin_flush() { wanted_ = never; }
    void end_flush(Instant now, std::size_t writes) {
        rested_ = now + std::min(longest_rest_, rest_per_write * static_cast<Duration::rep>(writes));
    }

private:
    static constexpr Duration rest_per_write = 100us;

    Duration longest_rest_;
    Instant wanted_ = never;
    Instant rested_{};
};

}  // namespace cwo::relay
