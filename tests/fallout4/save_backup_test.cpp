#include "fallout4/save_backup.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "fallout4/backup_gate.hpp"
#include "fallout4/scratch_folder.hpp"
#include "model/time.hpp"

namespace cwo::fallout4 {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Optional;

struct SaveBackup : testing::Test {
    std::vector<std::string> folders() const {
        std::vector<std::string> names;
        for (const auto& entry : fs::directory_iterator(backups)) names.push_back(entry.path().filename().string());
        std::ranges::sort(names);
        return names;
    }

    void open_gate() {
        while (!gate.open()) std::this_thread::sleep_for(1ms);
    }

    test::ScratchFolder home;
    fs::path backups = home.path() / "Ours/Backups";
    BackupGate gate{home.path(), backups};
};

TEST_F(SaveBackup, ASaveIsFoundByNameWithOrWithoutItsExtensionOrFolder) {
    const fs::path save = home.write("Saves/Save1_Dr. Nora.fos", "save");
    EXPECT_EQ(find_save(home.path(), "Save1_Dr. Nora"), save);
    EXPECT_EQ(find_save(home.path(), "elsewhere/Save1_Dr. Nora.fos"), save);
    EXPECT_EQ(find_save(home.path(), "Save2"), std::nullopt);
    EXPECT_EQ(find_save(home.path() / "absent", "Save1"), std::nullopt);
}

TEST_F(SaveBackup, AModManagersNewerSaveIsPreferred) {
    const fs::path old = home.write("Saves/Quicksave0.fos", "old");
    const fs::path managed = home.write("__MO_Saves/Quicksave0.fos", "new");
    fs::last_write_time(old, fs::last_write_time(managed) - 1h);
    EXPECT_EQ(find_save(home.path(), "Quicksave0"), managed);
}

TEST_F(SaveBackup, TheLastFiveAreKeptAndThePlayersOwnFoldersLeftAlone) {
    home.write("Ours/Backups/1 keep this/a.fos", "mine");
    for (int launch = 1; launch <= 7; ++launch)
        back_up_save(home.write("Saves/a.fos", std::to_string(launch)), backups);
    EXPECT_THAT(folders(), testing::ElementsAre("0003", "0004", "0005", "0006", "0007", "1 keep this"));
    EXPECT_EQ(home.read(backups / "0003/a.fos"), "3");
}

TEST_F(SaveBackup, AFailedCopyPushesOutNoGoodOne) {
    for (std::size_t i = 0; i < kept_backups; ++i) back_up_save(home.write("Saves/a.fos", "a"), backups);
    EXPECT_THROW(back_up_save(home.path() / "Saves/gone.fos", backups), fs::filesystem_error);
    EXPECT_THAT(folders(), testing::IsSupersetOf({"0001", "0002", "0003", "0004", "0005"}));
    EXPECT_EQ(back_up_save(home.path() / "Saves/a.fos", backups), backups / "0006");
}

TEST_F(SaveBackup, TheGateOpensOnlyAfterCopyingTheLoadedSaveAndItsCoSaveOnce) {
    home.write("Saves/a.fos", "save");
    home.write("Saves/a.f4se", "co-save");
    gate.note_load("a");
    open_gate();
    EXPECT_EQ(home.read(backups / "0001/a.fos"), "save");
    EXPECT_EQ(home.read(backups / "0001/a.f4se"), "co-save");
    gate.note_load("a");
    open_gate();
    EXPECT_THAT(folders(), testing::ElementsAre("0001"));
    EXPECT_EQ(gate.take_warning(), std::nullopt);
}

TEST_F(SaveBackup, ALaterSaveStandsInForOneThatIsGone) {
    home.write("Saves/later.fos", "later");
    gate.note_load("deleted");
    gate.note_save("later");
    open_gate();
    EXPECT_EQ(home.read(backups / "0001/later.fos"), "later");
}

TEST_F(SaveBackup, ANewGameHasNothingToWarnOf) {
    open_gate();
    EXPECT_EQ(gate.take_warning(), std::nullopt);
}

TEST_F(SaveBackup, ASaveThatCannotBeFoundIsWarnedOfOnce) {
    gate.note_load("Save9");
    open_gate();
    EXPECT_THAT(gate.take_warning(), Optional(HasSubstr("not backed up: there is no Save9")));
    EXPECT_EQ(gate.take_warning(), std::nullopt);
}

TEST_F(SaveBackup, ACopyThatFailsIsWarnedOf) {
    home.write("Saves/a.fos", "save");
    home.write("Ours", "a file where the folder should be");
    gate.note_load("a");
    open_gate();
    EXPECT_THAT(gate.take_warning(), Optional(HasSubstr("not backed up to")));
}

}  // namespace
}  // namespace cwo::fallout4
