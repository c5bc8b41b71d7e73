#include "proxy/stage.hpp"
#include "sim/character.hpp"

namespace cwo::proxy::test {
namespace {

using enum Visibility;

bool is_held(const Stage& stage, const sim::Actor& actor) {
    return actor.position.z == stage.local.player.position.z - 10'000 &&
           same_space(actor.place, stage.local.player.place);
}

TEST(Presence, PlayerAppearsWhereTheyStandInTheFirstFrame) {
    Stage stage;
    stage.join(7, beside(sim::sanctuary(), 300), {.name = share<std::string>("Nora")});
    stage.join(9, beside(sim::sanctuary(), 400));
    stage.frame();
    EXPECT_EQ(stage.view(7).visibility, visible);
    EXPECT_EQ(stage.actor(7).position, beside(sim::sanctuary(), 300).position);
    EXPECT_EQ(stage.actor(7).name, "Nora");
    EXPECT_EQ(stage.actor(9).name, "Player 9");
}

TEST(Presence, PlayerElsewhereIsHeldHiddenAndSnapsBackInTheSameBody) {
    Stage stage;
    stage.join(1);
    stage.run(1s);
    stage.teleport(1, sim::root_cellar());
    stage.frame();
    EXPECT_EQ(describe(stage.view(1).visibility), "in another cell");
    EXPECT_TRUE(is_held(stage, stage.actor(1)));

    stage.local.player.position += Vec3{0, 0, 500};
    stage.frame();
    EXPECT_TRUE(is_held(stage, stage.actor(1)));

    stage.teleport(1, beside(sim::sanctuary(), 900));
    stage.frame();
    EXPECT_EQ(stage.actor(1).position, beside(sim::sanctuary(), 900).position);
    EXPECT_EQ(stage.world.spawns(), 1);
}

TEST(Presence, HeldProxiesDoNotStandInOneAnother) {
    Stage stage;
    stage.join(1, sim::root_cellar());
    stage.join(2, sim::root_cellar());
    stage.frame();
    EXPECT_EQ(stage.actor(2).position - stage.actor(1).position, (Vec3{100, 0, 0}));
}

TEST(Presence, OutdoorsAPlayerHidesFurtherOutThanTheyShow) {
    Stage stage;
    stage.join(1);
    for (const auto& [distance, expected] :
         {std::pair{8193, too_far}, {8192, visible}, {8448, visible}, {8449, too_far}, {8300, too_far}}) {
        stage.teleport(1, beside(sim::sanctuary(), distance));
        stage.frame();
        EXPECT_EQ(stage.view(1).visibility, expected) << distance;
    }
}

TEST(Presence, IndoorsTheWholeCellIsInSight) {
    Stage stage;
    stage.local.go_to(sim::root_cellar());
    stage.join(1, beside(sim::root_cellar(), 20'000));
    stage.frame();
    EXPECT_EQ(stage.view(1).visibility, visible);
}

TEST(Presence, DistantPlayerIsNeverShown) {
    Stage stage;
    stage.join(1).distant = true;
    stage.run(1s);
    EXPECT_EQ(describe(stage.view(1).visibility), "too far");
    EXPECT_TRUE(is_held(stage, stage.actor(1)));
}

TEST(Presence, CellOfAPluginIsTheSameCellInAnotherLoadOrder) {
    Stage stage;
    stage.local.go_to({{{FormId{0x05000800}, PluginName("Home.esp")}}});
    stage.join(1, {{{FormId{0xFE003800}, PluginName("HOME.ESP")}}});
    stage.join(2, {{{FormId{0x05000800}, PluginName("Other.esp")}}});
    stage.frame();
    EXPECT_EQ(stage.view(1).visibility, visible);
    EXPECT_EQ(stage.view(2).visibility, other_cell);
}

TEST(Presence, ProxiesFollowThroughADoorWithoutRespawning) {
    Stage stage;
    stage.join(1);
    stage.join(2, beside(sim::root_cellar(), 50));
    stage.run(1s);
    stage.local.loading = true;
    stage.run(20s);
    stage.local.go_to(sim::root_cellar());
    stage.local.loading = false;
    stage.frame();
    EXPECT_TRUE(is_held(stage, stage.actor(1)));
    EXPECT_EQ(stage.actor(2).position, beside(sim::root_cellar(), 50).position);
    EXPECT_EQ(stage.world.spawns(), 2);
}

TEST(Presence, ViewsListEveryoneEvenWithNoLocalPlayer) {
    Stage stage;
    stage.local.loading = true;
    stage.join(4);
    stage.join(2);
    stage.frame();
    EXPECT_THAT(stage.controller.views(), testing::ElementsAre(testing::Field(&View::player, PlayerId{2}),
                                                               testing::Field(&View::player, PlayerId{4})));
    EXPECT_EQ(stage.world.spawns(), 0);
}

TEST(Presence, SoloCellHasNoProxiesAndTheyReturnAfterIt) {
    Stage stage;
    stage.join(1);
    stage.join(2, sim::root_cellar());
    stage.frame();
    stage.leave(2);
    stage.solo = true;
    stage.frame();
    EXPECT_TRUE(stage.world.actors().empty());
    EXPECT_EQ(stage.view(1).visibility, solo_cell);
    stage.solo = false;
    stage.run(200ms);
    EXPECT_EQ(stage.view(1).visibility, visible);
}

TEST(Presence, RemoveAllLeavesNothing) {
    Stage stage;
    stage.join(1);
    stage.join(2, sim::root_cellar());
    stage.frame();
    stage.leave(2);
    stage.frame();
    stage.controller.remove_all();
    EXPECT_TRUE(stage.world.actors().empty());
    EXPECT_FALSE(stage.view(1).has_proxy);
}

TEST(Presence, FailedSpawnIsRetriedButNotEveryFrame) {
    Stage stage({.faults = {.spawn_failure = 1}});
    stage.join(1);
    stage.run(1s);
    EXPECT_EQ(stage.view(1).visibility, not_spawned);
    stage.frame();
    stage.world.faults().spawn_failure = 0;
    stage.frame();
    EXPECT_EQ(stage.view(1).visibility, not_spawned);
    stage.run(100ms);
    EXPECT_EQ(stage.view(1).visibility, visible);
}

TEST(Presence, ActorThatTheGameDroppedIsReplacedWithNameAndGear) {
    Stage stage;
    stage.join(1, sim::sanctuary(), {share<std::string>("Nate"), gear({hat})});
    stage.run(1s);
    stage.world.drop_actors();
    stage.frame();
    EXPECT_EQ(stage.actor(1).name, "Nate");
    EXPECT_THAT(worn_by(stage.actor(1)), testing::ElementsAre(hat));
}

TEST(Presence, ActorWhose3DNeverComesIsReplaced) {
    Stage stage({.faults = {.min_load_time = 1h, .max_load_time = 1h}});
    stage.join(1);
    stage.run(14s);
    EXPECT_EQ(stage.world.spawns(), 1);
    stage.world.faults() = {};
    stage.run(2s);
    EXPECT_NE(stage.actor(1).model, 0);
    EXPECT_EQ(stage.world.actors().size(), 1);
}

TEST(Cap, NearestComeFirstThenLowestId) {
    Stage stage({}, 2);
    stage.join(1, beside(sim::sanctuary(), 900));
    stage.join(2, beside(sim::sanctuary(), 500));
    stage.join(3, beside(sim::sanctuary(), -500));
    stage.join(4, beside(sim::sanctuary(), 100));
    stage.frame();
    EXPECT_EQ(describe(stage.view(1).visibility), "over the cap");
    EXPECT_EQ(stage.view(2).visibility, visible);
    EXPECT_EQ(stage.view(3).visibility, over_cap);
    EXPECT_EQ(stage.view(4).visibility, visible);
    EXPECT_EQ(stage.world.actors().size(), 2);
}

TEST(Cap, ProxyChangesHandsOnlyForSomeoneClearlyNearer) {
    Stage stage({}, 1);
    stage.join(1, beside(sim::sanctuary(), 1000));
    stage.run(1s);
    stage.join(2, beside(sim::sanctuary(), 800));
    stage.run(1s);
    EXPECT_EQ(stage.view(1).visibility, visible);
    stage.teleport(2, beside(sim::sanctuary(), 700));
    stage.run(100ms);
    EXPECT_EQ(stage.view(1).visibility, over_cap);
    EXPECT_EQ(stage.view(2).visibility, visible);
}

TEST(Cap, PlayerInSightTakesTheProxyOfOneElsewhere) {
    Stage stage({}, 1);
    stage.join(1, sim::root_cellar(), sim::make_character(1));
    stage.run(1s);
    stage.join(2, beside(sim::sanctuary(), 8000), sim::make_character(2));
    stage.run(1s, [&] { ASSERT_EQ(stage.world.actors().size(), 1); });
    EXPECT_EQ(stage.view(1).visibility, other_cell);
    EXPECT_FALSE(stage.view(1).has_proxy);
    EXPECT_EQ(stage.view(2).visibility, visible);
}

TEST(Reuse, LeaversBodyIsHeldThirtySecondsThenRemoved) {
    Stage stage;
    stage.join(1);
    stage.frame();
    stage.leave(1);
    stage.run(29s, [&] { ASSERT_TRUE(is_held(stage, stage.world.actors().at(ActorId{1}))); });
    stage.run(1100ms);
    EXPECT_TRUE(stage.world.actors().empty());
}

TEST(Reuse, BodyNeverShowsItsLastPlayersNameGearOrFace) {
    Stage stage({.faults = {.min_load_time = 300ms, .max_load_time = 300ms}});
    stage.join(1, sim::sanctuary(),
               {share<std::string>("First"), gear({suit, hat}), share(Appearance{.height = 1.1F})});
    stage.run(2s);
    stage.leave(1);
    stage.join(2, sim::sanctuary(), {nullptr, gear({glasses}), share(Appearance{.height = 0.9F})});
    stage.run(2s, [&] {
        const sim::Actor& actor = stage.actor(2);
        if (is_held(stage, actor)) return;
        ASSERT_EQ(actor.name, "Player 2");
        ASSERT_THAT(worn_by(actor), testing::ElementsAre(glasses));
        ASSERT_EQ(actor.appearance.height, 0.9F);
    });
    EXPECT_EQ(stage.view(2).visibility, visible);
    EXPECT_EQ(stage.world.spawns(), 1);
}

TEST(Reuse, BodyIsNotPassedToAPlayerWhoWouldLeaveTracesOfTheLast) {
    const Profile first{nullptr, gear({hat}), share(Appearance{.height = 1.1F, .morph_weight = Float3{1, 0, 0}})};
    for (const Profile& second : {Profile{nullptr, nullptr, first.appearance}, Profile{nullptr, first.equipment},
                                  Profile{nullptr, first.equipment, share(Appearance{.height = 1})},
                                  Profile{nullptr, first.equipment,
                                          share(Appearance{.female = true, .height = 1, .morph_weight = Float3{}})}}) {
        Stage stage;
        stage.join(1, sim::sanctuary(), first);
        stage.run(1s);
        stage.leave(1);
        stage.join(2, sim::sanctuary(), second);
        stage.run(1s);
        EXPECT_EQ(stage.actor_id(2), ActorId{2});
    }
}

TEST(Reuse, AfterAServerRestartPlayersGetTheirOwnBodiesWhateverTheirIds) {
    Stage stage;
    stage.join(1, beside(sim::sanctuary(), 1), sim::make_character(1));
    stage.join(2, beside(sim::sanctuary(), 2), sim::make_character(3));
    stage.run(1s);
    stage.players.clear();
    stage.join(1, beside(sim::sanctuary(), 2), sim::make_character(3));
    stage.join(2, beside(sim::sanctuary(), 1), sim::make_character(1));
    stage.run(1s);
    EXPECT_EQ(stage.actor_id(1), ActorId{2});
    EXPECT_EQ(stage.actor_id(2), ActorId{1});
    EXPECT_EQ(stage.actor(1).faces, 1);
}

}  // namespace
}  // namespace cwo::proxy::test
