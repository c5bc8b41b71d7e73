#include <algorithm>

#include "link/pair.hpp"

namespace cwo {
namespace {

struct LargeServer : LinkTest {
    static constexpr std::size_t crowd = 150;

    LargeServer() {
        settings.max_players = crowd;
        for (std::size_t count = 1; count <= crowd; ++count)
            guests.push_back(&join_at(samples::cellar, {}, {.keep_players = count == crowd}));
        pass(2s);
    }

    std::size_t written_to() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(guests, [](const Guest* guest) { return !guest->stream_down.empty(); }));
    }

    std::vector<Guest*> guests;
};

TEST_F(LargeServer, ReturnsToItsSocketsBeforeItHasWrittenToEveryoneAndGoesOnWhereItStopped) {
    now += 100ms;
    for (Guest* guest : guests) guest->stream_down.clear();
    relay().announce("First", now);
    EXPECT_LE(relay().poll(now), now);
    EXPECT_EQ(written_to(), settings.most_writes_at_once);

    relay().announce("Second", now);
    relay().poll(now);
    EXPECT_EQ(written_to(), crowd);
}

TEST_F(LargeServer, FindsWhoIsInRangeOfItsLastPlayerWhileOthersLeave) {
    Guest& last = *guests.back();
    Guest& other = *guests.at(crowd / 2);
    last.player->place = other.player->place = samples::museum;
    for (std::size_t leaver = 0; leaver < 20; ++leaver) {
        guests[leaver]->crashed = true;
        guests[leaver]->hang_up();
        pass(16ms);
    }
    pass(100ms);
    EXPECT_EQ(last.players().size(), crowd - 21);
    EXPECT_EQ(std::ranges::count(last.players(), false, &RemotePlayer::distant), 1);
    EXPECT_FALSE(last.sees(other).distant);
}

}  // namespace
}  // namespace cwo
