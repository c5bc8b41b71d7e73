#include "relay/rig.hpp"

namespace cwo::relay {
namespace {

using samples::transform_line;

struct SlowReader : RelayTest {
    Socket& slow = join();
    Socket& talker = join();
    Socket& quick = join();
    int sent = 0;

    // About 2 kB a line, a hundred times a second.
    void talk(int lines) {
        std::string bulk = R"("appearance":{"morphRegions":[0)";
        for (int region = 1; region < 128; ++region) bulk += ",-0.00012345679";
        for (; lines > 0; --lines) {
            say(talker, transform_line(bulk + "]}", ++sent));
            ASSERT_LT(relay().metrics().backlog_bytes, 768U * 1024);
        }
    }
};

TEST_F(SlowReader, WhoIsALittleBehindLosesNothingEvenWhenWritesAreCutShort) {
    slow.room = 100;
    talk(50);
    while (relay().metrics().backlog_bytes > 0) give_room(slow, 7777);
    int next = 0;
    for (const Transform& got : slow.take<Transform>()) EXPECT_EQ(got.pose.position.x, ++next);
    EXPECT_EQ(next, 50);
}

TEST_F(SlowReader, WhoIsFarBehindSkipsToThePresentAndLosesNoDepartureOrChangeOfGear) {
    Socket& leaver = join();
    Socket& dresser = join();
    say(leaver, transform_line());
    slow.room = 0;
    talk(400);
    leave(leaver);
    say(dresser, transform_line(R"("equippedItems":[{"slot":"hairTop","formId":"7"}])"));
    say(dresser, transform_line("", 5));
    talk(200);
    EXPECT_EQ(quick.take<Transform>().size(), 603U);

    give_room(slow, SIZE_MAX);
    talk(1);
    const auto packets = slow.take_all();
    std::map<PlayerId, Transform> last;
    for (const Transform& got : Socket::only<Transform>(packets)) {
        EXPECT_GT(got.pose.position.x, last[got.player].pose.position.x);
        last[got.player] = got;
    }
    EXPECT_LT(packets.size(), 400U);
    EXPECT_EQ(Socket::only<wire::Disconnect>(packets).at(0).player, PlayerId{4});
    EXPECT_EQ(last[PlayerId{2}].pose.position.x, sent);
    EXPECT_EQ(last[PlayerId{5}].pose.position.x, 5);
    EXPECT_EQ(*last[PlayerId{5}].profile.equipment, *samples::hat(7));
}

TEST_F(SlowReader, WhoFallsBehindAgainGetsTheNewPresentAndNotTheLastOne) {
    for (const std::uint64_t times : {1U, 2U}) {
        slow.room = 0;
        talk(400);
        ASSERT_EQ(relay().metrics().readers_skipped, times);
        give_room(slow, SIZE_MAX);
        EXPECT_EQ(slow.take<Transform>().back().pose.position.x, sent);
    }
}

TEST_F(SlowReader, WhomEventsAlonePutFarBehindStillGetsThePresent) {
    slow.room = 0;
    while (relay().metrics().backlog_bytes < 560U * 1024) talk(1);
    for (int count = 0; count < 6; ++count)
        say(talker, R"({"type":"event","channel":"a.b","data":")" + std::string(8000, 'x') + R"("})");
    ASSERT_EQ(relay().metrics().readers_skipped, 1U);
    talk(1);
    give_room(slow, SIZE_MAX);
    EXPECT_EQ(slow.take<Transform>().back().pose.position.x, sent);
}

TEST_F(SlowReader, HearsOfADepartureBeforeThePlayerWhoComesNext) {
    slow.room = 0;
    for (const int lines_behind : {0, 5, 400}) {
        Socket& before = join();
        Socket& after = join();
        // More than one slice of events, so that the departure has to wait for its turn.
        for (int count = 0; count < 6; ++count)
            say(before, R"({"type":"event","channel":"a.b","data":")" + std::string(8000, 'x') + R"("})");
        talk(lines_behind);
        relay().on_closed(before.id, now);
        say(after, transform_line(R"("characterName":"Back")"));
        give_room(slow, SIZE_MAX);
        EXPECT_LT(slow.received.find("disconnect"), slow.received.find("Back")) << lines_behind;
        EXPECT_NE(slow.received.find("Back"), std::string::npos);
        leave(after);
        slow.received.clear();
        slow.room = 0;
    }
}

TEST_F(SlowReader, WhoUpgradesIsNotMadeToWaitForLinesThatItWouldPassOver) {
    slow.room = 0;
    talk(100);
    give_room(slow, 32'700);  // Into a line that lies across two chunks of the backlog.
    const std::size_t whole_lines = slow.take_all().size();
    say(slow, R"({"type":"upgrade","version":1})");
    give_room(slow, SIZE_MAX);
    const auto rest = slow.take_all();
    ASSERT_EQ(rest.size(), 2U);
    EXPECT_EQ(std::get<Transform>(rest[0]).pose.position.x, static_cast<double>(whole_lines));
    EXPECT_TRUE(std::holds_alternative<wire::Upgraded>(rest[1]));
    EXPECT_EQ(relay().metrics().backlog_bytes, 0U);
}

TEST_F(SlowReader, RoomThatItsSocketNeverAnnouncedDoesNotBuyASecondThirtySeconds) {
    slow.room = 0;
    talk(5);
    slow.room = 100;
    pass(32s);
    EXPECT_TRUE(slow.closed);
}

TEST_F(SlowReader, IsDroppedAfterThirtySecondsWithoutProgressAndNotBefore) {
    slow.room = 0;
    talk(5);
    pass(25s);
    give_room(slow, 1);
    pass(29s);
    EXPECT_FALSE(slow.closed);
    pass(2s);
    EXPECT_TRUE(slow.closed);
    EXPECT_EQ(quick.take<wire::Disconnect>().size(), 1U);
}

}  // namespace
}  // namespace cwo::relay
