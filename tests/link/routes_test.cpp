#include <gmock/gmock.h>

#include "link/pair.hpp"

namespace cwo {
namespace {

struct Routes : LinkTest {
    Guest& a = join_at(samples::sanctuary);
    Guest& b = join_at(samples::sanctuary);

    void SetUp() override {
        a.velocity = b.velocity = {0, 80, 0};
        pass(1s);
    }

    static double gap(Guest& viewer, Guest& subject) {
        return length(viewer.sees(subject).pose.position - subject.player->position);
    }
};

TEST_F(Routes, PosesMoveToTheStreamWhenEitherDirectionOfUdpFailsAndBackWhenItReturns) {
    for (bool* direction : {&a.datagrams_up, &a.datagrams_down}) {
        *direction = false;
        pass(2200ms);
        EXPECT_FALSE(a.status().datagrams);
        pass(500ms);
        EXPECT_LT(std::max(gap(a, b), gap(b, a)), 5);
        *direction = true;
        pass(1500ms);
        const std::size_t streamed = a.stream_up.size() + a.stream_down.size();
        pass(1s);
        EXPECT_TRUE(a.status().datagrams);
        EXPECT_LT(a.stream_up.size() + a.stream_down.size() - streamed, 100U) << "a ping and its answer at most";
        EXPECT_LT(std::max(gap(a, b), gap(b, a)), 5);
    }
}

TEST_F(Routes, PosesStampedWithOneInstantAllCountAsNews) {
    Guest& script = join();
    pass(1s);
    Transform transform{.place = a.player->place, .pose{.position = a.player->position}, .client_time = now};
    for (int step = 0; step < 3; ++step) {
        transform.pose.position.z += 10;
        script.mailbox.send(transform);
        pass(100ms);
        EXPECT_NEAR(a.sees(script).pose.position.z, transform.pose.position.z, 0.1) << step;
    }
}

TEST_F(LinkTest, ClientLearnsThatTheServerForbidsVisits) {
    settings.visits = false;
    Guest& guest = join();
    pass(100ms);
    EXPECT_FALSE(guest.status().visits);
}

TEST_F(Routes, OnlyAPlayerWhoseUdpNeverWorksIsToldSoAndOnlyOnce) {
    Guest& blocked = join();
    blocked.datagrams_up = false;
    Guest& lucky = join();
    pass(client::Client::datagram_patience - 1s);
    EXPECT_TRUE(blocked.told<client::DatagramsBlocked>().empty());
    lucky.datagrams_up = false;
    pass(30s);
    EXPECT_EQ(blocked.told<client::DatagramsBlocked>().size(), 1U);
    EXPECT_TRUE(lucky.told<client::DatagramsBlocked>().empty());
}

TEST_F(Routes, NatThatChangesThePortCostsNoSession) {
    a.address.port = 5000;
    pass(200ms);
    EXPECT_EQ(a.status().self, PlayerId{1});
    EXPECT_LT(std::max(gap(a, b), gap(b, a)), 5);
}

TEST_F(Routes, EchoThatWasOvertakenStillProvesTheNewPort) {
    a.address.port = 5000;
    a.datagrams_up = false;
    pass(50ms);
    relay().on_datagram(a.address, std::exchange(a.datagrams_sent, {}).back(), now);
    pass(50ms);
    auto answers = a.datagrams_sent;
    ASSERT_GT(answers.size(), 1U);
    std::ranges::reverse(answers);
    for (const std::string& datagram : answers) relay().on_datagram(a.address, datagram, now);
    pass(500ms);
    EXPECT_LT(gap(a, b), 5);
}

TEST_F(Routes, StolenDatagramFromAnotherAddressEarnsOneChallengeAndNoPoses) {
    a.datagrams_up = false;
    pass(50ms);
    relay().on_datagram({.port = 666}, a.datagrams_sent.back(), now);
    a.datagrams_up = true;
    pass(1s);
    EXPECT_EQ(answered.size(), 1U);
    EXPECT_LT(gap(a, b), 5);
}

TEST_F(Routes, ReplayedReorderedForgedAndCutDatagramsChangeNothing) {
    a.datagrams_up = false;
    pass(200ms);
    a.datagrams_up = true;
    a.velocity = {};
    pass(1s);
    const Pose before = b.sees(a).pose;
    const auto rejected = relay().metrics().datagrams_rejected;
    const auto old = a.datagrams_sent;
    for (std::string datagram : old) {
        relay().on_datagram({.port = 666}, datagram, now);
        relay().on_datagram(a.address, datagram.substr(0, datagram.size() - 1), now);
        datagram[11] = '\x7F';
        relay().on_datagram(a.address, datagram, now);
    }
    pass(100ms);
    EXPECT_EQ(relay().metrics().datagrams_rejected - rejected, 3 * old.size());
    EXPECT_EQ(b.sees(a).pose, before);
    EXPECT_TRUE(answered.empty() && a.status().datagrams);
}

TEST_F(Routes, LastPoseArrivesEvenWhenEveryDatagramOfTheStopIsLostOnTheWayDown) {
    b.datagrams_down = false;
    pass(200ms);
    a.velocity = {};
    pass(700ms);
    EXPECT_FALSE(b.sees(a).pose.stance.moving);
    EXPECT_LT(gap(b, a), 1.0 / 16);
}

TEST_F(Routes, TeleportBeginsANewLegAndABorderCrossedOnFootDoesNot) {
    const auto leg = b.sees(a).path.newest().leg;
    a.player->place = samples::sanctuary_north;
    pass(100ms);
    EXPECT_EQ(b.sees(a).place, samples::sanctuary_north);
    EXPECT_EQ(b.sees(a).path.newest().leg, leg);
    a.player->position.x += 6000;
    pass(100ms);
    EXPECT_EQ(b.sees(a).path.newest().leg, leg + 1);
}

TEST_F(Routes, LossIsMeasured) {
    for (int step = 0; step < 50; ++step) {
        a.datagrams_down = step % 5 != 0;
        pass(200ms);
    }
    EXPECT_NEAR(a.status().loss, 0.2, 0.05);
    EXPECT_NEAR(relay().players(now).at(0).loss, 0.2, 0.05);
}

TEST_F(Routes, ReaderWhoFallsBehindGetsOnlyTheLastOfManyChanges) {
    b.reading = false;
    for (std::uint32_t hat = 2; hat <= 100; ++hat) {
        a.player->profile.equipment = samples::hat(hat);
        pass(50ms);
    }
    EXPECT_LT(relay().metrics().backlog_bytes, 300U);
    b.reading = true;
    relay().on_writable(b.connection.value(), now);
    pass(100ms);
    EXPECT_EQ(*b.sees(a).profile.equipment, *samples::hat(100));
}

TEST_F(Routes, JsonClientSeesAnUpgradedOneAtTenHertzInRisingOrderWithChangesAtOnce) {
    Guest& plain = join_at(samples::sanctuary, {}, {.plain = true});
    pass(100ms);
    const auto first = plain.sees(a).path.end_number();
    pass(5s);
    EXPECT_NEAR(static_cast<double>(plain.sees(a).path.end_number() - first), 50, 1);
    a.player->stance.sneaking = true;
    a.player->profile.equipment = samples::hat(2);
    pass(16ms);
    const RemotePlayer& seen = plain.sees(a);
    EXPECT_TRUE(seen.pose.stance.sneaking);
    EXPECT_EQ(*seen.profile.equipment, *samples::hat(2));
    EXPECT_NEAR(seen.pose.speed, 80, 2);
    for (auto number = seen.path.begin_number() + 1; number < seen.path.end_number(); ++number)
        EXPECT_GT(seen.path[number].sent, seen.path[number - 1].sent);
}

TEST_F(Routes, StallOfAJsonSenderIsNotTakenForAStepOfItsClock) {
    Guest& plain = join({.plain = true});
    pass(100ms);
    const Instant first = wire::on_pose_step(now);
    plain.mailbox.send({.place = samples::sanctuary, .client_time = first});
    pass(2500ms);
    for (int step = 1; step <= 25; ++step)
        plain.mailbox.send({.place = samples::sanctuary, .client_time = first + step * 100ms});
    pass(100ms);
    EXPECT_EQ(a.sees(plain).client_time, first + 2500ms);
}

TEST_F(Routes, UpgradedClientFollowsAJsonOneWhoseClockStandsOrStepsBack) {
    Guest& plain = join({.plain = true});
    pass(100ms);
    double x = 0;
    for (const Instant stamp : {now, now + 100ms, now - 1h, now - 1h, now - 1h + 100ms, now + 1h}) {
        plain.mailbox.send({.place = samples::sanctuary, .pose{.position{x += 10, 0, 0}}, .client_time = stamp});
        pass(100ms);
        EXPECT_EQ(a.sees(plain).pose.position.x, x);
    }
}

}  // namespace
}  // namespace cwo
