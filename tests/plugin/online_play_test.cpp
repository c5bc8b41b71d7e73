#include "gamer.hpp"
#include "store/data_files.hpp"
#include "store/secrets.hpp"

namespace cwo::plugin {
namespace {

TEST_F(PlayingOnline, AFriendJoinsAHostAndEachSeesAndListsTheOther) {
    Gamer& host = start(hosting("name = 'Nate'\npassword = 'p'"));
    ASSERT_TRUE(told(host, "friends cannot join"));
    Gamer& guest = start(joining("name = 'Nora'\npassword = 'p'"));
    guest.body.player.position.x = 700;
    ASSERT_TRUE(proxies_become(1, host));
    ASSERT_TRUE(proxies_become(1, guest));
    EXPECT_TRUE(told(host, "Nora"));
    guest.pressed.insert(list_key);
    EXPECT_TRUE(told(guest, "1 other on: Nate (10 m)"));
    EXPECT_THAT(guest.actors.violations(), testing::IsEmpty());
}

TEST_F(PlayingOnline, AnInviteWithItsPasswordIsAllThatAFriendPastes) {
    Gamer& host = start(hosting("password = 'pässwort'"));
    ASSERT_TRUE(told(host, "Connected"));
    const PublicKey key = store::server_keys(host.folder.path()).public_key;
    Gamer& guest = start(fmt::format("server = '<{}>.'\npassword = 'of another server'",
                                     wire::invite_with_password({"127.0.0.1", port}, key, "pässwort")));
    EXPECT_TRUE(proxies_become(1, guest));
}

TEST_F(PlayingOnline, AutoFollowsAServerThatHasMoved) {
    Gamer& host = start(hosting());
    Gamer& guest = start("server = 'auto'");
    ASSERT_TRUE(proxies_become(1, guest));
    port = free_port();
    host.folder.write("config.toml", hosting());
    for (int press = 0; press < 2; ++press) {
        host.pressed.insert(toggle_key);
        frame();
    }
    EXPECT_TRUE(told(guest, fmt::format("(127.0.0.1:{})", port)));
    EXPECT_TRUE(proxies_become(1, guest));
    EXPECT_TRUE(proxies_become(1, host));
}

TEST_F(PlayingOnline, AutoWithAPasswordDoesNotChooseAnOpenServer) {
    ASSERT_TRUE(told(start(hosting()), "Connected"));
    Gamer& guest = start("server = 'auto'\npassword = 'p'");
    EXPECT_TRUE(told(guest, "No server with a password"));
    EXPECT_FALSE(guest.was_told("Connected"));
}

TEST_F(PlayingOnline, ALateComerIsToldWhoIsOnUnasked) {
    Gamer& host = start(hosting("name = 'Nate'"));
    start(joining("name = 'Nora'"));
    ASSERT_TRUE(proxies_become(1, host));
    EXPECT_TRUE(told(start(joining()), "2 others on"));
}

TEST_F(PlayingOnline, TheToggleKeyRemovesEveryProxyAndThenRejoinsWithTheNewConfig) {
    Gamer& host = start(hosting());
    Gamer& guest = start(joining());
    ASSERT_TRUE(proxies_become(1, guest));
    guest.pressed.insert(toggle_key);
    frame();
    EXPECT_EQ(guest.proxies(), 0U);
    EXPECT_TRUE(guest.was_told("You have left"));

    guest.folder.write("config.toml", joining("name = 'Shaun'"));
    guest.pressed.insert(toggle_key);
    EXPECT_TRUE(proxies_become(1, guest));
    EXPECT_TRUE(told(host, "Shaun"));
}

TEST_F(PlayingOnline, AHostWhoLeavesKeepsTheServerUpAndCanRestartItOnTheSamePort) {
    Gamer& host = start(hosting());
    ASSERT_TRUE(told(host, "Hosting"));
    host.pressed.insert(toggle_key);
    Gamer& guest = start(joining());
    start(joining());
    ASSERT_TRUE(proxies_become(1, guest));

    host.folder.write("config.toml", hosting("share_sky = true"));
    host.pressed.insert(toggle_key);
    EXPECT_TRUE(proxies_become(2, host));
}

TEST_F(PlayingOnline, AHostsBanListIsRereadOnRejoiningAndOutlastsItsServer) {
    Gamer& host = start(hosting());
    Gamer& guest = start(joining());
    ASSERT_TRUE(proxies_become(1, host));
    const auto rejoin = [&](Gamer& gamer) {
        gamer.pressed.insert(toggle_key);
        frame();
        gamer.pressed.insert(toggle_key);
    };
    const PublicKey identity = store::player_keys(guest.folder.path()).public_key;
    store::save_bans(host.folder.path(), {{.identity = identity, .reason = "griefing"}});
    rejoin(host);
    ASSERT_TRUE(told(guest, "griefing"));

    host.hud.clear();
    host.folder.write("config.toml", hosting("max_players = 5"));
    rejoin(host);
    ASSERT_TRUE(told(host, "Hosting"));
    guest.hud.clear();
    guest.pressed.insert(toggle_key);
    EXPECT_TRUE(told(guest, "griefing"));
}

TEST_F(PlayingOnline, ARefusalIsShownAndOnePressTriesAgain) {
    ASSERT_TRUE(told(start(hosting("password = 'right'")), "Hosting"));
    Gamer& guest = start(joining("password = 'wrong'"));
    ASSERT_TRUE(told(guest, "Press F7"));
    EXPECT_TRUE(guest.was_told("password"));
    guest.folder.write("config.toml", joining("password = 'right'"));
    guest.pressed.insert(toggle_key);
    EXPECT_TRUE(proxies_become(1, guest));
}

TEST_F(PlayingOnline, AMistakeInTheConfigReachesTheHudAndStartsNothing) {
    Gamer& host = start(hosting("pasword = 'p'"));
    ASSERT_TRUE(told(host, "config.toml, line 3"));
    net::Loop loop;
    EXPECT_NO_THROW(net::Server(loop, "127.0.0.1", port, {.keys = wire::KeyPair::generate()}));
}

TEST_F(PlayingOnline, ATakenPortReachesTheHud) {
    net::Loop loop;
    const net::Server other(loop, "127.0.0.1", port, {.keys = wire::KeyPair::generate()});
    Gamer& host = start(hosting());
    ASSERT_TRUE(told(host, "Press F7"));
    EXPECT_TRUE(host.was_told(std::to_string(port)));
}

TEST_F(PlayingOnline, AutoKeepsLookingUntilAServerAppears) {
    Gamer& guest = start("server = 'auto'");
    ASSERT_TRUE(told(guest, "Still looking"));
    start(hosting());
    EXPECT_TRUE(proxies_become(1, guest));
}

TEST_F(PlayingOnline, ThePlayerIsNotReadUntilAServerIsReachedButTheSwitchesAndTheSelfCheckWork) {
    Gamer& guest = start(joining("feature_power_armor = false"));
    ASSERT_TRUE(play_until([&] { return guest.features_off.any() && !guest.hud.empty(); }));
    EXPECT_EQ(guest.features_off, fallout4::FeatureSet().set(index_of(fallout4::Feature::power_armor)));
    guest.pressed.insert(check_key);
    frame();
    EXPECT_EQ(guest.self_checks, 1);
    EXPECT_FALSE(guest.player_read || guest.on_server);

    start(hosting());
    ASSERT_TRUE(proxies_become(1, guest));
    EXPECT_TRUE(guest.on_server);
    guest.pressed.insert(toggle_key);
    EXPECT_TRUE(play_until([&] { return !guest.on_server; }));
}

TEST_F(PlayingOnline, StaysOfflineUntilAskedWhenSoConfigured) {
    Gamer& host = start(hosting("join_on_start = false"));
    host.pressed.insert(list_key);
    ASSERT_TRUE(told(host, "You are offline"));
    host.pressed.insert(toggle_key);
    EXPECT_TRUE(told(host, "Hosting"));
}

TEST_F(PlayingOnline, TheMainMenuLeavesTheServerAndPlayingRejoins) {
    Gamer& host = start(hosting());
    Gamer& guest = start(joining("name = 'Nora'"));
    ASSERT_TRUE(proxies_become(1, guest));
    ASSERT_TRUE(proxies_become(1, host));
    guest.in_main_menu = true;
    ASSERT_TRUE(told(host, "Nora left"));
    EXPECT_EQ(guest.proxies(), 0U);
    guest.in_main_menu = false;
    EXPECT_TRUE(proxies_become(1, guest));
}

TEST_F(PlayingOnline, TimeAndWeatherAreSharedUnlessDeclinedAndWeatherReturnsOnLeaving) {
    const FormRef rain{FormId{0x1CA7E4}};
    const Gamer& host = start(hosting("share_sky = true"), {.hour = 20, .days_passed = 3, .weather = rain});
    ASSERT_TRUE(told(host, "Connected"));  // Whoever joins first leads.
    Gamer& own_time = start(joining("shared_time = false"));
    Gamer& own_weather = start(joining("shared_weather = false"));
    const auto sky_of = [](Gamer& gamer) { return gamer.heavens.read_sky().value_or(Sky{}); };
    ASSERT_TRUE(play_until([&] { return sky_of(own_time).weather == rain && sky_of(own_weather).hour > 19; }));
    EXPECT_EQ(sky_of(own_time).hour, 12);
    EXPECT_FALSE(sky_of(own_weather).weather);

    own_time.pressed.insert(toggle_key);
    frame();
    EXPECT_FALSE(sky_of(own_time).weather);
}

TEST_F(PlayingOnline, ASleeperWhoRejoinsIsNotSentRoundTheClock) {
    const FormRef rain{FormId{0x1CA7E4}};
    const Gamer& host = start(hosting("share_sky = true"), {.hour = 20, .days_passed = 3, .weather = rain});
    ASSERT_TRUE(told(host, "Connected"));
    Gamer& sleeper = start(joining());
    const auto sky = [&] { return sleeper.heavens.read_sky().value_or(Sky{}); };
    ASSERT_TRUE(play_until([&] { return sky().hour > 19; }));
    sleeper.heavens.pass_hours(8);

    sleeper.pressed.insert(toggle_key);
    frame();
    ASSERT_FALSE(sky().weather);
    sleeper.pressed.insert(toggle_key);
    ASSERT_TRUE(play_until([&] { return sky().weather == rain; }));
    EXPECT_NEAR(sky().hour, 4, 0.5);
}

}  // namespace
}  // namespace cwo::plugin
