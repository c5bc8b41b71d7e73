#include "panel/site.hpp"
#include "wire/event_data.hpp"

namespace cwo::panel {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

struct Community : Site {
    static PublicKey identity(unsigned number) {
        return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8U), 7};
    }

    // A visit over the secure link that has ended.
    void visit(unsigned who, std::string name, const relay::Peer& peer = far_away) {
        now += 1s;
        records.note_visit({PlayerId{++visits}, identity(who), peer, std::move(name), now, now});
    }

    relay::ConnectionId join_as(std::string_view name, const relay::Peer& peer = far_away) {
        return join(peer, fmt::format(R"("characterName":"{}")", name));
    }

    void become_moderator() {
        token = wire::text_member(post("add-moderator", R"({"name":"Piper"})").body, "token").value();
    }

    std::vector<store::Visitor> remembered() {
        moderation.keep_up();
        return store::visitor_list(folder.path()).read();
    }

    std::uint32_t visits = 1000;
};

TEST_F(Community, NuisanceWhoQuitIsBannedByAnyNameThatTheyUsedAndTheHistoryKeepsIt) {
    visit(1, "Griefer");
    visit(1, "Angel");
    EXPECT_THAT(post("ban", R"({"player":"griefer","byAddress":true})").body,
                HasSubstr("Banned Angel and the address 203.0.113.9."));
    EXPECT_EQ(stored().at(0).identity, identity(1));
    const store::Visitor known = remembered().at(0);
    EXPECT_THAT(known.names, ElementsAre("Angel", "Griefer"));
    EXPECT_EQ(std::tuple(known.visits, known.bans, known.last_seen - known.first_seen), std::tuple(2U, 1U, 1s));
    EXPECT_EQ(post("kick", R"({"player":"Angel"})").status, status::not_found);
    EXPECT_THAT(post("ban", R"({"player":"Angel"})").body, HasSubstr("an earlier ban, whose address is free again"));
}

TEST_F(Community, PlainClientWhoQuitIsBannedByItsOldNumber) {
    relay.on_closed(join_as("Griefer"), now);
    EXPECT_EQ(post("ban", R"({"player":"1","byAddress":true})").status, status::ok);
    EXPECT_TRUE(transport.closed.contains(join(far_away)));
}

TEST_F(Community, PersonOfAnEarlierRunIsNotWhoeverHasTheNumberNow) {
    join_as("Innocent");
    const host::Records earlier(folder.path(), clocks, std::chrono::days(30));
    const auto kick = [&](const host::Records& run) {
        return post("kick", wire::object_with_text("player", run.person_id({}, PlayerId{1}))).status;
    };
    EXPECT_EQ(kick(earlier), status::not_found);
    EXPECT_EQ(kick(records), status::ok);
}

TEST_F(Community, WordsThatCouldNameTwoPlayersAreRefused) {
    const auto nate = join_as("Nate");
    const auto two = join_as("Nate Two");
    join_as("7 of Nine");
    EXPECT_EQ(post("kick", R"({"words":["Nate","Two"]})").status, status::conflict);
    EXPECT_THAT(transport.closed, IsEmpty());
    EXPECT_THAT(post("kick", R"({"words":["Nate Two","too","loud"]})").body, HasSubstr("Kicked Nate Two."));
    EXPECT_THAT(transport.written[two], HasSubstr(": too loud"));
    EXPECT_EQ(post("kick", R"({"words":["Nate","Two"]})").status, status::conflict);
    EXPECT_THAT(post("kick", R"({"words":["7","of","Nine"]})").body, HasSubstr("Kicked 7 of Nine."));
    EXPECT_FALSE(transport.closed.contains(nate));
}

TEST_F(Community, NamesakesAreToldApartAndNeitherIsHitByTheBareName) {
    visit(1, "Nate");
    visit(2, "NATE");
    EXPECT_THAT(get("/api/history"), AllOf(HasSubstr(R"("label":"Nate#AQAH")"), HasSubstr(R"("label":"NATE#AgAH")")));
    EXPECT_EQ(post("ban", R"({"player":"Nate"})").status, status::conflict);
    EXPECT_THAT(post("ban", R"({"player":"Nate#AgAH"})").body, HasSubstr("Banned NATE#AgAH."));
    EXPECT_THAT(stored(), ElementsAre(Field(&Ban::identity, identity(2))));
    EXPECT_THAT(get("/api/bans"), HasSubstr(R"("label":"NATE#AgAH")"));
}

TEST_F(Community, AllowedPlayerOwnsTheirNameWhileTheyAreAway) {
    visit(1, "Nate");
    EXPECT_EQ(post("allow", R"({"player":"Nate"})").status, status::ok);
    join_as("nate");
    EXPECT_THAT(get("/api/players"), HasSubstr(R"("name":"nate#1")"));
    EXPECT_EQ(post("disallow", R"({"player":"Nate"})").status, status::ok);
    EXPECT_THAT(get("/api/players"), HasSubstr(R"("label":"nate")"));
}

TEST_F(Community, NameIsFoundInAnyCaseOfAnyAlphabet) {
    for (const auto& [name, typed] :
         {std::pair("José", "JOSÉ"), {"Zoe\u0308", "ZOË"}, {"Дима", "дИМА"}, {"Ζεύς", "ΖΕΎΣ"}}) {
        const auto player = join_as(name);
        EXPECT_EQ(post("kick", wire::object_with_text("player", typed)).status, status::ok) << typed;
        EXPECT_TRUE(transport.closed.contains(player));
    }
    for (const std::string search : {"JOS%C3%89", "jose"})
        EXPECT_THAT(get("/api/history?search=" + search), AllOf(HasSubstr(R"("kicks":1)"), HasSubstr(R"("total":1})")));
}

TEST_F(Community, LongReasonIsRefusedWithItsCountInBytes) {
    join_as("Ada");
    std::string reason;
    for (int letter = 0; letter < 140; ++letter) reason += "ж";
    EXPECT_THAT(post("kick", R"({"playerId":1,"reason":")" + reason + "\"}").body,
                HasSubstr("at most 256 bytes. This has 280, since a letter outside English"));
}

TEST_F(Community, BanOfASharedAddressFirstSaysWhoElse) {
    join_as("Griefer");
    const auto brother = join_as("Brother");
    const Response asked = post("ban", R"({"player":"Griefer","byAddress":true})");
    EXPECT_EQ(asked.status, status::conflict);
    EXPECT_THAT(asked.body, HasSubstr(R"("others":["Brother"])"));
    EXPECT_EQ(post("mute", R"({"player":"203.0.113.9"})").status, status::conflict);
    EXPECT_THAT(transport.closed, IsEmpty());
    EXPECT_THAT(post("ban", R"({"player":"Griefer","byAddress":true,"confirm":true})").body, HasSubstr("Brother"));
    EXPECT_TRUE(transport.closed.contains(brother));
    visit(1, "Sister");
    EXPECT_THAT(post("unban", R"({"ban":"Sister"})").body, HasSubstr("their address covers them"));
}

TEST_F(Community, BanKeepsItsLengthWhenTheClockIsCorrectedBeforeOrAfter) {
    correction = 8h;
    EXPECT_THAT(post("ban", R"({"player":"203.0.113.0/24"})").body, HasSubstr("A range"));
    EXPECT_THAT(post("ban", R"({"player":"203.0.113.9","seconds":7200})").body, HasSubstr("for another 2 hours."));
    EXPECT_LT(std::chrono::abs(stored().at(0).expires.value() - (clocks.calendar() + 2h)), 2s);
    correction = 16h;
    now += 119min;
    moderation.keep_up();
    EXPECT_THAT(transport.written[join(far_away)], HasSubstr("banned"));
    EXPECT_NEAR(wire::number_member(get("/api/server"), "now").value(), to_unix_seconds(clocks.calendar()), 2);
    now += 2min;
    EXPECT_FALSE(transport.closed.contains(join(far_away)));
}

TEST_F(Community, BanRunsOutWhileTheComputerSleeps) {
    post("ban", R"({"player":"203.0.113.9","seconds":7200})");
    slept = 3h;
    moderation.keep_up();
    EXPECT_FALSE(transport.closed.contains(join(far_away)));
}

TEST_F(Community, EditByHandHoldsUnaskedAndADamagedListHoldsAsItWas) {
    const auto player = join(far_away);
    folder.write("bans.toml", "format = 1\n[[ban]]\naddress = '203.0.113.9'\n");
    EXPECT_THAT(moderation.keep_up(), IsEmpty());
    EXPECT_TRUE(transport.closed.contains(player));
    folder.write("bans.toml", "format = 1\n[[ban]]\nadress = '203.0.113.9'\n");
    EXPECT_THAT(moderation.keep_up(), ElementsAre(HasSubstr("line 3")));
    EXPECT_TRUE(transport.closed.contains(join(far_away)));
}

TEST_F(Community, AddressesAreForgottenButPeopleAndBansAreNot) {
    visit(1, "Ada");
    post("ban", R"({"player":"Ada","byAddress":true})");
    now += std::chrono::days(29);
    EXPECT_EQ(remembered().at(0).network, "203.0.113.9");
    now += std::chrono::days(2);
    EXPECT_EQ(remembered().at(0).name(), "Ada");
    EXPECT_THAT(folder.read("history.toml") + folder.read("actions.toml"), Not(HasSubstr("203.0")));
    EXPECT_EQ(stored().at(0).network, "203.0.113.9");
}

TEST_F(Community, FullHistoryForgetsTheOldestStrangerAndIsReadInPages) {
    store::visitor_list(folder.path()).edit([&](std::vector<store::Visitor>& all) {
        for (unsigned who = 0; who < 4096; ++who) {
            all.push_back({.identity = identity(who),
                           .names = {fmt::format("Settler {}", who)},
                           .last_seen = from_unix_seconds(1e9 + who),
                           .visits = who == 0 ? 2U : 1U});
        }
    });
    visit(5000, "Newest");
    moderation.keep_up();
    const auto& all = records.history().all();
    ASSERT_THAT(all, SizeIs(4096));
    EXPECT_EQ(all[0].name() + all[1].name(), "Settler 0Settler 2");
    EXPECT_THAT(get("/api/history?offset=1&limit=1"),
                AllOf(HasSubstr("Settler 4095"), Not(HasSubstr("Newest")), HasSubstr(R"("total":4096)")));
    EXPECT_EQ(send("GET", "/api/history?limit=many").status, status::bad_request);
}

TEST_F(Community, KeysThatKeepAskingForApprovalPushOutEachOtherAndNotTheRegulars) {
    constexpr unsigned regulars = store::Visitor::max_count - host::History::kept_applicants - 1;
    store::visitor_list(folder.path()).edit([&](std::vector<store::Visitor>& all) {
        for (unsigned who = 0; who < regulars; ++who) all.push_back({.identity = identity(who), .visits = 2});
    });
    const auto ask_twice = [&](unsigned who) {
        for (int attempt = 0; attempt < 2; ++attempt)
            records.note_visit({PlayerId{++visits}, identity(who), far_away, "", now, now += 1s, false});
    };
    ask_twice(0);
    for (unsigned who = 5000; who < 5140; ++who) ask_twice(who);
    const std::vector<store::Visitor> all = remembered();
    EXPECT_EQ(std::ranges::count(all, false, &store::Visitor::only_waited), regulars);
    EXPECT_EQ(all.back().identity, identity(5139));
}

TEST_F(Community, HistoryKnowsWhoWasNeverLetIn) {
    relay::Settings wanted = relay.settings();
    wanted.approval = true;
    relay.change_settings(wanted, std::nullopt, now);
    const auto ada = join_as("Ada");
    const auto bea = join_as("Bea");
    post("allow", R"({"player":"Bea"})");
    for (const auto connection : {ada, bea}) relay.on_closed(connection, now);
    EXPECT_THAT(remembered(),
                ElementsAre(Field(&store::Visitor::only_waited, true), Field(&store::Visitor::only_waited, false)));
}

TEST_F(Community, TwoServersAddUpTheirVisits) {
    host::Records other(folder.path(), clocks, std::chrono::days(30));
    visit(1, "Ada");
    other.note_visit({PlayerId{1}, identity(1), far_away, "Bea", now, now});
    other.sync();
    EXPECT_THAT(remembered(), ElementsAre(AllOf(Field(&store::Visitor::visits, 2U),
                                                Field(&store::Visitor::names, ElementsAre("Ada", "Bea")))));
}

TEST_F(Community, ModeratorActsOnTheRecordAndNeverSeesAnAddress) {
    visit(1, "Griefer");
    join_as("Ada", {"203.0.113.7", "203.0.113.7"});
    post("ban", R"({"player":"203.0.113.50"})");
    post("mute", R"({"player":"203.0.113.51"})");
    become_moderator();
    std::string seen = post("ban", R"({"player":"Griefer","byAddress":true,"reason":"spam"})").body;
    for (const char* call : {"players", "waiting", "history", "bans", "mutes", "allowed", "chat", "actions", "server"})
        seen += get(std::string("/api/") + call);
    EXPECT_THAT(get("/api/history?search=203.0") + get("/api/actions?search=203.0"), Not(HasSubstr("Griefer")));
    EXPECT_EQ(post("unban", R"({"ban":"203.0.113.50"})").status, status::forbidden);
    EXPECT_EQ(post("ban", R"({"player":"203.0.113.7"})").status, status::forbidden);
    seen +=
        post("unban", wire::object_with_text("ban", moderation.rules(host::RuleKind::ban, {"Piper"}).at(0).id)).body;
    EXPECT_THAT(stored(), SizeIs(1));
    EXPECT_THAT(seen, AllOf(Not(HasSubstr("203.0")), HasSubstr("Lifted the ban on an address.")));
    EXPECT_THAT(
        folder.read("actions.toml"),
        HasSubstr("by = \"Piper\"\naction = \"ban\"\ntext = \"Banned Griefer and their address.\"\nreason = \"spam\""));
}

TEST_F(Community, ModeratorCannotMakeModeratorsAndARevokedLinkSaysSo) {
    become_moderator();
    EXPECT_THAT(folder.read("moderators.toml"), Not(HasSubstr(token)));
    for (const char* call : {"add-moderator", "remove-moderator", "reload"})
        EXPECT_EQ(post(call, R"({"name":"Piper"})").status, status::forbidden) << call;
    for (const char* target : {"/api/moderators", "/api/invites-with-password"})
        EXPECT_EQ(send("GET", target).status, status::forbidden) << target;
    const std::string link = std::exchange(token, "secret");
    EXPECT_EQ(post("add-moderator", R"({"name":"PIPER"})").status, status::conflict);
    EXPECT_EQ(post("add-moderator", R"({"name":"Host"})").status, status::bad_request);
    EXPECT_EQ(post("remove-moderator", R"({"name":"piper"})").status, status::ok);
    for (const auto& [tried, code] : {std::pair(link, "revoked"),
                                      {link.substr(0, 20), "cut_short"},
                                      {std::string(43, 'A'), "wrong_token"},
                                      {"", "no_token"}}) {
        token = tried;
        EXPECT_EQ(wire::text_member(get("/api/players"), "code"), code);
    }
    folder.write("moderators.toml", "damaged");
    token = link;
    EXPECT_EQ(send("GET", "/api/players").status, status::unauthorized);
}

TEST_F(Community, PanelHasPublicChatAndItsOwnWordsButNoWhisperOrMutedLine) {
    const auto ada = join_as("Ada");
    const auto bea = join_as("Bea");
    const auto chat = [&](std::string_view text, std::string_view to = "\"all\"") {
        relay.on_bytes(
            ada, fmt::format(R"({{"type":"event","channel":"chat","data":{{"text":"{}"}},"to":{}}}{})", text, to, '\n'),
            now);
    };
    chat("first");
    chat("psst", "2");
    post("tell", R"({"player":"Ada","text":"Calm down"})");
    post("mute", R"({"player":"Ada"})");
    chat("muted");
    post("unmute", R"({"player":"Ada"})");
    chat("last");
    EXPECT_THAT(transport.written[ada], HasSubstr("Calm down"));
    EXPECT_THAT(transport.written[bea], AllOf(Not(HasSubstr("Calm down")), Not(HasSubstr("muted"))));
    const auto text = [](const char* said) { return Field(&host::ChatLine::text, said); };
    EXPECT_THAT(records.chat().after(0), ElementsAre(text("first"), text("Calm down"), text("last")));
    EXPECT_THAT(get("/api/chat?after=2"), AllOf(HasSubstr("last"), Not(HasSubstr("Calm"))));
}

}  // namespace
}  // namespace cwo::panel
