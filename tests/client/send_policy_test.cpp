#include "client/send_policy.hpp"

#include <gmock/gmock.h>

#include "support/samples.hpp"

namespace cwo::client {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

struct Sending : testing::Test {
    SendPolicy policy;
    LocalPlayer player{.place = samples::sanctuary};
    Instant now = samples::start;
    Cadence cadence = Cadence::json;
    int frames_per_second = 60;
    bool solo = false;
    bool loading = false;

    void SetUp() override { ASSERT_TRUE(frame()) << "the first frame is sent at once"; }

    std::optional<Transform> frame() {
        now += Duration{1s} / frames_per_second;
        return policy.update(now, loading ? nullptr : &player, solo, cadence);
    }

    std::vector<Transform> run(double seconds, double speed = 0, double turn_rate = 0) {
        std::vector<Transform> sent;
        for (int count = 0; count < seconds * frames_per_second; ++count) {
            player.position.y += speed / frames_per_second;
            player.heading += turn_rate / frames_per_second;
            if (const auto transform = frame()) sent.push_back(*transform);
        }
        return sent;
    }
};

TEST_F(Sending, IsAboutTenHertzOnJsonAndThirtyOnTheSecureLinkAtAnyFrameRate) {
    for (const int rate : {45, 60, 100, 144, 240}) {
        frames_per_second = rate;
        cadence = Cadence::json;
        EXPECT_THAT(run(10, 370).size(), AllOf(Ge(98U), Le(102U))) << rate;
        cadence = Cadence::secure;
        EXPECT_THAT(run(10, 80).size(), AllOf(Ge(270U), Le(302U))) << rate;
    }
}

TEST_F(Sending, StandingStillIsAHeartbeatEveryTwoSeconds) { EXPECT_EQ(run(10.5).size(), 5U); }

TEST_F(Sending, WaitsForThreeUnitsOrTwoHundredthsOfARadian) {
    EXPECT_EQ(run(1.5, 0, 0.013).size(), 0U);
    EXPECT_EQ(run(0.2, 0, 0.013).size(), 1U);
    run(1, 10);
    EXPECT_THAT(run(3, 10).size(), AllOf(Ge(9U), Le(10U)));
}

TEST_F(Sending, HeadingThatWrapsIsNoTurn) {
    player.heading = full_turn - 0.001;
    EXPECT_TRUE(run(1).empty());
}

TEST_F(Sending, MovementStateIsDerivedAndAStopIsSentWithoutWaitingForTheHeartbeat) {
    const Transform moving = run(1, 370).back();
    EXPECT_TRUE(moving.pose.stance.moving);
    EXPECT_NEAR(moving.pose.speed, 370, 1);
    const Transform stopped = run(0.15).back();
    EXPECT_FALSE(stopped.pose.stance.moving);
    EXPECT_EQ(stopped.pose.speed, 0);
    EXPECT_EQ(stopped.pose.graph_speed, -1);
    EXPECT_EQ(stopped.pose.position, player.position);
}

TEST_F(Sending, GameThatSaysItIsMovingIsBelievedEvenAgainstAWall) {
    player.stance.moving = true;
    EXPECT_TRUE(frame().value().pose.stance.moving);
}

TEST_F(Sending, ChangesOfPlaceAreNamedAndGoAtOnce) {
    player.place = samples::sanctuary_north;
    EXPECT_EQ(frame().value().movement, MovementType::cell_change);
    player.place = samples::cellar;
    EXPECT_EQ(frame().value().movement, MovementType::worldspace_change);
    player.place = samples::museum;
    EXPECT_EQ(frame().value().movement, MovementType::cell_change);
    player.position.x += 5001;
    EXPECT_EQ(frame().value().movement, MovementType::teleport);
    EXPECT_EQ(run(2.1).back().movement, MovementType::normal);
}

TEST_F(Sending, SpeedDoesNotSpikeOnATeleportOrAShorterJump) {
    for (const double jump : {6000.0, 4000.0, 600.0}) {
        run(1, 370);
        player.position.x += jump;
        for (const Transform& sent : run(0.5, 370)) EXPECT_LT(sent.pose.speed, 400) << jump;
    }
}

TEST_F(Sending, CrossingABorderOnFootKeepsTheSpeed) {
    run(1, 370);
    player.place = samples::sanctuary_north;
    EXPECT_NEAR(run(0.01, 370).at(0).pose.speed, 370, 1);
}

TEST_F(Sending, StanceWeaponGearAndLooksGoAtOnceButAnEqualCopyDoesNot) {
    player.stance.sneaking = true;
    EXPECT_TRUE(frame().value().pose.stance.sneaking);
    player.stance.weapon_drawn = true;
    EXPECT_TRUE(frame());
    player.profile.equipment = samples::hat(1);
    EXPECT_TRUE(frame());
    player.profile.appearance = share(Appearance{});
    EXPECT_TRUE(frame().value().profile.equipment);
    player.profile.equipment = samples::hat(1);
    EXPECT_FALSE(frame());
}

TEST_F(Sending, SecureLinkRepeatsAStopSoThatOneLossCannotHideIt) {
    cadence = Cadence::secure;
    run(1, 370);
    EXPECT_EQ(std::ranges::count_if(run(1), [](const Transform& sent) { return !sent.pose.stance.moving; }),
              1 + SendPolicy::repeats);
}

TEST_F(Sending, FlickeringFlagStaysUnderTheServersLimitAndEndsRight) {
    frames_per_second = 240;
    int sent = 0;
    bool told_jumping = false;
    for (int count = 0; count < 2440; ++count) {
        player.stance.jumping = count >= 2400 || count % 2 == 0;
        if (const auto transform = frame()) ++sent, told_jumping = transform->pose.stance.jumping;
    }
    EXPECT_LT(sent, 600);
    EXPECT_TRUE(told_jumping);
}

TEST_F(Sending, SoloCellGetsOneUpdateOnEntryAndThenNothingUntilItIsLeft) {
    player.place = samples::cellar;
    solo = true;
    EXPECT_EQ(frame().value().place, samples::cellar);
    player.profile.equipment = samples::hat(1);
    player.position.x += 6000;
    EXPECT_TRUE(run(10, 370).empty());
    loading = true;
    solo = false;
    EXPECT_TRUE(run(5).empty());
    loading = false;
    player.place = samples::sanctuary;
    const Transform out = frame().value();
    EXPECT_EQ(out.movement, MovementType::worldspace_change);
    EXPECT_TRUE(out.profile.equipment);
}

TEST_F(Sending, LoadingScreenStopsThePlayerOnceAndALoadNearbyIsATeleport) {
    run(1, 370);
    loading = true;
    const auto sent = run(90);
    ASSERT_EQ(sent.size(), 1U);
    EXPECT_FALSE(sent[0].pose.stance.moving);
    loading = false;
    player.position.x += 1000;
    EXPECT_EQ(frame().value().movement, MovementType::teleport);
}

TEST_F(Sending, PositionThatIsNotANumberIsNeverSent) {
    player.position.x = NAN;
    EXPECT_TRUE(run(5).empty());
}

}  // namespace
}  // namespace cwo::client
