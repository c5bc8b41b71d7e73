#include "proxy/stage.hpp"

namespace cwo::proxy::test {
namespace {

constexpr Vec3 running_north{0, 370, 0};

TEST(Animation, GaitFollowsTheShownSpeed) {
    Stage stage;
    stage.join(1);
    for (const auto& [speed, gait] : {std::pair{80, Gait::walk}, {370, Gait::run}, {200, Gait::jog}}) {
        stage.travel(1, {0, speed, 0}, 2s);
        const sim::Graph& graph = stage.actor(1).graph;
        EXPECT_TRUE(graph.moving);
        EXPECT_EQ(graph.gait, gait);
        EXPECT_NEAR(graph.variables.speed, speed, 5);
    }
    stage.player(1).pose.stance.sprinting = true;
    stage.travel(1, {0, 500, 0}, 1s);
    EXPECT_TRUE(stage.actor(1).graph.sprinting);
    stage.travel(1, {}, 1s);
    EXPECT_FALSE(stage.actor(1).graph.moving || stage.actor(1).graph.sprinting);
    EXPECT_EQ(stage.actor(1).graph.variables, Locomotion{});
}

TEST(Animation, DirectionIsRelativeToFacing) {
    Stage stage;
    stage.join(1).pose.heading = full_turn / 4;
    for (const auto& [velocity, turns] :
         {std::pair{Vec3{0, -300, 0}, 0.25}, {Vec3{-300, 0, 0}, 0.5}, {Vec3{0, 300, 0}, 0.75}}) {
        stage.travel(1, velocity, 1s);
        EXPECT_NEAR(stage.actor(1).graph.variables.direction, turns, 0.01);
    }
}

TEST(Animation, SteadyRunOnlyRepeatsItsStartAndPaceTwiceASecond) {
    Stage stage;
    stage.join(1);
    stage.travel(1, running_north, 3s);
    const std::size_t events = stage.actor(1).events;
    stage.travel(1, running_north, 10s);
    EXPECT_NEAR(static_cast<double>(stage.actor(1).events - events), 40, 2);
}

TEST(Animation, OneZeroSampleDoesNotDropTheGait) {
    Stage stage;
    stage.join(1);
    stage.travel(1, running_north, 3s);
    const auto still_running = [&] { ASSERT_EQ(stage.view(1).locomotion.gait, Gait::run); };
    stage.travel(1, {}, 100ms, still_running);
    stage.travel(1, running_north, 1s, still_running);
}

TEST(Animation, TeleportIsNoSprint) {
    Stage stage;
    stage.join(1);
    stage.run(1s);
    stage.teleport(1, beside(sim::sanctuary(), 6000));
    stage.run(1s, [&] { ASSERT_EQ(stage.view(1).locomotion.gait, Gait::idle); });
}

TEST(Animation, PlayerWhoFallsSilentSettlesToIdleAndStays) {
    Stage stage;
    stage.join(1).pose.stance = {.sprinting = true, .sneaking = true, .jumping = true};
    stage.travel(1, running_north, 2s);
    stage.run(1600ms);
    EXPECT_EQ(stage.view(1).locomotion, Locomotion{.sneaking = true});
    EXPECT_EQ(stage.view(1).position, stage.player(1).pose.position);
    stage.run(60s);
    const sim::Graph& graph = stage.actor(1).graph;
    EXPECT_FALSE(graph.moving || graph.sprinting || graph.sneaking || graph.airborne);
    EXPECT_EQ(stage.view(1).visibility, Visibility::visible);
}

TEST(Animation, RunGoesOnAfterALanding) {
    Stage stage;
    stage.join(1);
    stage.travel(1, running_north, 3s);
    stage.player(1).pose.stance.jumping = true;
    stage.travel(1, running_north, 1s);
    EXPECT_TRUE(stage.actor(1).graph.airborne);
    stage.player(1).pose.stance.jumping = false;
    stage.travel(1, running_north, 300ms);
    EXPECT_FALSE(stage.actor(1).graph.airborne);
    EXPECT_TRUE(stage.actor(1).graph.moving);
}

TEST(Animation, CrouchedPlayerSetsOffWithoutSliding) {
    Stage stage;
    stage.join(1).pose.stance.sneaking = true;
    stage.travel(1, {}, 3s);
    stage.travel(1, {0, 80, 0}, 500ms);
    EXPECT_TRUE(stage.actor(1).graph.moving && stage.actor(1).graph.sneaking);
}

TEST(Animation, RefusedEventsAreResentButNotEveryFrame) {
    Stage stage({.faults = {.refused_event = 1}});
    stage.join(1).pose.stance.sneaking = true;
    stage.travel(1, {0, 80, 0}, 10s);
    constexpr int refused_kinds = 4;  // The crouch, the two ways to set off, and the pace.
    EXPECT_LT(stage.actor(1).events, refused_kinds * 30);
    stage.world.faults() = {};
    stage.travel(1, {0, 80, 0}, 600ms);
    EXPECT_TRUE(stage.actor(1).graph.moving && stage.actor(1).graph.sneaking);
}

TEST(Animation, WholeStateIsResentToARebuiltGraph) {
    Stage stage;
    stage.join(1).pose.stance = {.sneaking = true, .weapon_drawn = true};
    stage.join(2, sim::sanctuary());
    stage.travel(1, {0, 200, 0}, 3s);
    stage.world.lose_model(stage.actor_id(1));
    stage.world.lose_model(stage.actor_id(2));
    stage.travel(1, {0, 200, 0}, 400ms);
    const sim::Actor& actor = stage.actor(1);
    EXPECT_TRUE(actor.graph.moving && actor.graph.sneaking && actor.weapon_drawn);
    EXPECT_EQ(actor.graph.gait, Gait::jog);
    EXPECT_TRUE(stage.actor(2).graph.awake);
}

TEST(Animation, FlickeringInAndOutOfSightStartsNothing) {
    Stage stage;
    stage.join(1).pose.stance = {.sneaking = true, .weapon_drawn = true};
    stage.travel(1, {}, 3s);
    const sim::Actor before = stage.actor(1);
    for (int frame = 0; frame < 100; ++frame) {
        stage.teleport(1, frame % 2 == 0 ? sim::root_cellar() : sim::sanctuary());
        stage.frame();
    }
    EXPECT_EQ(stage.actor(1).events, before.events);
    EXPECT_EQ(stage.actor(1).draws, before.draws);
}

TEST(Weapon, IsDrawnAgainOnlyAWhileAfterItChanges) {
    Stage stage;
    stage.join(1).pose.stance.weapon_drawn = true;
    stage.player(1).profile.equipment = gear({pistol});
    stage.travel(1, {}, 1s);
    EXPECT_TRUE(stage.actor(1).weapon_drawn);
    stage.player(1).profile.equipment = gear({musket});
    stage.run(280ms);
    EXPECT_FALSE(stage.actor(1).weapon_drawn);
    stage.run(60ms);
    EXPECT_TRUE(stage.actor(1).weapon_drawn);
    stage.player(1).pose.stance.weapon_drawn = false;
    stage.travel(1, {}, 200ms);
    EXPECT_FALSE(stage.actor(1).weapon_drawn);
}

TEST(Weapon, DrawThatDoesNotTakeIsRetriedOnceASecond) {
    Stage stage({.faults = {.refused_event = 1}});
    stage.join(1).pose.stance.weapon_drawn = true;
    stage.travel(1, {}, 5s);
    EXPECT_EQ(stage.actor(1).draws, 5);
}

}  // namespace
}  // namespace cwo::proxy::test
