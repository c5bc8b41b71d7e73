#include <thread>

#include "store/data_files.hpp"
#include "store/fixtures.hpp"
#include "store/pins.hpp"
#include "store/secrets.hpp"

namespace cwo::store {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

PublicKey key_of(std::uint8_t first) { return {first}; }

struct DataFolder : testing::Test {
    ScratchFolder folder;
};

TEST_F(DataFolder, ReplacedFileHasTheNewContentAndLeavesNothingBehind) {
    replace_private_file(folder / "a", "old and long");
    replace_private_file(folder / "a", "new");
    create_private_file(folder / "a", "too late");
    EXPECT_EQ(content_of(folder / "a"), "new");
    EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(DataFolder, FileHoldsOnlyItsExactBytes) {
    const std::string bytes(40'000, 'a');
    EXPECT_FALSE(file_holds(folder / "a", ""));
    replace_private_file(folder / "a", bytes);
    EXPECT_TRUE(file_holds(folder / "a", bytes));
    EXPECT_FALSE(file_holds(folder / "a", bytes + 'a'));
    EXPECT_FALSE(file_holds(folder / "a", bytes.substr(1)));
    EXPECT_FALSE(file_holds(folder / "a", bytes.substr(1) + 'b'));
    fs::create_directory(folder / "b");
    EXPECT_FALSE(file_holds(folder / "b", ""));
}

TEST_F(DataFolder, DraftOfAKilledWriterIsSweptOnceItIsOld) {
    replace_private_file(folder / "a.draft-old", "half");
    replace_private_file(folder / "a.draft-young", "half");
    fs::last_write_time(folder / "a.draft-old", fs::file_time_type::clock::now() - 1h);
    replace_private_file(folder / "a", "whole");
    EXPECT_FALSE(fs::exists(folder / "a.draft-old"));
    EXPECT_TRUE(fs::exists(folder / "a.draft-young"));
}

TEST_F(DataFolder, WriteThatFailsNamesTheFile) {
    replace_private_file(folder / "file", "");
    EXPECT_THAT(error_of([&] { replace_private_file(folder / "file" / "a.key", "x"); }),
                AllOf(HasSubstr("Cannot write"), HasSubstr("a.key")));
}

#ifndef _WIN32
TEST_F(DataFolder, SecretsArePrivateToTheUser) {
    server_keys(folder / "data");
    EXPECT_EQ(fs::status(folder / "data").permissions(), fs::perms::owner_all);
    EXPECT_EQ(fs::status(folder / "data/server.key").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}
#endif

TEST_F(DataFolder, KeysAndTokenLast) {
    EXPECT_EQ(existing_panel_token(folder.path()), std::nullopt);
    const std::string token = panel_token(folder.path());
    const wire::KeyPair keys = server_keys(folder.path());
    EXPECT_EQ(panel_token(folder.path()), token);
    EXPECT_EQ(server_keys(folder.path()).secret, keys.secret);
    EXPECT_NE(player_keys(folder.path()).secret, keys.secret);
    EXPECT_NE(panel_token(folder / "other"), token);
}

TEST_F(DataFolder, ProgramsThatStartTogetherAgreeOnOneKey) {
    std::array<PublicKey, 4> seen{};
    std::vector<std::jthread> starters;
    starters.reserve(seen.size());
    for (PublicKey& key : seen) starters.emplace_back([&] { key = server_keys(folder.path()).public_key; });
    starters.clear();
    EXPECT_THAT(seen, testing::Each(server_keys(folder.path()).public_key));
}

TEST_F(DataFolder, DamagedKeyIsNamedAndNeverReplaced) {
    const Path file = folder / "server.key";
    server_keys(folder.path());
    const std::string whole = content_of(file);
    std::string one_letter_off = whole;
    char& letter = one_letter_off[whole.find("secret = ") + 20];
    letter = letter == 'A' ? 'B' : 'A';
    for (const std::string& damaged :
         {std::string(), std::string(200, '\0'), whole.substr(0, whole.size() - 9), one_letter_off}) {
        replace_private_file(file, damaged);
        EXPECT_THAT(error_of([&] { server_keys(folder.path()); }),
                    AllOf(HasSubstr("Damaged"), HasSubstr(to_utf8(file))));
        EXPECT_EQ(content_of(file), damaged);
    }
}

TEST_F(DataFolder, FileFromANewerVersionIsNotCalledDamaged) {
    replace_private_file(folder / "bans.toml", "appeal = true\nformat = 2\n");
    EXPECT_THAT(error_of([&] { load_bans(folder.path()); }), HasSubstr("bans.toml has format 2, from a newer"));
}

TEST_F(DataFolder, BansComeBackAsTheyWereSaved) {
    EXPECT_TRUE(load_bans(folder.path()).empty());
    const std::vector<Ban> bans{{key_of(1), "", "Zoë \"\\ '''", "# [[ban]]", from_unix_seconds(2e9)},
                                {std::nullopt, "2001:db8::/64", "", "", std::nullopt}};
    save_bans(folder.path(), bans);
    EXPECT_EQ(load_bans(folder.path()), bans);
}

TEST_F(DataFolder, NoNameCanDamageTheBanList) {
    for (const std::string& name : {std::string("a\nformat = 9"), std::string("\xFF\0\x7F", 3), std::string("\uFFFD"),
                                    std::string(128, '.'), std::string(128, '\\'), std::string("\uFEFF\u2028")}) {
        save_bans(folder.path(), {{.identity = key_of(1), .name = name, .reason = name + name + name + name}});
        EXPECT_EQ(load_bans(folder.path()).size(), 1U);
    }
}

TEST_F(DataFolder, BanOnNobodyIsDamage) {
    replace_private_file(folder / "bans.toml", "format = 1\n[[ban]]\nname = 'x'\n");
    EXPECT_THAT(error_of([&] { load_bans(folder.path()); }), HasSubstr("ban number 1 has neither"));
}

TEST_F(DataFolder, FullBanListRefusesMoreAndKeepsWhatItHas) {
    save_bans(folder.path(), {{key_of(1)}});
    const std::vector<Ban> too_many(max_rules + 1, {key_of(2)});
    EXPECT_THAT(error_of([&] { save_bans(folder.path(), too_many); }), HasSubstr("is full"));
    EXPECT_EQ(load_bans(folder.path()).size(), 1U);
}

TEST_F(DataFolder, PinBelongsToOneHostAndPort) {
    const Path file = pin_file(folder.path());
    save_pin(file, {"Example.org", 7777}, key_of(1));
    save_pin(file, {"2001:db8::1", 7777}, key_of(2));
    save_pin(file, {"2001:db8::1", 7777}, key_of(3));
    EXPECT_EQ(find_pin(file, {"example.ORG", 7777}), key_of(1));
    EXPECT_EQ(find_pin(file, {"example.org", 7778}), std::nullopt);
    EXPECT_EQ(find_pin(file, {"2001:db8::1", 7777}), key_of(3));
}

TEST_F(DataFolder, OldestPinMakesRoom) {
    const Path file = pin_file(folder.path());
    std::string full = "format = 1\n";
    for (std::size_t port = 1; port <= max_pins; ++port) {
        full += fmt::format("[[server]]\naddress = 'a:{}'\nkey = '{}'\n", port, wire::key_to_text(key_of(1)));
    }
    replace_private_file(file, full);
    save_pin(file, {"b", 1}, key_of(2));
    EXPECT_EQ(find_pin(file, {"a", 1}), std::nullopt);
    EXPECT_EQ(find_pin(file, {"a", 2}), key_of(1));
}

TEST_F(DataFolder, ClientFindsTheKeyThatItRemembered) {
    struct {
        wire::ServerAddress server{"example.org"};
        std::optional<PublicKey> pin;
        std::string pin_file;
        std::function<void(const PublicKey&)> remember_key;
    } options;
    use_pins(options, folder.path());
    EXPECT_EQ(options.pin, std::nullopt);
    options.remember_key(key_of(7));
    use_pins(options, folder.path());
    EXPECT_EQ(options.pin, key_of(7));
    EXPECT_THAT(content_of(path_from_utf8(options.pin_file)), HasSubstr("example.org:7777"));
}

}  // namespace
}  // namespace cwo::store
