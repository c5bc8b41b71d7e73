#pragma once

#include <cstdint>
#include <vector>

#include "relay/player.hpp"
#include "wire/compact/delta_poses.hpp"

namespace cwo::relay {

// One player in another's range, and how much of it the viewer has been sent.
struct View {
    Player* subject = nullptr;
    PlayerId id{};
    bool near = false;           // Gets every pose, not just the key ones.
    bool restate = false;        // Needs a state even if nothing has changed.
    std::uint64_t revision = 0;  // Zero until the viewer has the whole state.
    std::uint64_t pose = 0;
    Instant time{};  // Of the newest pose or state that was sent.
    Instant sent_at{};
    double distance = 0;

    // For a client that takes deltas. Bit n says that the player was in the message n before `last_message`.
    std::uint32_t last_message = 0;
    std::uint32_t in_messages = 0;
    // The low bits of the pose's number, by the message's.
    std::array<std::uint16_t, wire::baseline_window> pose_in_message{};
};

// Decides who is in whose range. Players are sorted into a grid, so the cost follows the pairs that are close.
class Interest {
public:
    // Wider than the proxies' sight, so that gear and looks are there before the proxy is.
    static constexpr double enter_range = sight_range + 1024;
    static constexpr double leave_range = enter_range + 512;
    static constexpr std::size_t max_views = 160;            // The most proxies, and some to take their places.
    static constexpr std::size_t near_views = 16;            // Of those who send often; the others cost nothing.
    static constexpr std::size_t lingering_near_views = 20;  // So that a rate does not flap at the edge.
    static constexpr std::size_t max_near_views = 32;        // Those who stand may all set off at once.

    static bool in_range(const Player& viewer, const Player& subject);

    void index(const Players& players);
    void remove(PlayerId departed);

    // Brings `views`, which is sorted by ID, up to date, and appends those that it lost to `dropped`. With `everyone`,
    // place and distance do not count. Returns how many players were looked at.
    std::size_t update(const Player& viewer, bool everyone, std::vector<View>& views, std::vector<View>& dropped,
                       Instant now);

private:
    struct Entry {
        std::uint64_t square;
        Vec3 position;
        Player* player;
        PlayerId id;
    };
    struct Candidate {
        double distance;
        Player* subject;
        PlayerId id;
        const View* known;
        bool near = false;
    };

    std::size_t gather_around(const Player& viewer, const std::vector<View>& views);
    void choose(std::size_t most, Instant now);

    std::vector<Entry> grid_;
    std::vector<Candidate> candidates_;
    std::vector<View> new_views_;
};

}  // namespace cwo::relay
