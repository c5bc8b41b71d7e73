// Players who use the overlay's keys, with a real server between them. A guest without an overlay shows on their HUD
// what arrived.

#include "gamer.hpp"
#include "plugin/window_facts.hpp"

namespace cwo::plugin {
namespace {

constexpr unsigned tab_key = 0x09;
constexpr unsigned enter_key = 0x0D;
constexpr unsigned escape_key = 0x1B;
constexpr unsigned end_key = 0x23;
constexpr unsigned down_key = 0x28;

struct InTheWindow : PlayingOnline {
    // A first launch, but for what keeps a test on loopback.
    Gamer& newcomer(std::string_view more = "") {
        Gamer& gamer = start("");
        gamer.folder.write("settings.toml",
                           fmt::format("bind = '127.0.0.1'\nforward = false\nport = {}\n{}", port, more));
        gamer.launch();
        gamer.has_overlay = true;
        gamer.mods.start();
        return gamer;
    }

    void hotkey(Gamer& gamer, unsigned key) {
        gamer.pressed.insert(key);
        frame();
    }

    void keys(Gamer& gamer, std::initializer_list<unsigned> codes) {
        using enum proxy::InputEvent::Kind;
        for (const unsigned code : codes) {
            gamer.desk.typed = {{key_down, code}, {key_up, code}};
            frame();
        }
    }

    void enter_text(Gamer& gamer, std::string_view ascii) {
        for (const char letter : ascii)
            gamer.desk.typed.push_back({proxy::InputEvent::Kind::character, static_cast<std::uint32_t>(letter)});
        frame();
        keys(gamer, {enter_key});
    }

    testing::AssertionResult hosts(Gamer& gamer) {
        hotkey(gamer, list_key);
        keys(gamer, {tab_key, enter_key, list_key});
        return play_until([&] { return gamer.on_server && gamer.desk.copied; });
    }

    // A player without an overlay, who joins by the host's invite.
    Gamer& guest_of(const Gamer& host) {
        return start(fmt::format("name = 'Nora'\nserver = '{}'", host.desk.copied.value()));
    }

    // Opens the page of the only other player, where the first row is Go to.
    void choose_friend(Gamer& gamer) {
        hotkey(gamer, list_key);
        keys(gamer, {enter_key});
    }
};

TEST_F(InTheWindow, AFirstLaunchDialsNothingAndGivesOneHint) {
    Gamer& gamer = start("");
    const Instant begin = net::now();
    for (int second = 0; second < 600; ++second) gamer.online_play->play(gamer, begin + second * 1s);
    EXPECT_EQ(gamer.hud, "Commonwealth Online is ready. To join a friend, copy their invite and press F6\n");
    EXPECT_FALSE(gamer.player_read);
}

TEST_F(InTheWindow, ThreeKeysHostTwoJoinAndTheNextEveningNeedsNoNewInvite) {
    Gamer& host = newcomer();
    ASSERT_TRUE(hosts(host));
    const std::string line = *host.desk.copied;
    EXPECT_THAT(line, testing::HasSubstr("For this computer only. cwo://:"));
    Gamer& guest = newcomer();
    guest.desk.copied = line;
    hotkey(guest, list_key);
    keys(guest, {enter_key});
    ASSERT_TRUE(proxies_become(1, guest));
    EXPECT_EQ(host.hud + guest.hud, "");

    guest.launch();
    host.launch();
    host.desk.copied.reset();
    frame();
    ASSERT_FALSE(guest.on_server || host.on_server);
    ASSERT_TRUE(hosts(host));
    EXPECT_EQ(host.desk.copied, line);
    hotkey(guest, toggle_key);
    EXPECT_TRUE(play_until([&] { return guest.on_server; }));
}

TEST_F(InTheWindow, OneWhoHostsByTheConfigAndIsAloneOpensTheWindowAtTheInvite) {
    Gamer& host = newcomer("host = true");
    ASSERT_TRUE(play_until([&] { return host.on_server; }));
    hotkey(host, list_key);
    ASSERT_TRUE(play_until([&] { return host.online_play->facts().hosting.phase == overlay::HostPhase::running; }));
    keys(host, {enter_key});
    EXPECT_TRUE(play_until([&] { return host.desk.copied.has_value(); }));
}

TEST_F(InTheWindow, ANewPasswordShutsOutEarlierInvitesAndLasts) {
    Gamer& host = newcomer();
    ASSERT_TRUE(hosts(host));
    const std::string earlier = *host.desk.copied;
    host.launch();
    hotkey(host, list_key);
    keys(host, {tab_key, end_key, enter_key, enter_key});
    host.launch();
    host.desk.copied.reset();
    ASSERT_TRUE(hosts(host));
    EXPECT_TRUE(proxies_become(1, guest_of(host)));
    Gamer& stranger = start(fmt::format("server = '{}'", earlier));
    EXPECT_TRUE(told(stranger, "password"));
    EXPECT_FALSE(stranger.on_server);
}

TEST_F(InTheWindow, APasswordIsAskedForWhenNeeded) {
    ASSERT_TRUE(told(start(hosting("password = 'right'")), "Connected"));
    Gamer& guest = newcomer();
    hotkey(guest, list_key);
    enter_text(guest, fmt::format("127.0.0.1:{}", port));
    ASSERT_TRUE(play_until(
        [&] { return guest.online_play->facts().session.connection == overlay::Connection::needs_password; }));
    enter_text(guest, "right");
    EXPECT_TRUE(proxies_become(1, guest));
}

TEST_F(InTheWindow, TryingAgainKeepsTheInvitesPassword) {
    Gamer& host = newcomer("max_players = 1");
    ASSERT_TRUE(hosts(host));
    Gamer& guest = newcomer();
    guest.desk.copied = host.desk.copied;
    hotkey(guest, list_key);
    keys(guest, {enter_key});
    const overlay::Session& shown = guest.online_play->facts().session;
    ASSERT_TRUE(play_until([&] { return shown.connection == overlay::Connection::failed; }));
    keys(guest, {down_key, enter_key});
    ASSERT_TRUE(play_until([&] { return shown.connection != overlay::Connection::connecting; }));
    EXPECT_THAT(shown.problem, testing::HasSubstr("full"));
}

TEST_F(InTheWindow, RejoiningAtTheStartIsQuietForOneWhoHasJoinedNobody) {
    Gamer& gamer = newcomer("join_on_start = true");
    frame();
    EXPECT_EQ(gamer.online_play->facts().session.connection, overlay::Connection::offline);
}

TEST_F(InTheWindow, AServerOnTheLocalNetworkIsListed) {
    ASSERT_TRUE(told(start(hosting("server_name = 'Castle'")), "Connected"));
    Gamer& guest = newcomer();
    hotkey(guest, list_key);
    ASSERT_TRUE(play_until([&] { return !guest.online_play->facts().local_servers.empty(); }));
    EXPECT_EQ(guest.online_play->facts().local_servers[0].name, "Castle");
    keys(guest, {down_key, enter_key});
    EXPECT_TRUE(proxies_become(1, guest));
}

TEST(LocalServers, AHostIsNotOfferedTheirOwn) {
    overlay::Facts facts;
    write_servers(facts, {.nearby = {{.info = {.name = "Own", .key = PublicKey{1}}}, {.info = {.name = "Other"}}},
                          .invite = OwnInvite{.key = {1}}});
    ASSERT_EQ(facts.local_servers.size(), 1U);
    EXPECT_EQ(facts.local_servers[0].name, "Other");
}

TEST_F(InTheWindow, TheLastServerWinsOverTheAddressThatVersionOneShipped) {
    ASSERT_TRUE(told(start(hosting()), "Connected"));
    Gamer& guest = newcomer();
    ServerBook(guest.folder.path() / "servers.toml").remember({"", {"127.0.0.1", port}});
    guest.folder.write("config.toml", "server = '127.0.0.1:7777'\njoin_on_start = true");
    guest.launch();
    EXPECT_TRUE(proxies_become(1, guest));
}

TEST_F(InTheWindow, ChatWhispersAndPingsReachAGameWithoutAnOverlay) {
    Gamer& host = newcomer("name = 'Nate'");
    ASSERT_TRUE(hosts(host));
    const Gamer& guest = guest_of(host);
    ASSERT_TRUE(proxies_become(1, host));
    ASSERT_TRUE(proxies_become(1, guest));
    for (const char* line : {"Q&A <3", "/w Nora psst"}) {
        hotkey(host, chat_key);
        enter_text(host, line);
    }
    hotkey(host, ping_key);
    for (const char* heard : {"Nate: Q&A <3\n", "Nate whispers: psst\n", "Nate asks you to come\n"})
        EXPECT_TRUE(told(guest, heard));
}

TEST_F(InTheWindow, TheHostKicksAndBansFromTheList) {
    Gamer& host = newcomer();
    ASSERT_TRUE(hosts(host));
    Gamer& guest = guest_of(host);
    ASSERT_TRUE(proxies_become(1, host));
    choose_friend(host);
    keys(host, {down_key, down_key, down_key, enter_key, list_key});
    ASSERT_TRUE(told(guest, "kicked"));
    ASSERT_TRUE(play_until([&] { return host.mods.players(nullptr, 0) == 0; }));

    hotkey(guest, toggle_key);
    ASSERT_TRUE(play_until([&] { return host.mods.players(nullptr, 0) == 1; }));
    choose_friend(host);
    keys(host, {down_key, down_key, down_key, down_key, enter_key, enter_key});
    ASSERT_TRUE(told(guest, "banned"));
    guest.hud.clear();
    hotkey(guest, toggle_key);
    EXPECT_TRUE(told(guest, "banned"));
}

TEST_F(InTheWindow, GoToReachesAFriendOutOfRangeUnlessTheyOrTheServerForbidIt) {
    const Place far_away{{FormId{0x99}}};
    for (const auto& [setting, refusal] : {std::pair("", ""), std::pair("allow_visits = false", "They do not take"),
                                           std::pair("visits = false", "The host of this server")}) {
        gamers.clear();
        port = free_port();
        start(hosting(setting)).body.go_to({far_away, {1, 2, 3}});
        Gamer& guest = newcomer(joining());
        ASSERT_TRUE(play_until([&] { return guest.mods.players(nullptr, 0) == 1; }));
        choose_friend(guest);
        keys(guest, {enter_key});
        const std::string& shown = guest.online_play->facts().players.at(0).go_to_refusal;
        EXPECT_THAT(shown, testing::StartsWith(refusal));
        if (*refusal == '\0')
            EXPECT_EQ(guest.trips.made, (std::vector{std::pair(far_away, Vec3(1, 2, 3))}));
        else
            EXPECT_THAT(guest.trips.made, testing::IsEmpty());
    }
}

TEST_F(InTheWindow, AChosenNameHoldsAtOnceAndAfterAnUpdateHasReplacedTheModsFolder) {
    Gamer& gamer = newcomer();
    hotkey(gamer, list_key);
    keys(gamer, {tab_key, tab_key, tab_key});
    enter_text(gamer, "Shaun");
    keys(gamer, {enter_key, escape_key});
    EXPECT_EQ(*gamer.body.player.profile.name, "Shaun");
    gamer.folder.write("config.toml", "name = ''\njoin_on_start = false");
    gamer.launch();
    EXPECT_EQ(gamer.online_play->config().name, "Shaun");
    EXPECT_FALSE(gamer.online_play->config().allow_visits);
}

TEST_F(InTheWindow, AFaultCostsOnlyTheOverlayAndTheClipboardStillJoins) {
    Gamer& host = newcomer();
    ASSERT_TRUE(hosts(host));
    Gamer& guest = newcomer();
    guest.desk.faulty = true;
    hotkey(guest, list_key);
    ASSERT_TRUE(play_until([&] { return !guest.has_overlay; }));

    guest.desk.copied = host.desk.copied;
    const Instant now = net::now();
    for (const char* answer : {"Press F6 again to join", "Joining..."}) {
        guest.pressed.insert(list_key);
        guest.online_play->play(guest, now);
        EXPECT_TRUE(guest.was_told(answer));
    }
    EXPECT_TRUE(proxies_become(1, guest));
    EXPECT_FALSE(guest.was_told(wire::parse_address(*host.desk.copied).password));
}

}  // namespace
}  // namespace cwo::plugin
