#include <gmock/gmock.h>

#include "support/gathering.hpp"
#include "wire/event_data.hpp"

namespace cwo {
namespace {

using samples::Gathering;
using samples::internet;

struct ThinLinks : testing::Test {
    Gathering gathering{1};
    sim::Server& server = gathering.simulation.server();

    relay::Metrics metrics() { return server.relay().metrics(); }
    relay::PlayerReport report_of(sim::Machine& machine) {
        const auto reports = server.relay().players(gathering.simulation.now());
        return reports.at(static_cast<std::size_t>(
            std::ranges::find(reports, machine.link().self, &relay::PlayerReport::id) - reports.begin()));
    }
};

TEST_F(ThinLinks, SixteenFitAHomesUploadAndBendWhenItFallsAndRecoverWithIt) {
    gathering.fill(16);
    gathering.pass(2s);
    EXPECT_LT(gathering.pass(3s).upload_kbit, 650);
    EXPECT_EQ(metrics().players_held_back, 0U);

    server.uplink.kilobits_per_second = 350;
    gathering.pass(5s);
    std::vector<std::uint64_t> before;
    for (sim::Machine& machine : gathering.simulation.machines()) before.push_back(machine.route().downlink.carried());
    EXPECT_LT(gathering.pass(4s).worst_lag(), 0.3);
    EXPECT_EQ(metrics().upload_full, 1U);
    std::vector<double> received;
    for (sim::Machine& machine : gathering.simulation.machines()) {
        EXPECT_TRUE(report_of(machine).held_to_kbit);
        received.push_back(static_cast<double>(machine.route().downlink.carried() - before.at(received.size())) / 125 /
                           4);
    }
    EXPECT_THAT(received, testing::Each(testing::DoubleNear(350.0 / 16, 4))) << "each has an even share";

    sim::Machine& newcomer = gathering.join();
    gathering.pass(3s);
    EXPECT_EQ(newcomer.tick().views().size(), 16U);

    server.uplink.kilobits_per_second = 0;
    gathering.pass(5s);
    EXPECT_EQ(metrics().players_held_back, 0U);
    EXPECT_EQ(gathering.drops(), 0U);
}

TEST_F(ThinLinks, OneThinClientIsHeldBackAloneOnEitherRoute) {
    std::vector<sim::Machine*> thin;
    for (const bool by_tcp : {false, true}) {
        sim::MachineOptions options{.conditions = internet};
        options.conditions.datagrams_blocked = by_tcp;
        thin.push_back(&gathering.join(options));
    }
    gathering.fill(12);
    gathering.pass(2s);
    for (sim::Machine* machine : thin) machine->route().downlink.kilobits_per_second = machine == thin[0] ? 20 : 36;
    gathering.pass(6s);
    const auto figures = gathering.pass(4s);
    EXPECT_LT(std::max(figures.lag[0], figures.lag[1]), 0.5);
    EXPECT_LT(std::ranges::max(std::span(figures.lag).subspan(2)), 0.2);
    EXPECT_LE(metrics().players_held_back, 2U);
    EXPECT_EQ(metrics().upload_full, 0U);
    EXPECT_TRUE(report_of(*thin[0]).held_to_kbit);
}

TEST_F(ThinLinks, HouseholdWhoseLinksAreThinIsNotTakenForTheHost) {
    for (int count = 0; count < 5; ++count) gathering.join().route().household = 1;
    gathering.fill(7);
    gathering.pass(2s);
    for (sim::Machine& machine : gathering.simulation.machines())
        if (machine.route().household == 1) machine.route().downlink.kilobits_per_second = 16;
    for (int step = 0; step < 20; ++step) {
        gathering.pass(250ms);
        ASSERT_EQ(metrics().upload_limit_kbit, 0U) << step;
    }
    EXPECT_GT(metrics().players_held_back, 0U);
}

TEST_F(ThinLinks, ReleasedClientsBendToo) {
    gathering.fill(8, {.released = true, .conditions = internet});
    gathering.pass(2s);
    server.uplink.kilobits_per_second = 250;
    gathering.pass(12s);
    EXPECT_LT(gathering.pass(10s).worst_lag(), 0.7) << "the full queue is three seconds long";
    EXPECT_EQ(gathering.drops(), 0U);
}

TEST_F(ThinLinks, JsonReadersWhoTakeMostOfTheUploadDoNotSlowItsRecovery) {
    gathering.fill(2);
    gathering.fill(8, {.plain = true, .conditions = internet});
    gathering.pass(2s);
    server.uplink.kilobits_per_second = 300;
    gathering.pass(6s);
    ASSERT_EQ(metrics().upload_full, 1U);
    server.uplink.kilobits_per_second = 0;
    gathering.pass(5s);
    EXPECT_EQ(metrics().players_held_back, 0U);
}

TEST_F(ThinLinks, UploadSoFullThatItDropsEveryDatagramStaysLimited) {
    gathering.fill(2);
    gathering.fill(8, {.plain = true, .conditions = internet});
    gathering.pass(2s);
    server.uplink.kilobits_per_second = 300;
    gathering.pass(2s);
    for (int second = 2; second < 10; ++second) {
        gathering.pass(1s);
        ASSERT_GT(metrics().upload_limit_kbit, 0U) << second;
    }
}

TEST_F(ThinLinks, PlayerWhoseOwnUploadIsThinSendsLessRatherThanLate) {
    sim::Machine& thin = gathering.join();
    gathering.join();
    gathering.pass(2s);
    thin.route().uplink.kilobits_per_second = 14;
    gathering.pass(10s);
    EXPECT_LT(gathering.pass(10s).lag[1], 0.7);
}

TEST_F(ThinLinks, RandomLossIsNotTakenForAFullLinkAndIsReportedEachWay) {
    gathering.fill(4, {.conditions{.delay = 60ms, .jitter = 10ms, .loss = 0.05}});
    for (int second = 0; second < 30; ++second) {
        gathering.pass(1s);
        ASSERT_EQ(metrics().players_held_back, 0U) << second;
    }
    const relay::PlayerReport report = report_of(gathering.simulation.machines().front());
    EXPECT_NEAR(report.loss, 0.05, 0.04);
    EXPECT_NEAR(report.loss_up.value(), 0.05, 0.04);
    for (const auto& jitter : {report.jitter_down, report.jitter_up})
        EXPECT_NEAR(to_seconds(jitter.value()), 0.007, 0.004);
}

TEST_F(ThinLinks, BriefOutageIsNotTakenForAThinLink) {
    gathering.fill(8);
    gathering.pass(2s);
    bool& cut = gathering.simulation.machines().front().route().conditions.cut;
    cut = true;
    gathering.pass(900ms);
    cut = false;
    for (int step = 0; step < 10; ++step) {
        gathering.pass(250ms);
        ASSERT_EQ(metrics().players_held_back, 0U) << step;
    }
}

TEST_F(ThinLinks, LongerRouteIsNotTakenForAQueueForLong) {
    gathering.fill(4);
    gathering.pass(2s);
    gathering.simulation.machines().front().route().conditions.delay = 150ms;
    gathering.pass(9s);
    EXPECT_EQ(metrics().players_held_back, 0U);
}

TEST(LargeServer, SparesItselfDeltasUntilALinkIsFull) {
    Gathering gathering(1, {.most_for_delta_poses = 4});
    gathering.fill(8);
    gathering.pass(2s);
    const auto copied = gathering.pass(3s);
    EXPECT_GT(copied.upload_kbit, 300);
    EXPECT_LT(copied.worst_lag(), 0.2);

    gathering.simulation.machines().front().route().downlink.kilobits_per_second = 32;
    gathering.pass(8s);
    EXPECT_LT(gathering.pass(5s).lag.front(), 0.4);
}

TEST(MaxUpload, CapsTheWholeWithJsonAndReleasedClientsAndChatStillArrives) {
    Gathering gathering(1, {.max_upload_kbit = 200});
    gathering.join({.plain = true, .conditions = internet});
    gathering.join({.released = true, .conditions = internet});
    gathering.fill(10);
    gathering.pass(4s);
    const auto figures = gathering.pass(5s);
    EXPECT_THAT(figures.upload_kbit, testing::AllOf(testing::Gt(150), testing::Le(200)));
    EXPECT_LT(std::ranges::max(std::span(figures.lag).subspan(2)), 0.35) << testing::PrintToString(figures.lag);
    const relay::Metrics metrics = gathering.simulation.server().relay().metrics();
    EXPECT_TRUE(metrics.holding_back == 1 && metrics.upload_full == 0);

    auto& machines = gathering.simulation.machines();
    for (int count = 0; count < 10; ++count)
        ASSERT_TRUE(machines[2].mailbox().send(Event{"mod.bulk", '"' + std::string(1000, 'x') + '"'}));
    gathering.pass(200ms);
    ASSERT_TRUE(machines[3].mailbox().send(wire::chat_event("Over here")));
    std::vector<std::string> channels;
    gathering.simulation.run(15s, [&](sim::Machine& machine) {
        for (const Event& event : machine.tick().events())
            if (&machine == &machines[4]) channels.push_back(event.channel);
    });
    ASSERT_EQ(channels.size(), 11U);
    EXPECT_LT(std::ranges::find(channels, "chat") - channels.begin(), 4) << "chat goes before bulk";
    EXPECT_EQ(gathering.drops(), 0U);
}

TEST(MaxUpload, WaitThatItCausesOnTheStreamIsNotTakenForTheLinksDelay) {
    Gathering gathering(1, {.max_upload_kbit = 200});
    gathering.fill(8, {.conditions{.delay = 30ms, .datagrams_blocked = true}});
    const relay::Relay& relay = gathering.simulation.server().relay();
    for (sim::Machine& sender : gathering.simulation.machines()) {
        ASSERT_TRUE(sender.mailbox().send(Event{"mod.bulk", '"' + std::string(2000, 'x') + '"'}));
        gathering.pass(500ms);
        for (const relay::PlayerReport& report : relay.players(gathering.simulation.now()))
            ASSERT_LT(to_seconds(report.jitter_down.value_or(Duration{})), 0.002);
    }
    EXPECT_EQ(relay.metrics().holding_back, 1U);
}

TEST_F(ThinLinks, HouseholdAtTheLimitOfItsAddressGetsBackInAfterLosingItsLine) {
    for (int count = 0; count < 16; ++count)
        gathering.join({.released = count % 2 == 0, .frame_time = 100ms}).route().household = 1;
    gathering.pass(1s);
    for (const bool cut : {true, false}) {
        for (sim::Machine& machine : gathering.simulation.machines()) machine.route().conditions.cut = cut;
        gathering.pass(cut ? 16s : 5s);
    }
    for (sim::Machine& machine : gathering.simulation.machines())
        EXPECT_EQ(machine.link().phase, client::Phase::online);
}

TEST_F(ThinLinks, ThinClientGetsIntoAFullOpenServerAndAPathThatDropsLargeDatagramsLosesNoPose) {
    gathering.fill(60, {.frame_time = 33ms});
    sim::Machine& thin = gathering.join({.conditions{.delay = 30ms, .stream_buffer = 256 * 1024}});
    thin.route().downlink.kilobits_per_second = 128;
    sim::Machine& tunnelled = gathering.join({.released = true, .conditions{.largest_datagram = 576}});
    gathering.pass(1500ms);
    EXPECT_EQ(thin.link().phase, client::Phase::online);
    EXPECT_TRUE(tunnelled.link().datagrams && tunnelled.link().loss == 0);
}

}  // namespace
}  // namespace cwo
