#include <gmock/gmock.h>

#include <cstring>
#include <random>

#include "fallout4/crash_history.hpp"
#include "fallout4/scratch_folder.hpp"
#include "fallout4/trials.hpp"

namespace cwo::fallout4 {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::uint32_t main_thread = 4;
constexpr std::uint32_t loader_thread = 8;

struct Launches : testing::Test {
    Launches() { launch(); }

    std::vector<Feature> launch(std::string_view build = "1.0 in 1.11.221") {
        told = review_last_launch(marks, folder.path(), build);
        std::vector<Feature> off;
        off.reserve(told.size());
        for (const SwitchedOff& each : told) off.push_back(each.feature);
        return off;
    }

    void run(Feature feature) {
        marks.thread(main_thread).feature = feature;
        marks.thread(main_thread).running = 1;
    }

    void fault(std::uint32_t thread, FaultSite site, std::string_view text = "exception C0000005 at Fallout4.exe+10") {
        marks.note_fault(marks.blame_for_fault(thread, site), text);
    }

    void crash_while_a_later_face_is_built(FaultSite site) {
        marks.pass_trial(Feature::faces);
        marks.begin_trial(Feature::faces);
        fault(loader_thread, site);
    }

    test::ScratchFolder folder;
    CrashMarks marks;
    std::vector<SwitchedOff> told;
};

TEST_F(Launches, ACrashInsideAFeatureKeepsItOffUntilItsNoteIsDeleted) {
    for (const FeatureInfo& info : features) {
        run(info.feature);
        fault(main_thread, FaultSite::game);
        EXPECT_THAT(launch(), ElementsAre(info.feature));
        ASSERT_THAT(launch(), ElementsAre(info.feature));
        const std::string note = std::string(info.name) + " is off.txt";
        EXPECT_THAT(told[0].advice, AllOf(HasSubstr(std::string(info.purpose)), HasSubstr("delete"), HasSubstr(note)));
        EXPECT_THAT(told[0].reason, AllOf(HasSubstr("Fallout4.exe+10"), Not(HasSubstr(note))));
        ASSERT_TRUE(std::filesystem::remove(folder.path() / note));
        EXPECT_THAT(launch(), IsEmpty());
    }
}

TEST_F(Launches, ANewVersionGetsAFreshTry) {
    run(Feature::gear);
    fault(main_thread, FaultSite::plugin);
    EXPECT_THAT(launch(), ElementsAre(Feature::gear));
    EXPECT_THAT(launch("1.0 in 1.11.2"), IsEmpty());
    EXPECT_THAT(launch(), IsEmpty());
}

TEST_F(Launches, ACrashOnAnotherThreadIsLaidToTheFeatureOnItsFirstTrial) {
    marks.pass_trial(Feature::gear);
    marks.begin_trial(Feature::gear);
    marks.begin_trial(Feature::faces);
    run(Feature::hud);
    fault(loader_thread, FaultSite::game);
    marks.set_trials({});  // Frames go on while a crash logger writes.
    EXPECT_THAT(launch(), ElementsAre(Feature::faces));
    EXPECT_THAT(launch(), ElementsAre(Feature::faces));
}

TEST_F(Launches, ACrashInAnActorsUpdateIsLaidToWhatWasFirstAskedOfIt) {
    marks.pass_trial(Feature::proxies);
    marks.begin_trial(Feature::gestures);
    run(Feature::proxies);
    fault(main_thread, FaultSite::game);
    EXPECT_THAT(launch(), ElementsAre(Feature::gestures));
}

TEST_F(Launches, AFeatureThatHadWorkedRestsOnceAndGoesForGoodTheSecondTimeRunning) {
    crash_while_a_later_face_is_built(FaultSite::game);
    EXPECT_THAT(launch(), ElementsAre(Feature::faces));
    EXPECT_THAT(told[0].advice, AllOf(HasSubstr("until you restart"), HasSubstr("feature_faces = false")));
    EXPECT_THAT(launch(), IsEmpty());
    crash_while_a_later_face_is_built(FaultSite::game);
    EXPECT_THAT(launch(), ElementsAre(Feature::faces));
    EXPECT_THAT(launch(), ElementsAre(Feature::faces));
}

TEST_F(Launches, AGoodLaunchBetweenTwoDoubtfulCrashesClearsTheFeature) {
    for (int round = 0; round < 3; ++round) {
        crash_while_a_later_face_is_built(FaultSite::game);
        EXPECT_THAT(launch(), ElementsAre(Feature::faces));
        EXPECT_THAT(launch(), IsEmpty());
        EXPECT_THAT(launch(), IsEmpty());
    }
}

TEST_F(Launches, AnotherModsCrashAndAKilledProcessCostOneLaunchHoweverOften) {
    for (int round = 0; round < 9; ++round) {
        if (round % 3 == 1)
            marks.begin_trial(Feature::gear);
        else
            run(Feature::gear);
        if (round < 6) fault(main_thread, FaultSite::other_mod);
        EXPECT_THAT(launch(), ElementsAre(Feature::gear));
        EXPECT_THAT(launch(), IsEmpty());
    }
}

TEST_F(Launches, OurOwnCallThatCrashesInAnotherModTwiceRunningIsTurnedOffForGood) {
    for (int round = 0; round < 2; ++round) {
        run(Feature::looks);
        marks.thread(main_thread).call = "Heap.allocate";
        fault(main_thread, FaultSite::other_mod);
        EXPECT_THAT(launch(), ElementsAre(Feature::looks));
        EXPECT_EQ(launch().empty(), round == 0);
    }
}

TEST_F(Launches, AnEndingThatNoFeatureHadAPartInCostsNothing) {
    EXPECT_THAT(launch(), IsEmpty());
    run(Feature::gear);
    fault(loader_thread, FaultSite::game);
    EXPECT_THAT(launch(), IsEmpty());
    marks.begin_trial(Feature::faces);
    fault(loader_thread, FaultSite::plugin);
    EXPECT_THAT(launch(), IsEmpty());
    run(Feature::core);
    EXPECT_THAT(launch(), IsEmpty());
}

TEST_F(Launches, QuittingCostsNothingEvenOnTrialOrAfterAHandledFault) {
    marks.begin_trial(Feature::faces);
    marks.note_exit();
    EXPECT_THAT(launch(), IsEmpty());
    marks.begin_trial(Feature::faces);
    fault(loader_thread, FaultSite::game);
    marks.note_quitting();
    EXPECT_THAT(launch(), IsEmpty());
}

TEST_F(Launches, AFaultThatTheGameOutlivesIsForgottenButNotEarly) {
    for (const Duration played : {CrashMarks::survived_after - 1ms, CrashMarks::survived_after}) {
        marks.begin_trial(Feature::faces);
        fault(loader_thread, FaultSite::other_mod);
        marks.set_trials({});
        marks.note_frame(Instant{1h});
        marks.note_frame(Instant{1h} + played);
        EXPECT_EQ(launch().empty(), played == CrashMarks::survived_after);
    }
}

TEST_F(Launches, ACrashLoggersOwnFaultsAndEarlierNoiseDoNotHideTheRealOne) {
    fault(loader_thread, FaultSite::other_mod, "noise");
    run(Feature::aim);
    fault(main_thread, FaultSite::game, "the crash");
    fault(main_thread, FaultSite::other_mod, "a probe");
    launch();
    ASSERT_THAT(launch(), ElementsAre(Feature::aim));
    EXPECT_THAT(told[0].reason, HasSubstr("the crash"));
}

TEST_F(Launches, DamagedMarksAreIgnoredAndADamagedNoteStillMeansOff) {
    std::mt19937 random(11);
    std::array<unsigned char, sizeof marks> bytes{};
    for (int round = 0; round < 20; ++round) {
        for (unsigned char& byte : bytes) byte = round == 0 ? 0 : static_cast<unsigned char>(random());
        std::memcpy(static_cast<void*>(&marks), bytes.data(), bytes.size());
        EXPECT_THAT(launch(), IsEmpty());
    }
    for (const std::string& text : {std::string(), std::string(100'000, '\xFF')}) {
        folder.write("aim is off.txt", text);
        EXPECT_THAT(launch(), ElementsAre(Feature::aim));
    }
}

TEST(CrashHistory, AFolderThatCannotBeWrittenStillSparesTheNextLaunch) {
    const test::ScratchFolder folder;
    CrashMarks marks;
    marks.note_fault({Blame::Level::certain, FeatureSet().set(index_of(Feature::gear))}, "a fault");
    EXPECT_EQ(review_last_launch(marks, folder.write("a file", "") / "Crashes", "1").size(), 1U);
}

TEST(Trials, AFeatureIsOnTrialUntilItsResultHasStoodAndFirstTrialsTakeTurns) {
    CrashMarks marks;
    Trials trials;
    trials.begin(marks, Feature::gear, 1s);
    EXPECT_TRUE(marks.may_try(Feature::gear));
    EXPECT_FALSE(marks.may_try(Feature::faces));
    trials.observe(marks, false, 5s);
    trials.observe(marks, true, 5s + Trials::settling_time - 1ms);
    EXPECT_TRUE(trials.open().any() && !marks.proven(Feature::gear));
    trials.observe(marks, true, 5s + Trials::settling_time);
    EXPECT_TRUE(trials.open().none() && marks.proven(Feature::gear) && marks.may_try(Feature::faces));
}

TEST(Trials, AResultThatNeverComesEndsTheTrialUnproven) {
    CrashMarks marks;
    Trials trials;
    trials.begin(marks, Feature::proxies, 1s);
    trials.observe(marks, false, 1s + Trials::patience);
    EXPECT_TRUE(trials.open().none() && !marks.proven(Feature::proxies));
}

TEST(FeatureSwitches, TheConfigCannotTurnOnWhatTheLaunchHasTurnedOff) {
    FeatureSwitches switches;
    switches.turn_off(Feature::aim, "no ID");
    switches.follow_config(FeatureSet().set(index_of(Feature::power_armor)));
    EXPECT_EQ(switches.why_off(Feature::power_armor), "your settings say feature_power_armor = false");
    switches.follow_config({});
    EXPECT_TRUE(switches.on(Feature::power_armor));
    EXPECT_FALSE(switches.on(Feature::aim));
    EXPECT_EQ(switches.why_off(Feature::aim), "no ID");
}

}  // namespace
}  // namespace cwo::fallout4
