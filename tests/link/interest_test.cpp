#include <gmock/gmock.h>

#include "link/pair.hpp"

namespace cwo {
namespace {

using Interest = LinkTest;

TEST_F(Interest, GearComesBeforeSightAndThoseFurtherOffAreOnlyOnTheRoster) {
    Guest& a = join_at(samples::sanctuary);
    Guest& b = join_at(samples::sanctuary_north, {0, 12'000, 0});
    b.player->profile.name = share<std::string>("Far");
    pass(2s);
    EXPECT_TRUE(a.sees(b).distant);
    EXPECT_EQ(*a.sees(b).profile.name, "Far");
    EXPECT_FALSE(a.sees(b).profile.equipment);

    b.velocity = {0, -500, 0};
    while (b.player->position.y > sight_range + 500) pass(100ms);
    EXPECT_FALSE(a.sees(b).distant);
    EXPECT_EQ(*a.sees(b).profile.equipment, *samples::hat(1));
}

TEST_F(Interest, DoorTakesAPlayerOutOfOneRangeAndIntoAnotherAtOnce) {
    Guest& outside = join_at(samples::sanctuary);
    Guest& inside = join_at(samples::cellar);
    Guest& walker = join_at(samples::sanctuary);
    pass(2s);
    inside.player->profile.equipment = samples::hat(2);
    pass(100ms);
    walker.player->place = samples::cellar;
    pass(30ms);
    EXPECT_TRUE(outside.sees(walker).distant);
    EXPECT_EQ(outside.sees(walker).place, samples::cellar);
    EXPECT_FALSE(inside.sees(walker).distant);
    EXPECT_EQ(*walker.sees(inside).profile.equipment, *samples::hat(2));
}

TEST_F(Interest, SameRoomIsFoundAcrossLoadOrdersAndSameRawIdIsNotEnough) {
    Guest& a = join_at({{FormId{0xFE001800}, PluginName("Rooms.esl")}});
    Guest& b = join_at({{FormId{0xFE007800}, PluginName("ROOMS.ESL")}});
    Guest& c = join_at({{FormId{0xFE001800}, PluginName("Other.esl")}});
    pass(2s);
    EXPECT_FALSE(a.sees(b).distant);
    EXPECT_TRUE(a.sees(c).distant);
}

TEST_F(Interest, ListenerHearsEveryoneWithTheirGearAndIsNoPlayer) {
    Guest& listener = join({.listener = true});
    Guest& a = join_at(samples::sanctuary);
    Guest& b = join_at(samples::cellar);
    pass(2s);
    EXPECT_TRUE(listener.sees(a).profile.equipment && listener.sees(b).profile.equipment);
    EXPECT_EQ(a.players().size(), 1U);
}

TEST_F(Interest, HundredInOnePlaceCostUnder256KilobitsWithTheNearestSixteenAtFullRate) {
    Guest& viewer = join_at(samples::sanctuary);
    std::vector<Guest*> others;
    for (int rank = 1; rank < 100; ++rank)
        others.push_back(&join_at(samples::sanctuary, {50.0 * rank, 0, 0}, {.keep_players = false}));
    viewer.velocity = {0, 370, 0};
    for (Guest* other : others) other->velocity = viewer.velocity;
    pass(1s);
    const std::vector<RemotePlayer> before = viewer.players();
    viewer.bytes_down = 0;
    pass(2s);
    EXPECT_LT(viewer.bytes_down * 8 / 2, 256'000U);
    ASSERT_EQ(viewer.players().size(), 99U);
    for (std::size_t rank = 0; rank < 99; ++rank)
        EXPECT_GE(viewer.players()[rank].path.end_number() - before[rank].path.end_number(), rank < 16 ? 59U : 10U)
            << rank;
}

TEST_F(Interest, ThoseWhoStandNearerDoNotTakeTheFullRateFromOneWhoMoves) {
    Guest& viewer = join_at(samples::cellar);
    for (int count = 0; count < 25; ++count) join_at(samples::cellar, {10, 0, 0}, {.keep_players = false});
    Guest& runner = join_at(samples::cellar, {0, 500, 0});
    runner.velocity = {0, 370, 0};
    pass(4s);
    const auto before = viewer.sees(runner).path.end_number();
    pass(2s);
    EXPECT_GE(viewer.sees(runner).path.end_number() - before, 59U);
}

TEST_F(Interest, ThoseWhoseLineDiedMidStrideDoNotTakeTheFullRateFromOneWhoMoves) {
    Guest& viewer = join_at(samples::cellar);
    std::vector<Guest*> nearer;
    for (int count = 0; count < 25; ++count) {
        nearer.push_back(&join_at(samples::cellar, {10, 0, 0}, {.keep_players = false}));
        nearer.back()->velocity = {370, 0, 0};
    }
    Guest& runner = join_at(samples::cellar, {0, 500, 0});
    runner.velocity = {0, 370, 0};
    const auto poses_in_two_seconds = [&] {
        const auto before = viewer.sees(runner).path.end_number();
        pass(2s);
        return viewer.sees(runner).path.end_number() - before;
    };
    pass(1s);
    EXPECT_LE(poses_in_two_seconds(), 14U);
    for (Guest* guest : nearer) guest->crashed = true;
    pass(1500ms);
    EXPECT_GE(poses_in_two_seconds(), 59U);
    EXPECT_EQ(viewer.players().size(), 26U);
}

TEST_F(Interest, OnePlayerCannotFillAnothersLinkByChangingGearOrByComingBackIntoRange) {
    const auto outfit = [](std::uint32_t form) {
        Equipment items;
        for (const std::string_view slot : tracked_slots)
            items.push_back({std::string(slot), {FormId{form}}, std::vector(32, ItemMod{{FormId{0x148337}}})});
        return share(std::move(items));
    };
    Guest& viewer = join_at(samples::cellar);
    Guest& pest = join_at(samples::cellar);
    pass(1s);
    for (const bool through_doors : {false, true}) {
        viewer.bytes_down = 0;
        for (std::uint32_t turn = 1; turn <= 60; ++turn) {
            if (through_doors) pest.player->place = turn % 2 == 0 ? samples::cellar : samples::museum;
            if (!through_doors) pest.player->profile.equipment = outfit(turn);
            pass(33ms);
        }
        EXPECT_LT(viewer.bytes_down / 2, 24'000U) << through_doors;
        pass(500ms);
        EXPECT_EQ(*viewer.sees(pest).profile.equipment, *outfit(60)) << through_doors;
    }
}

TEST_F(Interest, RosterCostsAtMostAKilobyteASecondAndStillReachesEveryone) {
    Guest& viewer = join_at(samples::cellar);
    for (std::uint32_t cell = 1; cell <= 40; ++cell) {
        Guest& other = join_at({{FormId{cell}}}, {}, {.keep_players = false});
        other.player->profile.name = share(std::string(40, 'n'));
        other.velocity = {0, 80, 0};
    }
    viewer.datagrams_down = false;
    pass(1s);
    viewer.bytes_down = 0;
    pass(6s);
    EXPECT_LT(viewer.bytes_down / 6, 1000U + 50) << "with the pongs";
    EXPECT_EQ(viewer.players().size(), 40U);
}

}  // namespace
}  // namespace cwo
