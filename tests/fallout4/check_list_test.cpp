#include "fallout4/check_list.hpp"

#include <gmock/gmock.h>

namespace cwo::fallout4 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(CheckList, GivesEachFeatureItsGravestVerdictAndLeavesOutWhatCannotBeTried) {
    FeatureSwitches switches;
    switches.turn_off(Feature::aim, "no ID");
    CheckList list(switches);
    const auto yes = [] { return true; };
    const auto never_begun = [] { ADD_FAILURE(); };
    list.add({Feature::proxies, "it has 3D", {}, {}, yes});
    list.add({Feature::gear, "it is dressed", {Feature::proxies}, {}, [] { return false; }});
    list.add({Feature::gear, "it is armed", {}, {}, yes});
    list.add({Feature::item_mods, "it has mods", {Feature::gear}, never_begun, yes});
    list.add({Feature::aim, "it aims", {}, never_begun, yes});
    list.add({Feature::weather, "it rains", {}, never_begun, yes, [] { return "you are indoors"; }});
    list.add({Feature::hud, "you saw it"});
    for (Duration now{}; !list.run(now); now += 16ms) ASSERT_LT(now, 4s);

    EXPECT_THAT(list.failed_features(), ElementsAre("gear"));
    for (const char* part : {"proxies: passed", "\ngear: FAILED\r\n    NO: it is dressed\r\n    yes: it is armed",
                             "aim: off (no ID)", "item mods: not tried\r\n    not tried, since gear failed",
                             "since you are indoors", "HUD: cannot be read back"})
        EXPECT_THAT(list.report(), HasSubstr(part));
}

TEST(CheckList, SummaryNamesTheFirstFewFailuresInThePlayersWords) {
    FeatureSwitches switches;
    CheckList list(switches);
    EXPECT_EQ(list.summary(), "Self-check: nothing failed.");
    switches.turn_off(Feature::hud, "no ID");
    for (const Feature feature : {Feature::proxies, Feature::proxy_names, Feature::looks, Feature::faces, Feature::aim})
        list.add({feature, "it works", {}, {}, [] { return false; }});
    for (Duration now{}; !list.run(now);) now += 1s;
    EXPECT_EQ(list.summary(),
              "Self-check: failed at showing other players; showing their names; showing their build; and 2 more. "
              "Off, and so not tried: showing messages.");
}

TEST(CheckList, AResultMustStillHoldWhenItHasBeenShown) {
    const FeatureSwitches switches;
    CheckList list(switches);
    Duration now{};
    list.add({Feature::proxies, "it stays", {}, {}, [&] { return now < 500ms; }, {}, 1s});
    while (!list.run(now)) now += 100ms;
    EXPECT_EQ(now, 4s);
    EXPECT_THAT(list.failed_features(), ElementsAre("proxies"));
}

}  // namespace
}  // namespace cwo::fallout4
