#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "relay/flush_timer.hpp"
#include "relay/settings.hpp"
#include "relay/viewer.hpp"

namespace cwo::relay {

// Decides when ranges are worked out again and when the secure clients are written to.
class SecureFanout {
public:
    SecureFanout(const Settings& settings, const Players& players) : settings_(settings), players_(players) {}

    void add_viewer(Session& session, Instant now);
    void remove_player(PlayerId id);
    std::size_t viewers() const { return viewers_.size(); }

    // After a break in the player's path, ranges are worked out at once.
    void player_changed(const Player& player, bool path_broke, Instant now);
    void check_route(PlayerId id, Instant now);
    void request_flush(Instant now) { timer_.request(now); }

    Instant due() const { return viewers_.empty() ? never : timer_.due(); }
    Instant rested() const { return viewers_.empty() ? never : timer_.rested(); }
    // From when on no flush has got round to everyone for a whole tick.
    Instant late_since() const { return behind_since_ == never ? never : behind_since_ + Viewer::tick; }
    // Returns the clients that are too far behind to keep. The `last` flush waits for nobody's tick.
    std::vector<PlayerId> flush(Instant now, bool last = false);

private:
    Instant views_due() const;
    void update_views(Instant now);

    const Settings& settings_;
    const Players& players_;
    // Side by side, since each flush looks at all of them and has work for few.
    struct Entry {
        PlayerId id;
        Instant resting_until;
        std::unique_ptr<Viewer> viewer;
    };

    std::vector<Entry> viewers_;      // Sorted by ID.
    std::size_t first_to_serve_ = 0;  // Where the last flush that was cut short stopped.
    Instant behind_since_ = never;
    Interest interest_;
    std::optional<PlayerId> next_to_update_;  // Set while a pass over the viewers is under way.
    Instant views_wanted_ = never;
    Instant views_updated_{};
    Instant views_rested_{};
    Instant last_change_ = Instant::min();
    FlushTimer timer_{4ms};
};

}  // namespace cwo::relay
