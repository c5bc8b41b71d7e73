#include <gmock/gmock.h>

#include "relay/rig.hpp"

namespace cwo::relay {
namespace {

using samples::transform_line;
using Contract = RelayTest;

TEST_F(Contract, WelcomeComesUnaskedWithIdsThatCountFromOneAndAreNotReused) {
    Socket& first = join();
    const auto welcome = first.take<wire::Welcome>().at(0);
    EXPECT_EQ(welcome.player, PlayerId{1});
    EXPECT_EQ(welcome.server_time, now);
    leave(first);
    EXPECT_EQ(join().take<wire::Welcome>().at(0).player, PlayerId{2});
}

TEST_F(Contract, TransformIsStampedAndGoesToEveryoneButItsSender) {
    Socket& a = join();
    Socket& b = join();
    Socket& c = join();
    const Instant sent_at = now;
    say(b, transform_line(R"("playerId":99,"serverTime":1)"));
    for (Socket* other : {&a, &c}) {
        const auto got = other->take<Transform>();
        ASSERT_EQ(got.size(), 1U);
        EXPECT_EQ(got[0].player, PlayerId{2});
        EXPECT_EQ(got[0].server_time, sent_at);
    }
    EXPECT_TRUE(b.take<Transform>().empty());
}

TEST_F(Contract, InterleavedSendersKeepTheirOrderAndHearNoEcho) {
    std::vector<Socket*> all;
    while (all.size() < 30) all.push_back(&join());
    for (int step = 0; step < 20; ++step)
        for (const Socket* socket : all) send_bytes(*socket, transform_line("", step) + '\n');
    pass(10ms);
    std::map<PlayerId, int> next;
    for (const Transform& got : all[4]->take<Transform>()) EXPECT_EQ(got.pose.position.x, next[got.player]++);
    EXPECT_EQ(next.size(), 29U);
    EXPECT_FALSE(next.contains(PlayerId{5}));
    EXPECT_EQ(next[PlayerId{30}], 20);
}

TEST_F(Contract, LateJoinerGetsTheLastPoseWithEverythingEverSentAndItsOriginalStamps) {
    Socket& a = join();
    say(a,
        transform_line(
            R"("characterName":"Nora","equippedItems":[{"slot":"hairTop","formId":"1"}],"appearance":{"height":1.5})"));
    say(a, transform_line(R"("equippedItems":[{"slot":"hairTop","formId":"2"}],"powerArmor":{"inFrame":true})"));
    const Instant sent_at = now;
    say(a, transform_line(R"("clientTime":5,"actionEvents":[{"sequence":1,"type":3,"eventName":"fireSingle"}])", 9));
    pass(1min);
    const auto got = join().take<Transform>();
    ASSERT_EQ(got.size(), 1U);
    EXPECT_EQ(got[0].pose.position.x, 9);
    EXPECT_EQ(got[0].profile, (Profile{share<std::string>("Nora"), samples::hat(2), share(Appearance{.height = 1.5F}),
                                       share(PowerArmor{true})}));
    EXPECT_EQ(got[0].server_time, sent_at);
    EXPECT_EQ(got[0].client_time, from_unix_seconds(5));
    EXPECT_FALSE(got[0].actions);
}

TEST_F(Contract, JoiningInTheMiddleOfABatchRepeatsNothing) {
    Socket& a = join();
    send_bytes(a, transform_line("", 1) + '\n');
    send_bytes(a, transform_line("", 2) + '\n');
    Socket& late = join();
    say(a, transform_line("", 3));
    const auto got = late.take<Transform>();
    ASSERT_EQ(got.size(), 2U);
    EXPECT_EQ(got[0].pose.position.x, 2);
    EXPECT_EQ(got[1].pose.position.x, 3);
}

TEST_F(Contract, AnyAdmittedClientsLeavingGivesOneDisconnectAfterItsLastTransform) {
    Socket& a = join();
    Socket& silent = join();
    Socket& talker = join();
    a.take_all();
    leave(silent);
    send_bytes(talker, transform_line() + '\n' + transform_line() + '\n');
    leave(talker);
    const auto packets = a.take_all();
    ASSERT_EQ(packets.size(), 4U);
    EXPECT_EQ(std::get<wire::Disconnect>(packets[0]).player, PlayerId{2});
    EXPECT_EQ(std::get<wire::Disconnect>(packets[3]).player, PlayerId{3});
    EXPECT_TRUE(join().take<Transform>().empty());
}

TEST_F(Contract, SilentClientStaysForEverAndTheRelaySleeps) {
    Socket& a = join();
    say(a, transform_line());
    pass(24h);
    EXPECT_FALSE(a.closed);
    EXPECT_EQ(due, never);
}

TEST_F(Contract, BadLineIsNotRelayedAndItsSenderStaysAndHearsAtMostTenErrorsASecond) {
    Socket& a = join();
    Socket& b = join();
    for (int line = 0; line < 99; ++line) say(a, transform_line(R"("y":null)"));
    const auto errors = a.take<wire::Error>();
    EXPECT_THAT(errors.size(), testing::AllOf(testing::Ge(5U), testing::Le(10U)));
    EXPECT_EQ(errors.at(0).message, "y is missing");
    EXPECT_TRUE(b.take<Transform>().empty());
    say(a, transform_line());
    EXPECT_EQ(b.take<Transform>().size(), 1U);
}

TEST_F(Contract, HttpRequestIsClosedBeforeItsBodyCounts) {
    Socket& a = join();
    Socket& browser = join();
    say(browser, "POST / HTTP/1.1\r\nHost: x\r\n\r\n" + transform_line());
    EXPECT_TRUE(browser.closed);
    EXPECT_TRUE(a.take<Transform>().empty());
}

TEST_F(Contract, OverlongLineIsRefused) {
    Socket& a = join();
    send_bytes(a, std::string(wire::max_line_bytes + 1, ' '));
    EXPECT_EQ(a.refusal(), "line_too_long");
}

TEST_F(Contract, SustainedRateAndABurstPassButAFloodIsRefused) {
    Socket& a = join();
    const auto send_at = [&](int per_second, int count) {
        for (; count > 0 && !a.closed; --count) {
            send_bytes(a, transform_line() + '\n');
            pass(Duration{1s} / per_second);
        }
    };
    send_at(120, 1200);
    send_at(1'000'000, 300);
    send_at(120, 120);
    EXPECT_FALSE(a.closed);
    send_at(2000, 2000);
    EXPECT_EQ(a.refusal(), "rate_limit");
}

TEST_F(Contract, FewPlayersAreServedAtOnceAndACrowdInBatches) {
    std::vector<Socket*> all{&join(), &join()};
    pass(1s);
    send_bytes(*all[0], transform_line() + '\n');
    EXPECT_EQ(all[1]->take<Transform>().size(), 1U);

    while (all.size() < 100) all.push_back(&join());
    all[1]->writes = 0;
    for (std::size_t turn = 0; turn < 1000; ++turn, pass(1ms)) send_bytes(*all[turn % 100], transform_line() + '\n');
    pass(10ms);
    EXPECT_EQ(all[1]->take<Transform>().size(), 990U);
    EXPECT_LE(all[1]->writes, 102U);
}

TEST_F(Contract, RecordingHearsEverythingThatAListenerWould) {
    Socket recording{};
    settings.record = [&](std::string_view lines) { recording.received += lines; };
    Socket& a = join();
    say(a, transform_line());
    relay().shut_down(now);
    EXPECT_EQ(a.refusal(), "shutdown");
    const auto packets = recording.take_all();
    ASSERT_EQ(packets.size(), 2U);
    EXPECT_EQ(std::get<Transform>(packets[0]).player, std::get<wire::Disconnect>(packets[1]).player);
}

}  // namespace
}  // namespace cwo::relay
