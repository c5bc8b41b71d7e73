#include "host/settings.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "store/config.hpp"

namespace cwo::host {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Settings server_config(std::string_view toml) {
    Settings settings;
    store::Settings keys;
    for (ConfigKey& key : server_config_keys(settings, "base")) keys.push_back(key.setting);
    store::parse_config(toml, "server.toml", keys);
    return settings;
}

Settings game_config(std::string_view toml) {
    Settings settings = game_defaults();
    store::parse_config(toml, "game.toml", game_config_keys(settings));
    return settings;
}

std::string source_file(const char* name) {
    return store::read_file(store::path_from_utf8(CWO_SOURCE_DIR) / name, store::max_config_bytes).value();
}

TEST(HostSettings, TheReleasedDefaultsHold) {
    const Settings server = server_config("");
    const Settings game = game_config("");
    EXPECT_EQ(server.name, "Commonwealth Online");
    EXPECT_EQ(game.name, "Fallout 4");
    EXPECT_EQ(server.panel, PanelChoice{});
    EXPECT_THAT(keys_needing_restart(server, game), ElementsAre("http"));
    Settings changed = server;
    EXPECT_THAT(take_live_settings(changed, game), ElementsAre("name"));
    EXPECT_EQ(std::tie(server.bind, server.port, server.discovery_port), std::tuple("127.0.0.1", 7777, 7778));
    EXPECT_EQ(std::tie(server.max_players, server.max_per_address), std::tuple(100U, 16U));
    EXPECT_TRUE(server.discovery && server.password.empty() && server.recording.empty() && server.data.empty());
    EXPECT_FALSE(server.secure_only || server.share_sky || server.public_address);
}

TEST(HostSettings, EachReleasedKeyReachesItsOwnMember) {
    const Settings read = server_config(R"(
        bind = "[::1]"
        port = 1
        public_address = "example.org:2"
        name = "Sanctum"
        password = "secret"
        secure_only = true
        max_players = 3
        max_per_address = 4
        http = "5"
        discovery = false
        discovery_port = 6
        record = "session.jsonl"
        data = "state"
        log_level = "error")");
    EXPECT_EQ(std::tie(read.bind, read.name, read.password), std::tuple("::1", "Sanctum", "secret"));
    EXPECT_EQ(std::tie(read.port, read.max_players, read.max_per_address, read.discovery_port),
              std::tuple(1, 3U, 4U, 6));
    EXPECT_EQ(read.public_address, (wire::ServerAddress{"example.org", 2}));
    EXPECT_EQ(read.panel.address, (wire::ServerAddress{"127.0.0.1", 5}));
    EXPECT_EQ(std::tie(read.secure_only, read.share_sky, read.discovery), std::tuple(true, false, false));
    EXPECT_EQ(read.recording, store::Path("base") / "session.jsonl");
    EXPECT_EQ(read.data, store::Path("base") / "state");
    EXPECT_EQ(read.log_level, log::Level::error);
    EXPECT_TRUE(server_config("share_sky = true").share_sky);
}

TEST(HostSettings, TheGameNamesItsServerByAKeyOfItsOwnAndHasNoPanel) {
    EXPECT_EQ(game_config("server_name = 'Home'").name, "Home");
    EXPECT_THROW(game_config("http = '7780'"), store::ConfigError);
}

TEST(HostSettings, OnlyTheGameBindsByNameAndOnlyTheProgramTakesAFreePort) {
    EXPECT_EQ(game_config("bind = 'my-pc'").bind, "my-pc");
    EXPECT_THROW(server_config("bind = 'my-pc'"), store::ConfigError);
    EXPECT_EQ(server_config("port = 0").port, 0);
    EXPECT_THROW(game_config("port = 0"), store::ConfigError);
}

TEST(HostSettings, WhatNeedsARestartIsNamed) {
    const Settings running = server_config("port = 1");
    EXPECT_THAT(keys_needing_restart(running, server_config("port = 1\npublic_address = 'example.org'")), IsEmpty());
    EXPECT_THAT(keys_needing_restart(running, server_config("share_sky = true")), ElementsAre("port", "share_sky"));
}

TEST(HostSettings, PathWithAShellVariableIsRefusedWithTheRemedy) {
    for (const char* path : {R"(%APPDATA%\cwo)", "$HOME/cwo", "/srv/${USER}", R"(C:\Users\%USERNAME%\cwo)"}) {
        EXPECT_THAT([&] { server_config(fmt::format("data = '{}'", path)); },
                    testing::ThrowsMessage<store::ConfigError>(HasSubstr("write the whole path")));
    }
    for (const char* path : {"100%", "5% of 10%", "cash$", R"(\\pc\c$\cwo)"})
        EXPECT_NO_THROW(server_config(fmt::format("data = '{}'", path))) << path;
}

TEST(HostSettings, EveryRowIsInTheManualAndTheExampleConfigs) {
    Settings settings;
    for (const ConfigKey& key : server_config_keys(settings)) {
        std::string flag = "`--" + key.setting.key + '`';
        std::ranges::replace(flag, '_', '-');
        EXPECT_THAT(source_file("docs/server.md"), HasSubstr(flag));
        EXPECT_THAT(source_file("packaging/server.toml"), HasSubstr('#' + key.setting.key + " = "));
    }
    for (const store::Setting& key : game_config_keys(settings)) {
        EXPECT_THAT(source_file("docs/playing.md"), HasSubstr('`' + key.key + '`'));
        EXPECT_THAT(source_file("src/plugin/CommonwealthOnline.toml"), HasSubstr('\n' + key.key + " = "));
    }
}

}  // namespace
}  // namespace cwo::host
