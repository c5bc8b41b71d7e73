#include "proxy/stage.hpp"

namespace cwo::proxy::test {
namespace {

using testing::Contains;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr FormId torso{0x154AC2};
constexpr FormId helmet{0x154ABF};
constexpr FormId frame_item{0x3E577};
const ItemMod paint{{FormId{0x1979A0}}, 1, 0};

Shared<PowerArmor> armor_of(std::initializer_list<FormId> pieces) { return share(PowerArmor{true, {}, *gear(pieces)}); }

Profile armored() {
    return {nullptr, gear({suit, pistol}), share(Appearance{.height = 1.05F}), armor_of({torso, helmet})};
}

void expect_armor(const Stage& stage) {
    EXPECT_TRUE(stage.view(1).in_power_armor);
    EXPECT_EQ(stage.actor(1).frame, FrameState::worn);
    EXPECT_THAT(worn_by(stage.actor(1)), UnorderedElementsAre(suit, pistol, torso, helmet));
    EXPECT_EQ(stage.actor(1).appearance.height, 1.05F);
    EXPECT_EQ(stage.world.actors().size(), 1);
}

void expect_clothes(const Stage& stage) {
    EXPECT_EQ(stage.view(1).visibility, Visibility::visible);
    EXPECT_FALSE(stage.view(1).in_power_armor);
    EXPECT_EQ(stage.actor(1).frame, FrameState::none);
    EXPECT_THAT(worn_by(stage.actor(1)), UnorderedElementsAre(suit, pistol));
    EXPECT_EQ(stage.world.actors().size(), 1);
}

void run_until(Stage& stage, FrameState state) {
    for (int frame = 0; frame < 600; ++frame) {
        stage.frame();
        if (stage.actor(1).frame == state) return;
    }
    FAIL() << "the frame never got there";
}

// Both players go through a door.
void pass_door(Stage& stage) {
    const sim::Spot beyond = stage.local.player.place.outdoors() ? sim::root_cellar() : sim::sanctuary();
    stage.local.loading = true;
    stage.run(100ms);
    stage.local.loading = false;
    stage.local.go_to(beyond);
    stage.teleport(1, beside(beyond, 200));
}

struct InArmor : testing::Test {
    InArmor() { stage.join(1).profile = armored(); }

    Stage stage{{.faults = {.min_load_time = 200ms, .max_load_time = 200ms}}};
};

TEST_F(InArmor, LateJoinerSeesFacePiecesAndWeapon) {
    stage.run(2s);
    expect_armor(stage);
    EXPECT_EQ(stage.world.spawns(), 1);
}

TEST_F(InArmor, PiecesKeepTheirModsAndChangeWithoutANewFrame) {
    stage.run(2s);
    stage.player(1).profile.power_armor = share(PowerArmor{true, {}, {{"aboveTorso", {torso}, {paint}}}});
    stage.frame();
    EXPECT_THAT(stage.actor(1).worn, UnorderedElementsAre(Item{suit}, Item{pistol, true}, Item{torso, false, {paint}}));
    stage.player(1).profile.equipment = gear({glasses, musket});
    stage.frame();
    EXPECT_THAT(worn_by(stage.actor(1)), UnorderedElementsAre(suit, musket, torso));
    EXPECT_EQ(stage.world.frames_placed(), 1);
}

TEST_F(InArmor, SenderWhoKnowsNoClothesAndListsItsFrameItemGetsThePiecesAlone) {
    stage.player(1).profile = {.power_armor = share(PowerArmor{true, {}, {{"body", {frame_item}}, {"x", {torso}}}})};
    stage.run(2s);
    EXPECT_THAT(worn_by(stage.actor(1)), UnorderedElementsAre(suit, torso));
}

TEST_F(InArmor, PieceListedAsClothesIsNeverPutOnOutsideAFrame) {
    stage.player(1).profile = {.equipment = gear({torso, pistol})};
    stage.run(2s);
    expect_clothes(stage);
}

TEST_F(InArmor, RebuiltGraphIsUnstuckAndGetsTheWholeState) {
    stage.player(1).pose.stance.weapon_drawn = stage.player(1).pose.stance.aiming = true;
    stage.travel(1, {0, 200, 0}, 2500ms);
    const sim::Actor& actor = stage.actor(1);
    EXPECT_EQ(actor.graph.idle_stops, 1);
    EXPECT_TRUE(actor.graph.moving && actor.weapon_drawn && actor.graph.sighted);
    expect_armor(stage);
}

TEST_F(InArmor, CrouchEndsWhenItsLastFrameWasTheFirstBeyondADoor) {
    stage.player(1).pose.stance.sneaking = true;
    stage.run(2s);
    stage.world.faults() = {};
    pass_door(stage);
    stage.frame();
    ASSERT_TRUE(stage.actor(1).graph.sneaking);
    stage.player(1).pose.stance.sneaking = false;
    stage.teleport(1, beside(sim::root_cellar(), 200));
    stage.run(1s);
    EXPECT_FALSE(stage.actor(1).graph.sneaking);
}

TEST_F(InArmor, LeavingReplacesTheProxy) {
    stage.run(2s);
    stage.player(1).profile.power_armor = share(PowerArmor{});
    stage.run(1s);
    expect_clothes(stage);
    EXPECT_EQ(stage.world.spawns(), 2);
}

TEST_F(InArmor, LeavingBeforeTheFrameIsEnteredOnlyRemovesTheFrame) {
    run_until(stage, FrameState::loading);
    stage.player(1).profile.power_armor = share(PowerArmor{});
    stage.run(1s);
    expect_clothes(stage);
    EXPECT_EQ(stage.world.spawns(), 1);
}

TEST_F(InArmor, GearThatNeverStopsChangingDoesNotKeepThePlayerOut) {
    run_until(stage, FrameState::loading);
    stage.run(
        2s, [&] { stage.player(1).profile.equipment = gear({suit, stage.actor(1).wears(pistol) ? musket : pistol}); });
    EXPECT_TRUE(stage.view(1).in_power_armor);
}

TEST_F(InArmor, FrameThatNeverLoadsIsRemovedAfterTenSeconds) {
    stage.world.faults().armor_failure = 1;
    run_until(stage, FrameState::loading);
    stage.run(9900ms);
    EXPECT_EQ(stage.actor(1).frame, FrameState::loading);
    stage.run(200ms);
    expect_clothes(stage);
    stage.run(60s);
    EXPECT_EQ(stage.world.frames_placed(), 1);
}

TEST_F(InArmor, FrameThatCannotBeEnteredIsRemoved) {
    run_until(stage, FrameState::loading);
    stage.world.faults().armor_failure = 1;
    stage.run(1s);
    expect_clothes(stage);
    EXPECT_EQ(stage.world.spawns(), 1);
}

TEST(PowerArmor, SkeletonThatNeverComesCostsTheProxyAfterFiveSeconds) {
    // With these odds some seeds fail at the last step alone.
    int stuck = 0;
    for (std::uint64_t seed = 1; seed <= 30 && stuck < 2; ++seed) {
        Stage stage({.seed = seed, .faults = {.armor_failure = 0.3}});
        stage.join(1).profile = armored();
        run_until(stage, FrameState::loading);
        stage.run(1s);
        if (stage.actor(1).frame != FrameState::entering) continue;
        ++stuck;
        stage.run(4200ms);
        EXPECT_EQ(stage.actor(1).frame, FrameState::entering);
        stage.run(1s);
        expect_clothes(stage);
    }
    EXPECT_EQ(stuck, 2);
}

TEST_F(InArmor, FrameThatTheGameTakesOffLeavesNoFloatingPieces) {
    stage.run(2s);
    stage.world.lose_frame(stage.actor_id(1));
    stage.frame();
    EXPECT_THAT(worn_by(stage.actor(1)), Not(Contains(torso)));
    stage.run(5s);
    expect_clothes(stage);
}

TEST_F(InArmor, FailureIsTriedAgainAfterADoorButOnlyThreeTimesInAll) {
    stage.world.faults().armor_failure = 1;
    for (int door = 0; door < 5; ++door) {
        stage.run(12s);
        pass_door(stage);
    }
    EXPECT_EQ(stage.world.frames_placed(), 3);

    stage.world.faults().armor_failure = 0;
    stage.player(1).profile.power_armor = share(PowerArmor{});
    stage.run(1s);
    stage.player(1).profile.power_armor = armored().power_armor;
    stage.run(2s);
    expect_armor(stage);
}

TEST_F(InArmor, PausedGameStartsNothingAndRunsOutNoTime) {
    stage.local.player.stance.in_pip_boy = true;
    stage.run(5s);
    EXPECT_EQ(stage.world.frames_placed(), 0);
    stage.local.player.stance.in_pip_boy = false;
    stage.world.faults().armor_failure = 1;
    run_until(stage, FrameState::loading);
    stage.local.player.stance.in_menu = true;
    stage.run(30s);
    stage.local.player.stance.in_menu = false;
    stage.world.faults().armor_failure = 0;
    stage.run(1s);
    expect_armor(stage);
}

TEST_F(InArmor, GameThatHangsRunsOutNoTime) {
    stage.world.faults().armor_failure = 1;
    run_until(stage, FrameState::loading);
    stage.now += 30s;
    stage.run(1s);
    EXPECT_EQ(stage.actor(1).frame, FrameState::loading);
    EXPECT_EQ(stage.world.frames_placed(), 1);
}

TEST_F(InArmor, PauseWithTheFrameReadyDoesNotHoldUpTheClothes) {
    stage.world
        .faults() = {};  // With nothing to load, the frame is ready before the actor has been left alone for long.
    run_until(stage, FrameState::ready);
    stage.local.player.stance.in_menu = true;
    stage.player(1).profile.equipment = gear({hat});
    stage.run(1s);
    EXPECT_THAT(worn_by(stage.actor(1)), UnorderedElementsAre(hat, suit));
}

TEST(PowerArmor, DoorSaveOrLost3DAtAnyMomentStillEndsInArmor) {
    const std::array<std::function<void(Stage&)>, 3> mishaps{
        pass_door, [](Stage& stage) { stage.world.drop_actors(); },
        [](Stage& stage) { stage.world.lose_model(stage.actor_id(1)); }};
    for (const auto& mishap : mishaps) {
        for (Duration moment = 50ms; moment < 1600ms; moment += 50ms) {
            Stage stage({.faults = {.min_load_time = 200ms, .max_load_time = 200ms}});
            stage.join(1).profile = armored();
            stage.run(moment);
            mishap(stage);
            stage.run(2s);
            expect_armor(stage);
        }
    }
}

TEST_F(InArmor, SwitchedOffItShowsClothes) {
    stage.world.features().power_armor = false;
    stage.run(20s);
    expect_clothes(stage);
    EXPECT_EQ(stage.world.spawns(), 1);
}

TEST_F(InArmor, NewFaceGoesOnANewProxy) {
    stage.player(1).profile.appearance = share(Appearance{.height = 0.9F});
    stage.run(2s);
    stage.player(1).profile.appearance = armored().appearance;
    stage.run(2s);
    expect_armor(stage);
}

TEST_F(InArmor, PlayerWhoGoesOutOfRangeAndBackKeepsTheirProxy) {
    stage.run(2s);
    stage.player(1).distant = true;
    stage.player(1).profile = {};
    stage.run(1s);
    stage.player(1).distant = false;
    stage.player(1).profile = armored();
    stage.frame();
    expect_armor(stage);
    EXPECT_EQ(stage.world.spawns(), 1);
}

TEST_F(InArmor, LeaversProxyAndFrameGoAtOnce) {
    stage.run(2s);
    stage.leave(1);
    stage.frame();
    EXPECT_TRUE(stage.world.actors().empty());
}

TEST_F(InArmor, GettingInAndOutEndlesslyIsPaced) {
    stage.world.faults() = {};
    stage.run(60s, [&] {
        stage.player(1).profile.power_armor =
            stage.view(1).in_power_armor ? share(PowerArmor{}) : armored().power_armor;
    });
    EXPECT_LE(stage.world.spawns(), 1 + 4 + 30);
}

}  // namespace
}  // namespace cwo::proxy::test
