#pragma once

#include <map>
#include <optional>

#include "store/recording_reader.hpp"

namespace cwo::store {

// One thing that a replay does.
struct Cue {
    Duration at{};     // From the start of the replay. It never falls.
    Duration taken{};  // When the player's own game took the pose: `at` without the jitter of their link.
    PlayerId player{};
    std::optional<Transform> transform;  // With all of the player's profile so far. Empty when they leave.
};

// Gives each packet of a recording its time: by `serverTime`, else `clientTime`, else ten a second for each player.
class Timeline {
public:
    static constexpr Duration unstamped_step = 100ms;
    static constexpr Duration longest_empty_wait = 5s;  // While nobody is on, a replay waits no longer.

    explicit Timeline(RecordingReader& reader) : reader_(reader) {}

    // Empty at the end. Throws FileError.
    std::optional<Cue> next();

private:
    // A stamp less its clock's origin is a time in the replay.
    using Origin = std::optional<Instant>;

    struct Player {
        Origin origin;
        std::optional<Duration> last_at;
        Profile profile;
    };

    Cue moved(Transform transform);
    void advance(Origin& origin, Instant stamp);
    Duration taken_at(Player& player, Instant stamp) const;

    RecordingReader& reader_;
    Duration at_{};
    Origin server_origin_;
    Origin newest_client_origin_;
    std::map<PlayerId, Player> players_;  // Those present: at most limits::players.
};

}  // namespace cwo::store
