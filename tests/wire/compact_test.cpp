#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/samples.hpp"
#include "wire/compact/messages.hpp"
#include "wire/compact/pose_order.hpp"
#include "wire/generators.hpp"
#include "wire/secure/stream.hpp"

namespace cwo::wire {
namespace {

using samples::start;

PackedPose running_at(Instant time, std::uint8_t leg = 0) {
    Pose pose{.position{-79048.5, 89587.25, 7846}, .heading = 1, .stance{.moving = true}, .aim_pitch = 10};
    set_velocity(pose, {370, -100, 20});
    return PackedPose({pose, time, leg});
}

RC_GTEST_PROP(CompactPose, IsTrueToASixteenthOfAUnitAnywhere, ()) {
    Pose sent = generate::pose(generate::coin() ? 250'000 : limits::coordinate);
    const double fastest = generate::coin() ? 1000 : 50'000;
    set_velocity(sent, {generate::between(-fastest, fastest), generate::between(-fastest, fastest),
                        generate::between(-500, 500)});
    const Instant time = start + from_seconds(generate::between(-8, 8));
    const auto leg = static_cast<std::uint8_t>(generate::below(leg_counts));
    const TimedPose got = PackedPose({sent, time, leg}).unpack(start);
    RC_ASSERT(length(got.pose.position - sent.position) <= 1.0 / 16);
    RC_ASSERT(length(*got.pose.velocity - *sent.velocity) <= 1.8);
    RC_ASSERT(std::abs(turn_between(got.pose.heading, sent.heading)) < 0.001);
    RC_ASSERT(got.pose.stance == sent.stance && got.time == on_pose_step(time) && got.leg == leg);
}

TEST(CompactPose, TakesEighteenBytesInTheCommonwealthAndTwentyFourFarOff) {
    EXPECT_EQ(running_at(start).bytes().size(), 18U);
    EXPECT_EQ(PackedPose({{.position{9e6, 0, 0}}, start}).bytes().size(), 24U);
}

TEST(CompactPose, FromAJsonClientKeepsItsSpeedsAndHasNoVelocity) {
    const Pose got = PackedPose({{.speed = 370, .graph_speed = -1, .direction = -90}, start}).unpack(start).pose;
    EXPECT_EQ(got, (Pose{.speed = 370, .graph_speed = -1, .direction = -90}));
}

RC_GTEST_PROP(CompactPose, ListGivesBackAnyIdsInAnyOrder, ()) {
    const auto ids = generate::list([] { return PlayerId{generate::below(UINT32_MAX)}; });
    std::string body;
    PoseListWriter writer(body, PlayerId{50});
    for (const PlayerId id : ids) writer.add(id, running_at(start));
    std::vector<PlayerId> got;
    PoseListReader reader(body, PlayerId{50});
    while (const auto entry = reader.next()) got.push_back(entry->player);
    RC_ASSERT(got == ids);
}

RC_GTEST_PROP(CompactState, ProfileAndPlaceSurviveWithTheirPluginNames, ()) {
    const State sent{generate::transform(true), 3, generate::coin()};
    const auto got = std::get<State>(read_message(to_bytes(sent)).value());
    RC_ASSERT(got.transform.profile == sent.transform.profile && got.transform.place == sent.transform.place);
    RC_ASSERT(got.transform.player == sent.transform.player && got.transform.movement == sent.transform.movement);
    RC_ASSERT(got.transform.client_time == on_pose_step(*sent.transform.client_time));
    RC_ASSERT(got.leg == 3 && got.distant == sent.distant);
}

RC_GTEST_PROP(CompactState, TaggedFormatCarriesEveryPartAndFlag, ()) {
    State sent{.transform = generate::with_later_parts(generate::transform(true)), .format = Format::tagged};
    if (generate::coin()) sent.transform.profile.unknown_parts = share(UnknownParts{{99, generate::text()}});
    const auto got = std::get<State>(read_message(to_bytes(sent)).value());
    RC_ASSERT(got.transform.profile == sent.transform.profile && got.transform.place == sent.transform.place);
    RC_ASSERT(got.transform.pose.stance == sent.transform.pose.stance && got.left_out.empty());
}

RC_GTEST_PROP(CompactState, CutShortAnywhereIsRefused, ()) {
    const Format format = generate::coin() ? Format::tagged : Format::original;
    const std::string bytes = to_bytes(State{.transform = generate::transform(true), .format = format});
    RC_ASSERT(!read_message(bytes.substr(0, generate::below(bytes.size()))));
}

TEST(CompactState, UnreadablePartCostsOnlyItself) {
    const Profile profile{.name = share<std::string>("Nora"), .unknown_parts = share(UnknownParts{{2, "\x05"}})};
    const auto got =
        std::get<State>(read_message(to_bytes(State{.transform{.place = samples::cellar, .profile = profile},
                                                    .format = Format::tagged}))
                            .value());
    EXPECT_EQ(got.transform.profile, (Profile{.name = profile.name}));
    EXPECT_EQ(got.left_out.at(0).field, "equippedItems");
}

TEST(CompactState, LargestOneFitsInAMessageInEitherFormat) {
    const Transform largest = generate::largest();
    for (const Format format : {Format::original, Format::tagged}) {
        const std::string bytes = to_bytes(State{.transform = largest, .format = format});
        EXPECT_LT(bytes.size(), SecureStream::max_message_bytes);
        const Profile got = std::get<State>(read_message(bytes).value()).transform.profile;
        EXPECT_TRUE(got.equipment->size() == 32 && got.appearance && got.power_armor);
        EXPECT_EQ(got.extra && got.unknown_parts, format == Format::tagged);
    }
}

RC_GTEST_PROP(CompactPose, FlagsAfterTheSixthCostNothingUntilOneIsSet, ()) {
    const Stance stance = stance_from_bits(generate::below(generate::coin() ? 64 : 2048));
    std::string body;
    PoseListWriter(body, PlayerId{1}, Format::tagged).add(PlayerId{2}, PackedPose({{.stance = stance}, start}));
    RC_ASSERT(body.size() == (to_bits(stance) < 64 ? 19U : 20U));
    RC_ASSERT(PoseListReader(body, PlayerId{1}, Format::tagged).next().value().pose.unpack(start).pose.stance ==
              stance);
}

TEST(CompactMessage, UnknownKindsAndTrailingBytesArePassedOverSoThatTheLinkCanGrow) {
    EXPECT_TRUE(std::holds_alternative<UnknownMessage>(read_message("\x7Fwhatever").value()));
    EXPECT_EQ(std::get<Pong>(read_message(to_bytes(Pong{9}) + "more").value()).token, 9U);
}

TEST(PoseOrder, DropsOldPosesAndThoseOfAnotherLeg) {
    PoseOrder order;
    EXPECT_FALSE(order.accept_pose(running_at(start), start));
    EXPECT_TRUE(order.accept_state(start, 1));
    EXPECT_TRUE(order.accept_pose(running_at(start + 66ms, 1), start));
    EXPECT_FALSE(order.accept_pose(running_at(start + 33ms, 1), start));
    EXPECT_FALSE(order.accept_pose(running_at(start + 99ms, 2), start));
    EXPECT_FALSE(order.accept_state(start + 50ms, 1));
    EXPECT_TRUE(order.accept_state(start + 90ms, 2));
    EXPECT_FALSE(order.accept_pose(running_at(start + 99ms, 1), start));
}

TEST(PoseOrder, PosesFarAheadOfAStateThatWasHeldUpAreTakenAfterASecond) {
    PoseOrder order;
    order.accept_state(start, 0);
    for (Instant time = start + 13s; time < start + 14s; time += 100ms)
        EXPECT_FALSE(order.accept_pose(running_at(time), time));
    for (Instant time = start + 14s; time < start + 15s; time += 100ms)
        EXPECT_EQ(order.accept_pose(running_at(time), time).value().time, time);
}

TEST(PoseOrder, OldPosesStayOldWhenTheyComeInABurstOrAgainAndAgain) {
    PoseOrder order;
    order.accept_state(start, 0);
    for (Instant time = start - 4s; time <= start; time += 100ms)
        EXPECT_FALSE(order.accept_pose(running_at(time), start));
    order.accept_state(start + 1s, 0);
    for (Instant now = start + 1s; now < start + 5s; now += 100ms)
        EXPECT_FALSE(order.accept_pose(running_at(start + 1s), now));
}

TEST(PoseOrder, FollowsTheShortTimeRoundManyWraps) {
    PoseOrder order;
    order.accept_state(start, 0);
    for (Instant time = start + 2s; time < start + 5min; time += 2s)
        EXPECT_EQ(order.accept_pose(running_at(time), time).value().time, time);
}

}  // namespace
}  // namespace cwo::wire
