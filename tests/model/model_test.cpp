#include <gtest/gtest.h>

#include "model/load_order.hpp"
#include "model/place.hpp"
#include "model/profile.hpp"
#include "model/text.hpp"

namespace cwo {
namespace {

const LoadOrder mine{{PluginName("Fallout4.esm"), PluginName("Hats.esp"), PluginName("Coats.esp")},
                     {PluginName("Pins.esl"), PluginName("Rooms.esl")}};
const LoadOrder theirs{{PluginName("FALLOUT4.ESM"), PluginName("coats.esp")},
                       {PluginName("rooms.ESL"), PluginName("Hats.esp")}};

TEST(LoadOrder, FormFollowsItsPluginToAnotherIndexInAnyCase) {
    EXPECT_EQ(theirs.resolve(mine.describe(FormId{0x02001234})), FormId{0x01001234});
    EXPECT_EQ(theirs.resolve(mine.describe(FormId{0xFE001801})), FormId{0xFE000801});
}

TEST(LoadOrder, PluginMayBeLightOnOneSideOnly) {
    EXPECT_EQ(theirs.resolve(mine.describe(FormId{0x01000800})), FormId{0xFE001800});
    EXPECT_EQ(mine.resolve(theirs.describe(FormId{0xFE001800})), FormId{0x01000800});
    EXPECT_EQ(theirs.resolve(mine.describe(FormId{0x01012345})), std::nullopt);
}

TEST(LoadOrder, MissingPluginResolvesToNothing) {
    EXPECT_EQ(theirs.resolve(mine.describe(FormId{0xFE000800})), std::nullopt);
}

TEST(LoadOrder, FormWithoutANameKeepsItsRawId) {
    EXPECT_FALSE(mine.describe(FormId{0xFF000800}).plugin.known());
    EXPECT_EQ(theirs.resolve({FormId{0x02001234}}), FormId{0x02001234});
}

TEST(Form, ComparesByNameWhenBothHaveOneElseByRawId) {
    EXPECT_TRUE(same_form(mine.describe(FormId{0x02001234}), theirs.describe(FormId{0x01001234})));
    EXPECT_FALSE(same_form(mine.describe(FormId{0x01001234}), theirs.describe(FormId{0x01001234})));
    EXPECT_TRUE(same_form(mine.describe(FormId{0x01001234}), {FormId{0x01001234}}));
}

TEST(Form, IdIsOneToEightHexDigits) {
    EXPECT_EQ(parse_form_id("dd60"), FormId{0xDD60});
    for (const auto* bad : {"", "0x3C", "123456789", "-1", "3C ", "g"}) EXPECT_EQ(parse_form_id(bad), std::nullopt);
    EXPECT_EQ(to_hex(FormId{0xDD60}), "0000DD60");
}

TEST(Place, OnlyAStepOnFootOverAnOutdoorBorderKeepsThePath) {
    const Place south{{FormId{0xDD60}}, {FormId{0x3C}}};
    const Place north{{FormId{0xDD3F}}, {FormId{0x3C}}};
    const Place cellar{{FormId{0xA36EA}}};
    EXPECT_FALSE(breaks_path(MovementType::cell_change, south, north, {0, 511, 0}));
    EXPECT_TRUE(breaks_path(MovementType::cell_change, south, north, {0, 512, 0}));
    EXPECT_TRUE(breaks_path(MovementType::normal, south, cellar, {}));
    EXPECT_TRUE(breaks_path(MovementType::cell_change, cellar, cellar, {}));
    EXPECT_TRUE(breaks_path(MovementType::teleport, south, south, {1, 0, 0}));
    EXPECT_FALSE(breaks_path(MovementType::normal, south, south, {900, 0, 0}));
}

TEST(Profile, AbsentPartKeepsAndEqualPartIsNoChange) {
    Profile kept{.name = share<std::string>("Nora"), .equipment = share(Equipment{{"body", {FormId{1}}}})};
    const Profile before = kept;
    const Profile changes = kept.merge({.name = share<std::string>("Nora"), .appearance = share(Appearance{})});
    EXPECT_EQ(kept.name, before.name);
    EXPECT_EQ(kept.equipment, before.equipment);
    EXPECT_FALSE(changes.name);
    EXPECT_TRUE(changes.appearance);
    EXPECT_EQ(kept.changed_since(before), changes);
}

TEST(Text, ControlsAndBrokenBytesNeverReachATerminal) {
    EXPECT_EQ(printable("a\nb\x1b[2J\xc2\x9b\xff \xe2\x80\xae Zo\xc3\xab"), "a?b?[2J?? ? Zo\xc3\xab");
}

TEST(Text, ClippingKeepsCharactersWhole) {
    EXPECT_EQ(clipped_utf8("Zo\xc3\xab", 3), "Zo");
    EXPECT_FALSE(is_utf8("\xc0\x80"));
    EXPECT_FALSE(is_utf8("\xed\xa0\x80"));
    EXPECT_TRUE(is_utf8("\xf0\x9f\x99\x82"));
}

}  // namespace
}  // namespace cwo
