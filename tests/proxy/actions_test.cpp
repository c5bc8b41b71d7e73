#include "proxy/stage.hpp"

namespace cwo::proxy::test {
namespace {

struct Acting : testing::Test {
    Acting() {
        stage.join(1).profile.equipment = gear({suit, pistol});
        stand(1s);
    }

    void stand(Duration span) { stage.travel(1, {}, span); }
    void walk(Duration span) { stage.travel(1, {0, 80, 0}, span); }
    void perform(Gesture gesture) { stage.controller.perform(stage.now, PlayerId{1}, gesture); }
    Pose& pose() { return stage.player(1).pose; }
    const sim::Actor& actor() const { return stage.actor(1); }
    bool plays_idle() const { return actor().graph.idle_ends > stage.now; }

    Stage stage;
};

TEST_F(Acting, PitchGlidesBetweenSamplesAndAimsOnlyADrawnWeapon) {
    pose().aim_pitch = -30;
    stand(1s);
    EXPECT_NEAR(stage.view(1).aim_pitch, -30, 0.01);
    EXPECT_FALSE(actor().graph.aim_pitch);

    pose().stance.weapon_drawn = true;
    walk(2s);
    float last = actor().graph.aim_pitch.value();
    for (int step = 0; step < 10; ++step) {
        pose().aim_pitch += 6;
        stage.travel(1, {0, 80, 0}, 100ms,
                     [&] { ASSERT_NEAR(std::exchange(last, *actor().graph.aim_pitch), *actor().graph.aim_pitch, 2); });
    }
    stand(1s);
    EXPECT_NEAR(actor().graph.aim_pitch.value(), 30, 0.25);

    const std::size_t aims = actor().aims;
    stand(5s);
    EXPECT_EQ(actor().aims, aims);
    pose().stance.weapon_drawn = false;
    stand(500ms);
    EXPECT_FALSE(actor().graph.aim_pitch);
}

TEST_F(Acting, PitchBeyondStraightDownIsHeldBack) {
    pose().stance.weapon_drawn = true;
    pose().aim_pitch = 180;
    stand(1s);
    EXPECT_EQ(actor().graph.aim_pitch, 89);
}

TEST_F(Acting, SightsWaitForTheWeaponAndComeBackAfterANewWeaponOr3D) {
    pose().stance.aiming = true;
    stand(1s);
    EXPECT_FALSE(actor().graph.sighted);
    pose().stance.weapon_drawn = true;
    pose().aim_pitch = 10;
    stand(500ms);
    EXPECT_TRUE(actor().graph.sighted);
    stage.player(1).profile.equipment = gear({suit, musket});
    stand(500ms);
    EXPECT_TRUE(actor().graph.sighted);
    stage.world.lose_model(stage.actor_id(1));
    stand(500ms);
    EXPECT_TRUE(actor().graph.sighted);
    EXPECT_NEAR(actor().graph.aim_pitch.value(), 10, 0.25);
    pose().stance.aiming = false;
    stand(500ms);
    EXPECT_FALSE(actor().graph.sighted);
}

TEST_F(Acting, SwimmingStartsAgainAfterARebuildAndIsNoCrouchOrJump) {
    pose().stance = {.sneaking = true, .jumping = true, .swimming = true};
    walk(1s);
    stage.world.lose_model(stage.actor_id(1));
    walk(100ms);
    EXPECT_TRUE(actor().graph.swimming && actor().graph.moving);
    EXPECT_FALSE(actor().graph.sneaking || actor().graph.airborne);
    pose().stance = {};
    walk(500ms);
    EXPECT_FALSE(actor().graph.swimming);
}

TEST_F(Acting, RefusedSwimIsTriedSixTimesPromptlyAndThenSeldom) {
    stage.world.features().actions = false;
    pose().stance.swimming = true;
    stand(4s);
    EXPECT_EQ(actor().actions, 6);
    stand(20s);
    EXPECT_EQ(actor().actions, 6 + 5);
    stage.world.features().actions = true;
    stand(4s);
    EXPECT_TRUE(actor().graph.swimming);
}

TEST_F(Acting, PipBoyGlanceRepeatsEverySixSecondsAndEndsWithTheMenu) {
    pose().stance.in_pip_boy = true;
    stand(13s);
    EXPECT_EQ(actor().glances, 3);
    EXPECT_TRUE(plays_idle());
    pose().stance.in_pip_boy = false;
    stand(300ms);
    EXPECT_FALSE(plays_idle());
}

TEST_F(Acting, JumpThatTheGraphRefusedDoesNotStopLaterGlances) {
    stage.world.faults().refused_event = 1;
    pose().stance.jumping = true;
    stand(300ms);
    pose().stance.jumping = false;
    stand(300ms);
    stage.world.faults() = {};
    pose().stance.in_pip_boy = true;
    stand(300ms);
    EXPECT_EQ(actor().glances, 1);
}

TEST_F(Acting, LandingThatTheGameMadeItselfDoesNotStopGlancesForEver) {
    pose().stance.jumping = true;
    stand(300ms);
    ASSERT_TRUE(stage.world.animate(stage.actor_id(1), AnimationEvent::jump_land));
    pose().stance = {.in_pip_boy = true};
    stand(4s);
    EXPECT_EQ(actor().glances, 1);
}

TEST_F(Acting, NoIdlePlaysWhileMovingOrInPowerArmor) {
    walk(1s);
    pose().stance.in_pip_boy = true;
    perform(Gesture::cheer);
    walk(2s);
    pose().stance.in_pip_boy = false;
    stage.player(1).profile.power_armor = share(PowerArmor{.in_frame = true});
    stand(2s);
    pose().stance.in_pip_boy = true;
    perform(Gesture::cheer);
    stand(2s);
    EXPECT_EQ(actor().glances + actor().gestures, 0);
}

TEST_F(Acting, EmoteWaitsForTheProxyToStopAndEndsWhenItSetsOff) {
    walk(2s);
    perform(Gesture::clap);
    stand(1s);
    EXPECT_EQ(actor().last_gesture, Gesture::clap);
    EXPECT_EQ(actor().gestures, 1);
    EXPECT_TRUE(plays_idle());
    stage.travel(1, {0, 200, 0}, 500ms, [&] { ASSERT_FALSE(actor().graph.moving && plays_idle()); });
    EXPECT_FALSE(plays_idle());
}

TEST_F(Acting, ReloadNeedsTheWeaponDrawnAndPlaysOnTheMove) {
    perform(Gesture::reload);
    stand(2s);
    pose().stance.weapon_drawn = true;
    walk(1s);
    EXPECT_EQ(actor().gestures, 0);
    perform(Gesture::reload);
    walk(100ms);
    EXPECT_EQ(actor().last_gesture, Gesture::reload);
}

TEST_F(Acting, FloodOfGesturesPlaysTwoASecond) {
    stage.travel(1, {}, 5s, [&] { perform(Gesture::nod); });
    EXPECT_EQ(actor().gestures, 10);
}

TEST_F(Acting, GestureOfAHiddenOrUnknownPlayerIsDropped) {
    stage.teleport(1, sim::root_cellar());
    stage.frame();
    perform(Gesture::point);
    stage.controller.perform(stage.now, PlayerId{0}, Gesture::point);
    stage.controller.perform(stage.now, PlayerId{9}, Gesture::point);
    stage.teleport(1, beside(sim::sanctuary(), 200));
    stand(1s);
    EXPECT_EQ(actor().gestures, 0);
}

TEST_F(Acting, WithEverythingSwitchedOffTheProxyStillWalksAndDraws) {
    stage.world.features() = {false, false, false};
    pose().stance = {.weapon_drawn = true, .aiming = true, .in_pip_boy = true};
    perform(Gesture::salute);
    stand(10s);
    EXPECT_LT(actor().actions, 50);
    walk(1s);
    EXPECT_TRUE(actor().graph.moving && actor().weapon_drawn);
}

TEST_F(Acting, DownedProxyIsReplacedAtOnceButNotOverAndOver) {
    stand(2s);
    stage.world.knock_down(stage.actor_id(1));
    stage.frame();
    EXPECT_FALSE(actor().down);
    EXPECT_THAT(worn_by(actor()), testing::UnorderedElementsAre(suit, pistol));
    stage.world.faults().knockdowns_per_second = 1000;
    stand(9s);
    EXPECT_EQ(stage.world.spawns(), 2 + 4);
}

}  // namespace
}  // namespace cwo::proxy::test
