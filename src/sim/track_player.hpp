#pragma once

#include <cstddef>
#include <vector>

#include "model/transform.hpp"
#include "proxy/player_source.hpp"

namespace cwo::sim {

// A player whose game reports given rows, one a frame. To stamp each row with its own time, run one frame at each
// next_frame(), however late.
class TrackPlayer final : public proxy::PlayerSource {
public:
    // A row falls its `client_time` after `start`, but never before the row above; without one, 1/60 s after that.
    TrackPlayer(std::vector<Transform> rows, Instant start);

    // `never` once every row has been read.
    Instant next_frame() const { return next_frame_; }

    // Moves on by one row if that is due. Null before the first.
    const LocalPlayer* read_player(Instant now) override;

private:
    void schedule(Instant previous);

    std::vector<Transform> rows_;
    Instant start_;
    std::size_t next_row_ = 0;
    Instant next_frame_ = never;
    LocalPlayer player_;
};

}  // namespace cwo::sim
