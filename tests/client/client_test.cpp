#include "client/client.hpp"

#include <gmock/gmock.h>

#include "support/samples.hpp"
#include "wire/json.hpp"

namespace cwo::client {
namespace {

using samples::transform_line;
using Cause = Failure::Cause;

// A client in virtual time, with a JSON server played by hand.
struct JsonClient : testing::Test, Link {
    Options options{.identity = wire::KeyPair::generate()};
    Mailbox mailbox;
    std::optional<Client> client;
    Instant now = samples::start;
    std::vector<Instant> dials;
    std::vector<Transform> sent;
    std::vector<Event> sent_events;
    std::size_t backlog = 0;

    void dial(const wire::ServerAddress& /*server*/) override { dials.push_back(now); }
    void send(std::string_view line) override {
        const auto packet =
            std::get<wire::Packet>(wire::decode_line(line.substr(0, line.size() - 1), wire::Origin::client));
        if (const auto* transform = std::get_if<Transform>(&packet)) sent.push_back(*transform);
        if (const auto* event = std::get_if<Event>(&packet)) sent_events.push_back(*event);
    }
    std::size_t unsent() const override { return backlog; }
    void send_datagram(std::string_view /*datagram*/) override { FAIL(); }
    void hang_up() override {}

    Instant poll() {
        if (!client) client.emplace(options, *this, mailbox);
        return client->poll(now);
    }

    void hear(const std::string& line) {
        client->on_bytes(line + '\n', now);
        poll();
    }

    void connect(const std::string& more = "") {
        const std::size_t before = dials.size();
        for (Instant next = poll(); dials.size() == before; next = poll()) now = next;
        client->on_connected(true, now);
        hear(R"({"type":"welcome","playerId":5,"serverTime":100)" + more + "}");
    }

    void close() {
        client->on_closed("reset", now);
        poll();
    }

    void report(double x, Profile profile = {}, MovementType movement = MovementType::normal) {
        mailbox.send(
            {.place = samples::cellar, .pose{.position{x, 0, 0}}, .movement = movement, .profile = std::move(profile)});
        poll();
    }

    const std::vector<RemotePlayer>& players() { return mailbox.latest().players; }

    template <typename Fact>
    std::vector<Fact> notices() {
        std::vector<Fact> facts;
        while (const auto notice = mailbox.next_notice())
            if (const auto* fact = std::get_if<Fact>(&*notice)) facts.push_back(*fact);
        return facts;
    }

    // Of the one notice of that kind.
    template <typename Fact>
    Failure failure() {
        const auto facts = notices<Fact>();
        EXPECT_EQ(facts.size(), 1U);
        return facts.at(0).failure;
    }
};

TEST_F(JsonClient, StoresItsOwnIdAndIgnoresItsOwnTransforms) {
    connect();
    hear(transform_line(R"("playerId":5)"));
    EXPECT_EQ(mailbox.latest().link.self, PlayerId{5});
    EXPECT_TRUE(players().empty());
}

TEST_F(JsonClient, KeepsEveryFieldOfARemotePlayerByIdAndForgetsItOnDisconnect) {
    connect();
    hear(transform_line(R"("playerId":9)"));
    hear(transform_line(
        R"("playerId":2,"worldspaceId":"3C","movementType":"teleport","clientTime":7,"serverTime":108,)"
        R"("isMoving":true,"isSprinting":true,"isSneaking":true,"isJumping":true,"isCrouching":true,"weaponDrawn":true,)"
        R"("movementSpeed":370,"animationGraphSpeed":350,"equippedItems":[{"slot":"hairTop","formId":"1"}],"appearance":{})"));
    const RemotePlayer player = players().at(0);
    EXPECT_EQ(player.id, PlayerId{2});
    EXPECT_EQ(player.pose, (Pose{{1, 2, 3}, 0.5, std::nullopt, {true, true, true, true, true, true}, 370, 350}));
    EXPECT_EQ(player.place, (Place{samples::cellar.cell, {FormId{0x3C}}}));
    EXPECT_EQ(player.movement, MovementType::teleport);
    EXPECT_EQ(player.client_time, from_unix_seconds(7));
    EXPECT_EQ(player.server_time, from_unix_seconds(108));
    EXPECT_EQ(player.received, now);
    EXPECT_EQ(player.profile, (Profile{nullptr, samples::hat(1), share(Appearance{})}));

    hear(transform_line(R"("playerId":2)"));
    EXPECT_EQ(players().at(0).pose.stance, Stance{}) << "absent flags are their defaults";
    EXPECT_EQ(players().at(0).profile, player.profile) << "absent gear and looks are kept";
    hear(R"({"type":"disconnect","playerId":2})");
    hear(R"({"type":"disconnect","playerId":77})");
    ASSERT_EQ(players().size(), 1U);
    EXPECT_EQ(players()[0].id, PlayerId{9});
}

TEST_F(JsonClient, TimesMotionByClientTimeElseServerTimeElseArrivalAndNotByASnapshot) {
    connect();
    const auto sample = [&](const std::string& stamps) {
        hear(transform_line(R"("playerId":1)" + stamps));
        return players().at(0).path.newest();
    };
    EXPECT_FALSE(sample(R"(,"clientTime":7,"serverTime":40)").timely);
    EXPECT_EQ(sample(R"(,"clientTime":8,"serverTime":101)").sent, from_unix_seconds(8));
    EXPECT_EQ(sample(R"(,"serverTime":102)").sent, from_unix_seconds(102));
    EXPECT_EQ(sample("").sent, now);
    EXPECT_TRUE(sample("").timely);
}

TEST_F(JsonClient, SnapshotInTheGamesHandsDoesNotChangeUntilItAsksAgain) {
    connect();
    hear(transform_line(R"("playerId":1)", 1));
    const Snapshot& held = mailbox.latest();
    for (int x = 2; x < 10; ++x) hear(transform_line(R"("playerId":1)", x));
    EXPECT_EQ(held.players.at(0).pose.position.x, 1);
    EXPECT_EQ(players().at(0).pose.position.x, 9);
}

TEST_F(JsonClient, OperatorsTimeAndWeatherBothCountWhenTheyComeWithinOneFrame) {
    connect();
    hear(R"({"type":"serverWorldState","timeHHmm":"0330"})");
    hear(R"({"type":"serverWorldState","weatherFormId":"1C3473"})");
    EXPECT_EQ(mailbox.latest().sky.imposed, (SkyOverride{210, {FormId{0x1C3473}}}));
    hear(R"({"type":"serverWorldState"})");
    EXPECT_FALSE(mailbox.latest().sky.imposed.weather);
    EXPECT_EQ(mailbox.latest().sky.override_revision, 1U) << "the time is applied once";
}

TEST_F(JsonClient, PassesOverLinesThatItCannotUse) {
    connect();
    for (const char* junk : {"", "{", "[]", R"({"type":"future"})", R"({"type":"transform","playerId":1})"}) hear(junk);
    hear(transform_line());
    EXPECT_TRUE(players().empty());
    EXPECT_EQ(mailbox.latest().link.phase, Phase::online);
}

TEST_F(JsonClient, BacksOffFromHalfASecondAndSaysSoOnce) {
    for (poll(); dials.size() < 7; poll()) {
        client->on_closed("refused", now);
        now = poll();
    }
    std::vector<Duration> waits;
    for (std::size_t dial = 1; dial < dials.size(); ++dial) waits.push_back(dials[dial] - dials[dial - 1]);
    EXPECT_THAT(waits, testing::ElementsAre(500ms, 1s, 2s, 4s, 5s, 5s));
    EXPECT_EQ(notices<Lost>().size(), 1U);
}

TEST_F(JsonClient, ServerRestartLeavesNoGhostsAndTheNewServerGetsTheWholeStateWithNoBacklog) {
    connect(R"(,"mergesState":true)");
    const Profile dressed{.equipment = samples::hat(1)};
    report(1, dressed);
    hear(transform_line(R"("playerId":1,"characterName":"Old")"));
    const std::uint64_t old_arrival = players().at(0).arrival;
    close();
    EXPECT_TRUE(players().empty());
    for (int x = 2; x <= 500; ++x) report(x, dressed);
    sent.clear();
    connect(R"(,"mergesState":true)");
    ASSERT_EQ(sent.size(), 1U);
    EXPECT_EQ(sent[0].pose.position.x, 500);
    EXPECT_EQ(sent[0].profile, dressed);
    hear(transform_line(R"("playerId":1)"));
    EXPECT_FALSE(players().at(0).profile.name);
    EXPECT_NE(players().at(0).arrival, old_arrival);
}

TEST_F(JsonClient, GearRidesOnEveryLineOnlyForAServerThatDoesNotMerge) {
    const Profile dressed{.equipment = samples::hat(1)};
    for (const bool merges : {false, true}) {
        connect(merges ? R"(,"mergesState":true)" : "");
        report(1, dressed);
        report(2, dressed);
        EXPECT_EQ(sent.back().profile.empty(), merges);
        close();
    }
}

TEST_F(JsonClient, BlockedLinkKeepsOnlyTheNewestTransformButRemembersATeleport) {
    connect();
    backlog = Client::max_unsent_bytes + 1;
    report(1, {}, MovementType::teleport);
    report(2);
    backlog = 0;
    now = poll();
    ASSERT_EQ(sent.size(), 1U);
    EXPECT_EQ(sent[0].pose.position.x, 2);
    EXPECT_EQ(sent[0].movement, MovementType::teleport);
}

TEST_F(JsonClient, ServerThatHasStoppedReadingIsGivenUpBeforeTheQueueGrowsFurther) {
    connect();
    backlog = Client::stalled_unsent_bytes + 1;
    EXPECT_EQ(poll(), now + 500ms);
    EXPECT_EQ(failure<Lost>().cause, Cause::stopped_reading);
}

TEST_F(JsonClient, ErrorThenCloseIsARefusalThatIsNotRetriedAndStaysText) {
    connect();
    hear(R"({"type":"error","code":"full","message":"No room\n\u001b[2J"})");
    close();
    EXPECT_EQ(failure<Refused>().detail, "No room??[2J");
    EXPECT_EQ(poll(), never);
}

TEST_F(JsonClient, ComplaintAboutALineDoesNotTurnALostConnectionIntoARefusal) {
    connect();
    hear(R"({"type":"error","code":"bad_field","message":"y is missing"})");
    close();
    EXPECT_EQ(poll(), now + 500ms);
}

TEST_F(JsonClient, RateLimitIsARefusalUnlessItFollowsSteadyPlay) {
    const std::string limit = R"({"type":"error","code":"rate_limit","message":"Too many.","fatal":true})";
    connect();
    now += 1min;
    hear(limit);
    connect();
    hear(limit);
    EXPECT_EQ(poll(), never);
}

TEST_F(JsonClient, PlaceThatItsOwnLostConnectionMayHoldIsAskedForForAMinute) {
    for (const std::string code : {"too_many_connections", "server_full"}) {
        client.reset();
        connect();
        close();
        const Instant lost = now;
        for (Instant next = poll(); next != never; next = poll()) {
            ASSERT_LT(now = next, lost + 2min);
            poll();
            client->on_connected(true, now);
            hear(R"({"type":"error","fatal":true,"code":")" + code + R"("})");
        }
        EXPECT_GE(now, lost + 1min) << code;
    }
}

TEST_F(JsonClient, FullMailboxLosesOldPosesButNotADoor) {
    connect();
    mailbox.send({.place = samples::cellar, .movement = MovementType::cell_change});
    for (int count = 0; count < 200; ++count) mailbox.send({.place = samples::cellar});
    poll();
    ASSERT_EQ(sent.size(), Mailbox::max_outgoing);
    EXPECT_EQ(sent[0].movement, MovementType::cell_change);
}

TEST_F(JsonClient, ShutdownIsRetried) {
    connect();
    hear(R"({"type":"error","code":"shutdown","message":"Bye.","fatal":true})");
    EXPECT_EQ(poll(), now + 500ms);
}

TEST_F(JsonClient, ServerThatNeverWelcomesIsGivenUpOn) {
    poll();
    client->on_connected(true, now);
    now = poll();
    poll();
    EXPECT_EQ(failure<Lost>().cause, Cause::no_answer);
}

TEST_F(JsonClient, NeverFallsBackWithAPasswordAnInvitesKeyOrAPin) {
    for (const Options& careful :
         {Options{.password = "nuka"}, Options{.server{.key = PublicKey{}}}, Options{.pin = PublicKey{}}}) {
        options = careful;
        client.reset();
        report(1);
        dials.clear();
        client->on_connected(true, now);
        hear(R"({"type":"welcome","playerId":5})");
        EXPECT_EQ(failure<Refused>().cause, Cause::no_secure_link);
        EXPECT_TRUE(sent.empty());
    }
}

TEST_F(JsonClient, DialsAgainWithoutAlarmAfterAWrongServerThatASearchTurnedUp) {
    options.server.key = PublicKey{};
    poll();
    client->on_connected(false, now, /*discovered=*/true);
    hear(R"({"type":"welcome","playerId":5})");
    EXPECT_FALSE(mailbox.next_notice());
    connect();
    EXPECT_EQ(failure<Refused>().cause, Cause::no_secure_link);
}

TEST_F(JsonClient, PlaysOnJsonWithAnOpenServerWhoseLinkIsNewerAndElseSaysToUpdate) {
    connect(R"(,"secureVersions":[2])");
    EXPECT_EQ(mailbox.latest().link.phase, Phase::online);
    close();
    connect(R"(,"secureVersions":[2],"admitted":false)");
    EXPECT_EQ(failure<Refused>().link_version, 2U);
}

TEST_F(JsonClient, ErrorInTheClearIsNeitherShownNorFinalToAClientThatWantsTheSecureLink) {
    const std::string forged = R"({"type":"error","code":"banned","message":"Get the update at evil.example")";
    for (const Options& careful :
         {Options{.password = "nuka"}, Options{.server{.key = PublicKey{}}}, Options{.pin = PublicKey{}}}) {
        for (const bool after_welcome : {false, true}) {
            for (const bool fatal : {false, true}) {
                options = careful;
                client.reset();
                poll();
                client->on_connected(false, now);
                if (after_welcome) hear(R"({"type":"welcome","playerId":5,"secureVersions":[1]})");
                hear(forged + (fatal ? R"(,"fatal":true})" : "}"));
                close();
                const auto told = mailbox.next_notice();
                const Failure failure = std::get<Lost>(told.value()).failure;
                EXPECT_EQ(failure.cause, Cause::unverified_error);
                EXPECT_EQ(failure.code + failure.detail, "banned");
                EXPECT_FALSE(mailbox.next_notice());
                EXPECT_EQ(poll(), now + 500ms);
            }
        }
    }
}

TEST_F(JsonClient, EventThatCannotGoIsReportedWithItsCause) {
    poll();
    ASSERT_TRUE(mailbox.send(Event{"mod.a"}) && mailbox.send(Event{"mod.b"}));
    poll();
    const auto offline = notices<EventsDropped>();
    EXPECT_TRUE(offline.at(0).cause == EventsDropped::Cause::offline && offline.at(0).count == 2);

    close();
    connect();
    ASSERT_TRUE(mailbox.send(Event{"mod.a"}));
    poll();
    EXPECT_EQ(notices<EventsDropped>().at(0).cause, EventsDropped::Cause::server_too_old);
    EXPECT_TRUE(sent_events.empty());
}

TEST_F(JsonClient, DataThatIsNotOneJsonValueCannotBecomeALineOfItsOwn) {
    connect(R"(,"capabilities":["events"])");
    ASSERT_TRUE(mailbox.send(Event{"mod.a", "1}\n{\"type\":\"transform\""}) && mailbox.send(Event{"mod.a", "[1,\n2]"}));
    poll();
    EXPECT_EQ(notices<Complaint>().at(0).code, "bad_event");
    ASSERT_EQ(sent_events.size(), 1U);
    EXPECT_EQ(sent_events[0].data, "[1, 2]");
}

TEST_F(JsonClient, EventsWaitInOrderForASlowLinkWhilePosesGoOn) {
    connect(R"(,"capabilities":["events"])");
    backlog = Client::max_unsent_before_event + 1;
    int queued = 0;
    while (mailbox.send(Event{"mod.count", std::to_string(queued)})) ++queued;
    report(7);
    EXPECT_EQ(queued, static_cast<int>(Mailbox::max_outgoing_events));
    EXPECT_TRUE(sent.size() == 1 && sent_events.empty());

    backlog = 0;
    const Instant began = now;
    for (Instant next = poll(); next != never; next = poll()) now = next;
    ASSERT_EQ(sent_events.size(), Mailbox::max_outgoing_events);
    for (int number = 0; const Event& event : sent_events) EXPECT_EQ(event.data, std::to_string(number++));
    EXPECT_GT(now - began, 3s) << "never fast enough to be taken for a flood";
}

TEST_F(JsonClient, GameThatTakesNoEventsIsToldHowManyItLost) {
    for (std::size_t number = 0; number < Mailbox::max_incoming_events + 3; ++number)
        mailbox.deliver({"mod.count", std::to_string(number)});
    EXPECT_EQ(notices<EventsDropped>().at(0).count, 3U);
    EXPECT_EQ(mailbox.next_event().value().data, "3");
}

TEST_F(JsonClient, OwnProfilePartThatIsOutOfRangeIsReportedAndTheRestGoes) {
    connect(R"(,"mergesState":true)");
    report(1, {.name = share(std::string(200, 'n')), .equipment = samples::hat(1)});
    EXPECT_THAT(notices<Complaint>().at(0).message, testing::StartsWith("characterName was left out"));
    EXPECT_EQ(sent.at(0).profile, (Profile{.equipment = samples::hat(1)}));
}

TEST_F(JsonClient, RosterThatComesInPartsAnnouncesNobodyAsJoining) {
    connect();
    for (const int id : {1, 2, 3}) {
        now += 4s;
        hear(transform_line(R"("playerId":)" + std::to_string(id)));
    }
    hear(transform_line(R"("playerId":6)"));
    now += 6s;
    hear(transform_line(R"("playerId":4)"));
    std::vector<bool> was_there;
    for (const PlayerArrived& arrived : notices<PlayerArrived>()) was_there.push_back(arrived.was_there);
    EXPECT_THAT(was_there, testing::ElementsAre(true, true, true, false, false));
}

TEST_F(JsonClient, CrowdsArrivalDoesNotPushOutTheNoticeThatWeAreIn) {
    connect();
    for (int id = 10; id < 400; ++id) hear(transform_line(R"("playerId":)" + std::to_string(id)));
    EXPECT_EQ(notices<Connected>().size(), 1U);
}

}  // namespace
}  // namespace cwo::client
