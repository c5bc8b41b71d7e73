#include "store/data_files.hpp"
#include "store/fixtures.hpp"
#include "wire/keys.hpp"

namespace cwo::store {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct EditedBans : testing::Test {
    void write(const std::string& entries) const {
        replace_private_file(folder / "bans.toml", "format = 1\n" + entries);
    }

    std::optional<Instant> expiry(const std::string& written) const {
        write("[[ban]]\naddress = 'a'\nexpires = " + written);
        return load_bans(folder.path()).at(0).expires;
    }

    ScratchFolder folder;
};

TEST_F(EditedBans, ExpiryMayBeWrittenAsADate) {
    const Instant new_year = from_unix_seconds(1'798'761'600);
    for (const char* written :
         {"1798761600", "20270101", "2027-01-01", "'2027-01-01'", "'20270101'", "2027-01-01T02:00:00+02:00"})
        EXPECT_EQ(expiry(written), new_year) << written;
    EXPECT_EQ(expiry("'2027-01-01 18:30'"), new_year + 18h + 30min);
}

TEST_F(EditedBans, ExpiryThatIsNoDateIsRefusedWithItsLine) {
    for (const char* written :
         {"2027", "3600", "0", "20271301", "2027-02-30", "'tomorrow'", "'01-02-2027'", "1.5", "1798761600000"})
        EXPECT_THAT(error_of([&] { expiry(written); }), AllOf(HasSubstr("line 4"), HasSubstr("write a date")))
            << written;
}

TEST_F(EditedBans, IdentityMayBePastedAsTheListPrintsIt) {
    write("[[ban]]\nidentity = 'key:" + wire::key_to_text({9}) + "'");
    EXPECT_EQ(load_bans(folder.path()).at(0).identity, PublicKey{9});
}

TEST_F(EditedBans, ChangeKeepsEveryCommentAndTheOtherEntriesAsWritten) {
    const std::string kept = "\n[[ban]] # Appealed\naddress   = 'b'\nexpires = 2099-01-01 # Ask Piper\n# The end\n";
    write("# Our rules\n[[ban]]\naddress = 'a' # Twice\nreason = \"not \\\" # a comment\"\n" + kept);
    rule_list(folder.path(), RuleKind::ban).edit([](std::vector<Ban>& bans) {
        bans.erase(bans.begin());
        bans.push_back({.network = "c"});
    });
    EXPECT_EQ(content_of(folder / "bans.toml"),
              "format = 1\n# Our rules\n# Twice\n" + kept + "\n[[ban]]\naddress = \"c\"\n");
}

TEST_F(EditedBans, ListWrittenInlineKeepsItsEntriesAndComments) {
    for (const char* inline_list : {"ban = [{address = 'a'}] # Old\n", "ban = [] # Old\n"}) {
        write(inline_list);
        std::vector<Ban> bans = load_bans(folder.path());
        bans.push_back({.network = "b"});
        save_bans(folder.path(), bans);
        EXPECT_EQ(load_bans(folder.path()), bans);
        EXPECT_THAT(content_of(folder / "bans.toml"), AllOf(HasSubstr("# Old\n"), Not(HasSubstr("ban = "))));
    }
}

#ifndef _WIN32
TEST_F(EditedBans, LinkedListIsChangedWhereItLies) {
    write("");
    std::filesystem::create_directory(folder / "other");
    std::filesystem::create_symlink(folder / "bans.toml", folder / "other" / "bans.toml");
    save_bans(folder / "other", {{.network = "a"}});
    EXPECT_EQ(load_bans(folder.path()).size(), 1U);
}
#endif

}  // namespace
}  // namespace cwo::store
