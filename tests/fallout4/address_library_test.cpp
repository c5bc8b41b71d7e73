#include "fallout4/address_library.hpp"

#include <gmock/gmock.h>

#include <string>

#include "fallout4/game_version.hpp"

namespace cwo::fallout4 {
namespace {

std::string library_bytes(std::initializer_list<std::uint64_t> words) {
    std::string bytes;
    for (const std::uint64_t word : words)
        for (unsigned shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(word >> shift);
    return bytes;
}

auto damaged(const char* how) { return testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(how)); }

TEST(AddressLibrary, FindsEachIdAndNeverANeighbour) {
    const std::string bytes = library_bytes({3, 303410, 0x5AA4388, 633524, 0xD38E60, 1377793, 0xD74000});
    const AddressLibrary library(bytes);
    EXPECT_EQ(library.offset_of(303410), 0x5AA4388U);
    EXPECT_EQ(library.offset_of(633524), 0xD38E60U);
    EXPECT_EQ(library.offset_of(1377793), 0xD74000U);
    for (const std::uint64_t absent : {0U, 303409U, 303411U, 633525U, 1377794U})
        EXPECT_EQ(library.offset_of(absent), std::nullopt) << absent;
}

TEST(AddressLibrary, AFileCutAnywhereIsRefused) {
    const std::string whole = library_bytes({2, 1, 0x10, 2, 0x20});
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_THROW(AddressLibrary(std::string_view(whole).substr(0, size)), std::runtime_error) << size;
}

TEST(AddressLibrary, SaysHowAFileIsDamaged) {
    EXPECT_THAT([] { AddressLibrary(library_bytes({0})); }, damaged("no addresses"));
    EXPECT_THAT([] { AddressLibrary(library_bytes({3, 1, 0x10})); }, damaged("3 addresses but ends after 1"));
    EXPECT_THAT([] { AddressLibrary(library_bytes({2, 9, 0x10, 8, 0x20})); }, damaged("address 2 is out of order"));
    EXPECT_THAT([] { AddressLibrary(library_bytes({(1ULL << 60U) + 1, 1, 0x10})); }, damaged("ends after 1"));
}

TEST(GameVersion, KnowsTheThreeRuntimes) {
    EXPECT_EQ(GameVersion(0x10A0A30).runtime(), Runtime::original);
    EXPECT_EQ(GameVersion(0x10A3D80).runtime(), Runtime::next_gen);
    EXPECT_EQ(GameVersion(0x10B0890).runtime(), Runtime::anniversary);
    EXPECT_EQ(GameVersion(0x10B0F00).runtime(), Runtime::anniversary);
}

TEST(GameVersion, OthersAreUnknown) {
    for (const std::uint32_t packed : {0x10A0A20U, 0x10A3D40U, 0x10B0010U, 0x10C0F00U, 0x20B0F00U, 0x1020480U, 0U})
        EXPECT_EQ(GameVersion(packed).runtime(), std::nullopt) << GameVersion(packed).text();
}

TEST(GameVersion, TheStoreChangesTheSaveFolderAndNotTheLibrary) {
    const GameVersion gog(0x10A0A31);
    EXPECT_EQ(gog.runtime(), Runtime::original);
    EXPECT_EQ(gog.address_library_file(), "version-1-10-163-0.bin");
    EXPECT_EQ(gog.save_folder(), "Fallout4 GOG");
    EXPECT_EQ(GameVersion(0x10A0A30).save_folder(), "Fallout4");
    EXPECT_EQ(GameVersion(0x10A0A3F).save_folder(), "Fallout4");
}

}  // namespace
}  // namespace cwo::fallout4
