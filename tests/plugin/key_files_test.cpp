#include "plugin/key_files.hpp"

#include <gtest/gtest.h>

#include "fallout4/scratch_folder.hpp"
#include "store/data_files.hpp"

namespace cwo::plugin {
namespace {

struct MovingKeys : testing::Test {
    static PublicKey key_in(const store::Path& file) { return store::load_or_create_keys(file).public_key; }

    test::ScratchFolder scratch;
    store::Path documents = scratch.path() / "Documents";
    store::Path local = scratch.path() / "Local" / "Fallout4";
    PublicKey player = store::player_keys(documents).public_key;
    PublicKey server = store::server_keys(documents).public_key;
};

TEST_F(MovingKeys, BothLeaveDocumentsAndStayTheSame) {
    for (int launch = 0; launch < 2; ++launch) {
        const KeyFiles files = move_keys(documents, local);
        EXPECT_EQ(files.player, local / "player.key");
        EXPECT_EQ(key_in(files.player), player);
        EXPECT_EQ(key_in(files.server), server);
        EXPECT_TRUE(std::filesystem::is_empty(documents));
    }
}

TEST_F(MovingKeys, MoveThatWasCutShortIsFinished) {
    store::create_private_file(local / "player.key", store::read_file(documents / "player.key", 4096).value());
    EXPECT_EQ(key_in(move_keys(documents, local).player), player);
    EXPECT_TRUE(std::filesystem::is_empty(documents));
}

TEST_F(MovingKeys, KeyThatArrivesFromAnotherPcReplacesNothingAndIsKept) {
    const PublicKey own = store::player_keys(local).public_key;
    EXPECT_EQ(key_in(move_keys(documents, local).player), own);
    EXPECT_EQ(store::player_keys(documents).public_key, player);
}

TEST_F(MovingKeys, KeyThatCannotBeMovedIsUsedWhereItIs) {
    scratch.write("Local", "a file where the folder should be");
    const KeyFiles files = move_keys(documents, local);
    EXPECT_EQ(files.player, documents / "player.key");
    EXPECT_EQ(key_in(files.player), player);
}

}  // namespace
}  // namespace cwo::plugin
