#include "panel/routes.hpp"

#include <gmock/gmock.h>

#include <map>

#include "panel/site.hpp"

namespace cwo::panel {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

struct SiteWithoutSky : Site {
    SiteWithoutSky() : Site(false) {}
};

TEST_F(Site, EverythingUnderApiNeedsTheToken) {
    for (const char* target :
         {"/api/players", "/api/players?token=secret", "/api/kick", "/api/none", "/api/", "/api"}) {
        for (const char* authorization : {"", "Bearer", "Bearer ", "Bearer secre", "Bearer secrets", "Basic secret"}) {
            for (const char* method : {"GET", "POST", "OPTIONS"}) {
                EXPECT_EQ(respond(backend, {.method = method, .target = target, .authorization = authorization}).status,
                          status::unauthorized)
                    << method << ' ' << target << ' ' << authorization;
            }
        }
    }
    EXPECT_EQ(respond(backend, {.target = "/api/players", .authorization = "bearer secret"}).status, status::ok);
}

TEST_F(Site, ForeignOriginIsRefusedEvenWithTheToken) {
    const auto status_from = [&](const char* origin) {
        return respond(backend, {"GET", "/api/players", "localhost:7780", origin, "Bearer secret"}).status;
    };
    EXPECT_EQ(status_from("http://localhost:7780"), status::ok);
    for (const char* origin :
         {"http://example.org", "null", "http://localhost:7781", "http://localhost:7780.example"}) {
        EXPECT_EQ(status_from(origin), status::forbidden) << origin;
    }
}

TEST_F(Site, OwnPageIsServedThroughAProxyThatChangesTheHost) {
    const auto status_of = [&](Request request) {
        request.target = "/app.js";
        return respond(backend, request).status;
    };
    EXPECT_EQ(status_of({.host = "example.org", .origin = "https://example.org:8443"}), status::ok);
    EXPECT_EQ(status_of({.host = "[::1]", .origin = "http://[::1]:8080"}), status::ok);
    EXPECT_EQ(status_of({.host = "example.org:443", .origin = "https://example.org"}), status::ok);
    EXPECT_EQ(status_of({.host = "127.0.0.1:7780", .origin = "http://a.org", .forwarded_host = "a.org"}), status::ok);
    EXPECT_EQ(status_of({.host = "127.0.0.1:7780", .origin = "https://a.org", .fetch_site = "same-origin"}),
              status::ok);
    EXPECT_EQ(status_of({.host = "example.org", .origin = "https://example.org.evil:1", .fetch_site = "cross-site"}),
              status::forbidden);
}

TEST_F(Site, OpenPagesHoldNoNameAddressOrToken) {
    join(far_away);
    for (const char* target : {"/", "/healthz", "/metrics", "/app.js", "/leaflet.min.js"}) {
        const Response response = respond(backend, {.target = target});
        EXPECT_EQ(response.status, status::ok) << target;
        for (const char* secret : {"Ada", "203.0.113", "secret", "Sanctum"})
            EXPECT_EQ(response.body.find(secret), std::string::npos) << target;
    }
    EXPECT_THAT(get("/metrics"), HasSubstr("\ncwo_players{link=\"json\"} 1\n"));
}

TEST_F(Site, OnlyWhatIsEmbeddedIsServed) {
    for (const char* target : {"/../CMakeLists.txt", "//api/players", "/./api/players", "/API/players"}) {
        EXPECT_EQ(respond(backend, {.target = target}).status, status::not_found) << target;
    }
    EXPECT_EQ(respond(backend, {.target = ""}).status, status::bad_request);
    EXPECT_EQ(send("GET", "/api/kick").status, status::wrong_method);
    EXPECT_EQ(send("POST", "/api/players").status, status::wrong_method);
}

TEST_F(Site, PlayersComeWithPlaceAndGearAndListenersWithout) {
    join(far_away, R"("characterName":"A\"da\u001b","isSneaking":true,)"
                   R"("equippedItems":[{"slot":"hairTop","formId":"E517D"},{"slot":"eyes","formId":""}])");
    join(this_machine, "");
    EXPECT_THAT(
        get("/api/players"),
        AllOf(HasSubstr(R"({"playerId":1,"name":"A\"da?","address":"203.0.113.9")"),
              HasSubstr(R"("place":"near Greenetech Genetics","spaceName":"Commonwealth","activity":"sneaking")"),
              HasSubstr(R"("gear":[{"slot":"hairTop","formId":"000E517D","plugin":"","name":"Minuteman hat"}]})")));
    EXPECT_EQ(
        get("/api/positions"),
        R"({"positions":[{"playerId":1,"space":"world:0000003C","x":1.5,"y":-2.0,"z":3.0,"angleZ":0.25},{"playerId":2}]})"
        "\n");
}

TEST_F(Site, PlaceIsTheGamesOwnNameOrElseAKnownCells) {
    const auto player = join(far_away, R"("placeName":"Somewhere")");
    EXPECT_THAT(get("/api/players"), HasSubstr(R"("place":"Somewhere")"));
    relay.on_bytes(player,
                   R"({"type":"transform","x":-79048,"y":89587,"z":0,"angleZ":0,"cellId":"DD60",)"
                   R"("worldspaceId":"3C","placeName":""})"
                   "\n",
                   now);
    EXPECT_THAT(get("/api/players"), HasSubstr(R"("place":"Sanctuary")"));
}

TEST_F(Site, SilenceIsCountedFromTheLastPacket) {
    join(far_away);
    now += 5s;
    EXPECT_THAT(get("/api/players"), HasSubstr(R"("silentMs":5100)"));
}

TEST_F(Site, KickedPlayerSeesTheReasonAndMayReturn) {
    const auto player = join(far_away);
    EXPECT_THAT(post("kick", R"({"playerId":1,"reason":"too loud"})").body, HasSubstr("Kicked Ada."));
    EXPECT_THAT(transport.written[player], HasSubstr("too loud"));
    EXPECT_TRUE(transport.closed.contains(player));
    EXPECT_EQ(post("kick", R"({"playerId":1})").status, status::not_found);
    EXPECT_FALSE(transport.closed.contains(join(far_away)));
}

TEST_F(Site, BanByAddressHoldsUntilItExpires) {
    const auto player = join(far_away);
    EXPECT_EQ(post("ban", R"({"playerId":1,"reason":"griefing","byAddress":true,"seconds":60})").status, status::ok);
    EXPECT_THAT(transport.written[player], HasSubstr("griefing"));
    now += 50s;
    EXPECT_THAT(transport.written[join(far_away)], HasSubstr("griefing"));
    EXPECT_THAT(get("/api/bans"), HasSubstr(R"("reason":"griefing","address":"203.0.113.9","expires":20000000)"));
    now += 20s;
    EXPECT_FALSE(transport.closed.contains(join(far_away)));
    EXPECT_EQ(get("/api/bans"), "{\"bans\":[]}\n");
}

TEST_F(Site, AddressIsBannedOnlyWhenAskedAndLoopbackNever) {
    join(far_away);
    join(this_machine);
    EXPECT_THAT(post("ban", R"({"playerId":1})").body, HasSubstr("by address instead"));
    EXPECT_THAT(post("ban", R"({"playerId":2,"byAddress":true})").body, HasSubstr("loopback"));
    EXPECT_THAT(stored(), IsEmpty());
    EXPECT_THAT(transport.closed, IsEmpty());
}

TEST_F(Site, BanThatCannotBeStoredIsNotReportedAsDone) {
    join(far_away);
    std::filesystem::create_directory(folder / "edit.lock");
    const Response response = post("ban", R"({"playerId":1,"byAddress":true})");
    EXPECT_EQ(response.status, status::failed);
    EXPECT_THAT(response.body, HasSubstr("Cannot write"));
    EXPECT_THAT(transport.closed, IsEmpty());
}

TEST_F(Site, BanIsLiftedByIdOrByANameThatOnlyOneHas) {
    store::save_bans(folder.path(), {{.network = "203.0.113.9", .name = "Ada"},
                                     {.identity = PublicKey{1}, .network = "203.0.113.9", .name = "Ada"}});
    EXPECT_EQ(post("unban", R"({"ban":"Bea"})").status, status::not_found);
    EXPECT_EQ(post("unban", R"({"ban":"Ada"})").status, status::conflict);
    EXPECT_EQ(post("unban", R"({"ban":"203.0.113.9"})").status, status::ok);
    ASSERT_THAT(stored(), SizeIs(1));
    EXPECT_TRUE(transport.closed.contains(join(far_away)));
    EXPECT_EQ(post("unban", R"({"ban":"ada"})").status, status::ok);
    EXPECT_FALSE(transport.closed.contains(join(far_away)));
}

TEST_F(Site, BanOnAnIpv6NetworkIsLiftedByAnyAddressInIt) {
    store::save_bans(folder.path(), {{.network = "2001:db8::/64"}});
    EXPECT_EQ(post("unban", R"({"ban":"2001:db8:1::7"})").status, status::not_found);
    EXPECT_EQ(post("unban", R"({"ban":"2001:DB8::7"})").status, status::ok);
    EXPECT_THAT(stored(), SizeIs(0));
}

TEST_F(Site, BadOrderNamesItsFieldAndChangesNothing) {
    join(far_away);
    const std::map<std::string, std::string> cases{{"", "JSON object"},
                                                   {"[1]", "JSON object"},
                                                   {"{}", "playerId"},
                                                   {R"({"playerId":"1"})", "playerId"},
                                                   {R"({"playerId":1.5})", "playerId"},
                                                   {R"({"playerId":4294967297})", "playerId"},
                                                   {R"({"playerId":1,"byAddress":"yes"})", "byAddress"},
                                                   {R"({"playerId":1,"byAddress":true,"secs":5})", "secs"},
                                                   {R"({"playerId":1,"byAddress":true,"seconds":0})", "seconds"},
                                                   {R"({"playerId":1,"byAddress":true,"seconds":1e300})", "seconds"},
                                                   {R"({"playerId":1,"byAddress":true,"reason":[]})", "reason"}};
    for (const auto& [body, named] : cases) {
        const Response response = post("ban", body);
        EXPECT_EQ(response.status, status::bad_request) << body;
        EXPECT_THAT(response.body, HasSubstr(named)) << body;
    }
    EXPECT_THAT(transport.closed, IsEmpty());
}

TEST_F(Site, AnnouncementReachesEveryoneAsOneLine) {
    const auto player = join(far_away);
    EXPECT_EQ(post("say", R"({"text":" Restart\nsoon\n"})").status, status::ok);
    EXPECT_THAT(transport.written[player], HasSubstr("\"Restart?soon\""));
    EXPECT_EQ(post("say", R"({"text":"  "})").status, status::bad_request);
    EXPECT_EQ(post("say", R"({"text":")" + std::string(513, 'x') + "\"}").status, status::bad_request);
}

TEST_F(Site, TimeMayBeWrittenInTheUsualWays) {
    const auto player = join(far_away);
    const std::map<std::string, std::string> cases{
        {"7", "0700"}, {"7:30", "0730"}, {"23:59", "2359"}, {"0005", "0005"}};
    for (const auto& [typed, sent] : cases) {
        EXPECT_EQ(post("time", R"({"time":")" + typed + "\"}").status, status::ok) << typed;
        EXPECT_THAT(transport.written[player], HasSubstr(R"("timeHHmm":")" + sent));
    }
    for (const std::string typed : {"24:00", "7:60", "7:5", "-1", "7.5", "noon", ":", "7:30pm"}) {
        EXPECT_EQ(post("time", R"({"time":")" + typed + "\"}").status, status::bad_request) << typed;
    }
}

TEST_F(Site, TimeCannotBeMovedWithNobodyOn) { EXPECT_EQ(post("time", R"({"time":"7"})").status, status::conflict); }

TEST_F(Site, WeatherMayBeAFormIdOfLettersAlone) {
    EXPECT_THAT(post("weather", R"({"weather":"fade"})").body, HasSubstr("0000FADE"));
}

TEST_F(Site, WeatherHoldsThroughAChangeOfTimeUntilItIsLifted) {
    const auto player = join(far_away);
    post("weather", R"({"weather":"Rain"})");
    post("time", R"({"time":"12:00"})");
    EXPECT_THAT(transport.written[player], HasSubstr("001CA7E4"));
    EXPECT_THAT(get("/api/server"), HasSubstr(R"("forcedWeather":"rain")"));
    EXPECT_EQ(post("weather", R"({"weather":"snow; quit"})").status, status::bad_request);
    post("weather", R"({"weather":"auto"})");
    EXPECT_THAT(get("/api/server"), Not(HasSubstr("rain")));
}

TEST_F(Site, SkyOrdersSayOnlyWhatIsKnownToHaveHappened) {
    const auto player = join(far_away);
    EXPECT_THAT(post("time", R"({"time":"7"})").body,
                AllOf(HasSubstr("no game has reported"), Not(HasSubstr("Moved"))));
    EXPECT_THAT(post("weather", R"({"weather":"ABC"})").body, HasSubstr("No game"));
    EXPECT_THAT(get("/api/server"),
                AllOf(HasSubstr(R"("hasClock":false)"), HasSubstr(R"("forcedWeather":"00000ABC")")));
    relay.on_bytes(player,
                   R"({"type":"worldState","gameHour":12,"gameDaysPassed":3})"
                   "\n",
                   now);
    for (int twice = 0; twice < 2; ++twice)
        EXPECT_THAT(post("time", R"({"time":"7"})").body, HasSubstr("Moved the time on to 07:00."));
}

TEST_F(SiteWithoutSky, OverrideSaysHowToTurnSharingOn) {
    EXPECT_THAT(post("time", R"({"time":"12:00"})").body, HasSubstr("--share-sky"));
    EXPECT_THAT(get("/api/server"), Not(HasSubstr("sky")));
}

}  // namespace
}  // namespace cwo::panel
