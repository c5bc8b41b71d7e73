#include "host/host.hpp"

#include <gmock/gmock.h>

#include <future>

#include "fallout4/scratch_folder.hpp"
#include "store/data_files.hpp"

namespace cwo::host {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

struct Hosting : testing::Test {
    Hosting() {
        settings.port = 0;
        settings.discovery = false;
        settings.data = folder.path();
    }

    test::ScratchFolder folder;
    Settings settings;
};

TEST_F(Hosting, ARestartHasThePortAtOnceAndKeepsTheInvite) {
    std::optional<Host> host(settings);
    settings.port = host->bound().port;
    const auto invites = host->reach().invites;
    host.emplace(settings);
    EXPECT_EQ(host->reach().invites, invites);
}

TEST_F(Hosting, ThePublicAddressChangesAtOnceUnlessItComesWithWhatNeedsARestart) {
    Host host(settings);
    settings.public_address = {"example.org", 9};
    EXPECT_THAT(host.change_settings(settings), IsEmpty());
    settings.public_address = {"example.com", 9};
    settings.share_sky = true;
    EXPECT_THAT(host.change_settings(settings), ElementsAre("share_sky"));
    EXPECT_THAT(host.reach().invites,
                ElementsAre(testing::Property(&Invite::text, StartsWith("cwo://example.org:9#"))));
}

TEST_F(Hosting, ADamagedBanListStopsTheStart) {
    folder.write("bans.toml", "format = 1\n[[ban]]\n");
    EXPECT_THROW(Host{settings}, store::FileError);
}

TEST_F(Hosting, OrdersFromSeveralThreadsAllHold) {
    std::vector<Ban> bans;
    for (std::uint8_t index = 0; index < 9; ++index) bans.push_back({.identity = PublicKey{index}});
    store::save_bans(folder.path(), bans);
    Host host(settings);
    std::vector<std::future<std::string>> orders;
    for (std::size_t index = 1; index < bans.size(); ++index)
        orders.push_back(std::async(std::launch::async, [&, index] {
            return host.moderation().lift(RuleKind::ban, {}, rule_id(bans[index]));
        }));
    for (auto& order : orders) order.get();
    EXPECT_THAT(store::load_bans(folder.path()), ElementsAre(bans.front()));
    EXPECT_THAT(host.moderation().rules(RuleKind::ban, {}), SizeIs(1));
}

TEST_F(Hosting, TwoServersOnOneFolderLoseNoBanAndEachEnforcesAll) {
    Host first(settings);
    Host second(settings);
    const auto ban_ten = [](Host* host, int from) {
        for (int last = from; last < from + 10; ++last) host->moderation().ban({}, {fmt::format("203.0.113.{}", last)});
    };
    auto other = std::async(std::launch::async, ban_ten, &second, 10);
    ban_ten(&first, 0);
    other.get();
    EXPECT_THAT(store::load_bans(folder.path()), SizeIs(20));
    EXPECT_THAT(first.moderation().rules(RuleKind::ban, {}), SizeIs(20));
    EXPECT_EQ(second.moderation().actions({}, {}).total, 20U);
}

TEST_F(Hosting, ReloadTakesWhatItCanAndNamesTheRest) {
    settings.reread = [wanted = settings](const std::optional<std::string>& text) {
        Settings read = wanted;
        read_server_config("server.toml", read, text);
        return read;
    };
    Host host(settings);
    const Reloaded done = host.reload("motd = 'Hello'\nshare_sky = true");
    EXPECT_EQ(done.message, "Reloaded, and changed motd. Restart the server to change share_sky.");
    EXPECT_THROW(host.reload("motd = 'Bye'\nmax_players = 0"), Refusal);
    EXPECT_EQ(host.relay().ask([](relay::Relay& relay, Instant) { return relay.settings().motd; }), "Hello");
    EXPECT_FALSE(host.settings().share_sky);
    host.reload("approval = true");
    EXPECT_THAT(host.reload("").message, testing::HasSubstr("Anyone who can reach"));
}

}  // namespace
}  // namespace cwo::host
