// Files as format 1 wrote them. People keep these, so every later version must open them: add to this, never edit it.
#include <sstream>

#include "store/data_files.hpp"
#include "store/fixtures.hpp"
#include "store/pins.hpp"
#include "store/recording_reader.hpp"
#include "store/secrets.hpp"

namespace cwo::store {
namespace {

struct FormatOne : testing::Test {
    ScratchFolder folder;
    // The first public key of RFC 7748, section 6.1.
    PublicKey key = wire::key_from_text("hSDwCYkwp1R0i33ctD73Wg2_Og0mOBr066SpjqqbTmo").value();
};

TEST_F(FormatOne, KeyPairAndTokenOpen) {
    replace_private_file(folder / "server.key", R"(# Commonwealth Online: a key pair. Keep this file to yourself.
format = 1
secret = "dwdtCnMYpX08FsFyUbJmRd9ML4frwJkqsXf7pR25LCo"
public = "hSDwCYkwp1R0i33ctD73Wg2_Og0mOBr066SpjqqbTmo"
)");
    replace_private_file(folder / "panel.token",
                         "format = 1\ntoken = \"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\"\n");
    EXPECT_EQ(server_keys(folder.path()).public_key, key);
    EXPECT_EQ(panel_token(folder.path()), std::string(43, 'A'));
}

TEST_F(FormatOne, BansOpen) {
    replace_private_file(folder / "bans.toml", R"(format = 1

[[ban]]
identity = "hSDwCYkwp1R0i33ctD73Wg2_Og0mOBr066SpjqqbTmo"
address = "2001:db8::/64"
name = "Raider"
reason = "spam"
expires = 2000000000
)");
    EXPECT_THAT(load_bans(folder.path()),
                testing::ElementsAre(Ban{key, "2001:db8::/64", "Raider", "spam", from_unix_seconds(2e9)}));
}

TEST_F(FormatOne, KnownServersOpen) {
    replace_private_file(folder / "known_servers.toml", R"(format = 1

[[server]]
address = "example.org:7777"
key = "hSDwCYkwp1R0i33ctD73Wg2_Og0mOBr066SpjqqbTmo"
)");
    EXPECT_EQ(find_pin(pin_file(folder.path()), {"example.org", 7777}), key);
}

TEST_F(FormatOne, RecordingOpens) {
    std::istringstream file(R"({"type":"recording","format":1}
{"type":"transform","playerId":3,"serverTime":10.5,"x":1.0,"y":2.0,"z":3.0,"angleZ":0.0,"cellId":"000A36EA"}
{"type":"disconnect","playerId":3,"serverTime":11.0}
)");
    RecordingReader reader(file, "session.jsonl");
    EXPECT_EQ(std::get<Transform>(reader.next().value()).server_time, from_unix_seconds(10.5));
    EXPECT_EQ(std::get<wire::Disconnect>(reader.next().value()).player, PlayerId{3});
    EXPECT_FALSE(reader.next());
}

}  // namespace
}  // namespace cwo::store
