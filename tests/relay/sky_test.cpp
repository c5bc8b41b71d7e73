#include "relay/rig.hpp"

namespace cwo::relay {
namespace {

const std::string noon =
    R"({"type":"worldState","gameHour":12,"gameDaysPassed":3,"weatherFormId":"2B52A","timeSync":true})";

struct SharedSky : RelayTest {
    SharedSky() { settings.share_sky = true; }
    static PlayerId leader_told(Socket& socket) { return socket.take<wire::WorldStateHost>().back().player; }
};

TEST_F(SharedSky, IsOffUnlessTheServerTurnsItOn) {
    settings.share_sky = false;
    Socket& a = join();
    Socket& b = join();
    say(a, noon);
    EXPECT_EQ(b.take_all().size(), 1U);
    EXPECT_FALSE(relay().override_sky({.minute_of_day = 0}, now));
}

TEST_F(SharedSky, OnlyTheLeadersSkyIsRelayedAndALateJoinerGetsIt) {
    Socket& a = join();
    Socket& b = join();
    EXPECT_EQ(leader_told(b), PlayerId{1});
    say(b, noon);
    say(a, noon);
    EXPECT_TRUE(a.take<wire::WorldState>().empty());
    EXPECT_EQ(b.take<wire::WorldState>().at(0).player, PlayerId{1});
    EXPECT_EQ(join().take<wire::WorldState>().at(0).sky.hour, 12);
}

TEST_F(SharedSky, LeaderWhoRepeatsItselfIsRelayedOnlyAFewTimesASecond) {
    Socket& a = join();
    Socket& b = join();
    for (int line = 0; line < 400; ++line) say(a, noon);
    EXPECT_NEAR(static_cast<double>(b.take<wire::WorldState>().size()), 20 + (4 * 5), 1);
    EXPECT_FALSE(a.closed);
}

TEST_F(SharedSky, LowestRemainingIdTakesOverWhenTheLeaderGoes) {
    Socket& a = join();
    join();
    Socket& c = join();
    leave(a);
    EXPECT_EQ(leader_told(c), PlayerId{2});
}

TEST_F(SharedSky, SilentLeaderGivesWayAndAServerOfSilentOnesComesToRest) {
    Socket& a = join();
    Socket& b = join();
    pass(11s);
    EXPECT_EQ(leader_told(b), PlayerId{2});
    pass(1min);
    EXPECT_EQ(due, never);
    say(a, noon);
    EXPECT_EQ(leader_told(b), PlayerId{1});
}

TEST_F(SharedSky, SilentLeaderGivesWayToAGameThatHasShownItsSkyBeforeAnyListener) {
    for (int listener = 0; listener < 5; ++listener) join();
    Socket& game = join();
    say(game, noon);
    pass(10s);
    EXPECT_EQ(leader_told(game), PlayerId{6});
}

TEST_F(SharedSky, OperatorsWeatherHoldsThroughAChangeOfTimeUntilItIsLifted) {
    const FormRef rain{FormId{0x1CA7E4}};
    Socket& a = join();
    relay().override_sky({.weather = rain}, now);
    relay().override_sky({.minute_of_day = 600}, now);
    Socket& late = join();
    EXPECT_EQ(late.take<wire::ServerWorldState>().at(0).sky, SkyOverride{.weather = rain});
    say(a, noon);
    EXPECT_EQ(late.take<wire::WorldState>().at(0).sky.weather, rain);
    relay().override_sky({}, now);
    say(a, noon);
    EXPECT_EQ(late.take<wire::WorldState>().at(0).sky.weather.id, FormId{0x2B52A});
}

}  // namespace
}  // namespace cwo::relay
