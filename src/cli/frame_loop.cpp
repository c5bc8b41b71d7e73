#include "cli/frame_loop.hpp"

#include <algorithm>

#include "net/loop.hpp"

namespace cwo::cli {

bool run_frames(net::StopSignal& stop, Instant end, const std::function<bool(Instant)>& frame) {
    constexpr Duration::rep frames_per_second = 60;
    const Instant start = net::now();
    for (Instant next = start; !stop.wait_until(std::min(next, end));) {
        const Instant now = net::now();
        if (now >= end) return true;
        if (!frame(now)) break;
        const auto frames_begun = ((now - start) * frames_per_second / 1s) + 1;
        next = start + Duration{1s} * frames_begun / frames_per_second + 1us;
    }
    return false;
}

}  // namespace cwo::cli
