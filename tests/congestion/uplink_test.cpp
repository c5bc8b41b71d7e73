#include "relay/congestion/uplink.hpp"

#include <gtest/gtest.h>

#include <array>

#include "model/log.hpp"
#include "relay/congestion/flow.hpp"
#include "sim/network/simulation.hpp"
#include "sim/standing_player.hpp"

namespace cwo::relay {
namespace {

TEST(Uplink, LimitThatHasJustEndedIsNotLoggedAsAFullLink) {
    const Settings settings;
    const Instant now{1h};
    sim::Server transport(settings, now);
    Metrics metrics;
    Session session{ConnectionId{1}, {}, Player(PlayerId{1}), Outbox(transport, ConnectionId{1}, metrics), now};
    session.outbox.budget().note_held_back();

    static std::string logged;
    log::set_sink([](log::Level, std::string_view line) { logged += line; }, log::Level::info);
    Uplink(settings).update(std::array{&session}, now);
    log::set_sink(nullptr, log::Level::info);
    EXPECT_EQ(logged, "");
}

TEST(PathMeter, AwaitsNoReceiptsOnceNothingMoreIsSent) {
    const Instant now{1h};
    PathMeter meter;
    meter.take_receipt({}, now);
    for (std::uint64_t message = 1; message <= 20; ++message) meter.note_message(message * 100, now);
    EXPECT_TRUE(meter.awaits_receipts(now + 500ms));
    EXPECT_FALSE(meter.awaits_receipts(now + 2s));
}

TEST(Uplink, PlayerWithNobodyInSightRecoversAsSoonAsAnyOther) {
    sim::StandingPlayer indoors(sim::root_cellar());
    sim::StandingPlayer outdoors(sim::sanctuary());
    sim::Simulation simulation(1);
    sim::Machine& hermit = simulation.add(indoors, {.conditions{.delay = 30ms}});
    sim::Machine& sender = simulation.add(outdoors);
    const auto held_back_after = [&](Duration span) {
        for (; span > Duration{}; span -= 100ms) {
            EXPECT_TRUE(sender.mailbox().send(Event{"mod.bulk", '"' + std::string(1500, 'x') + '"'}));
            simulation.run(100ms);
        }
        return simulation.server().relay().metrics().players_held_back;
    };
    simulation.run(2s);
    hermit.route().conditions.delay = 150ms;
    ASSERT_EQ(held_back_after(2500ms), 1U);
    hermit.route().conditions.delay = 30ms;
    EXPECT_EQ(held_back_after(5s + Flow::held_back_memory), 0U);
}

}  // namespace
}  // namespace cwo::relay
