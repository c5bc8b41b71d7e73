#include "fallout4/model_watch.hpp"

#include <gtest/gtest.h>

namespace cwo::fallout4 {
namespace {

struct WatchedModel : testing::Test {
    int first = 0;
    int second = 0;
    ModelWatch watch{0s};
};

TEST_F(WatchedModel, AnActorMayGoOnlyOnceItsModelIsInOrLongOverdue) {
    watch.observe(nullptr, 1s);
    EXPECT_FALSE(watch.may_remove(ModelWatch::patience - 1ms));
    EXPECT_TRUE(watch.may_remove(ModelWatch::patience));
    watch.observe(&first, 2s);
    EXPECT_TRUE(watch.may_remove(2s));
}

TEST_F(WatchedModel, ALostModelStartsTheWaitAgain) {
    watch.observe(&first, 1s);
    watch.observe(nullptr, 60s);
    EXPECT_EQ(watch.number(), 0U);
    EXPECT_FALSE(watch.may_remove(61s));
}

TEST_F(WatchedModel, EachNewModelHasANewNumberEvenAtTheOldAddress) {
    watch.observe(&first, 1s);
    watch.observe(&first, 9s);
    EXPECT_EQ(watch.number(), 1U);
    watch.observe(&second, 10s);
    EXPECT_EQ(watch.number(), 2U);
    watch.observe(nullptr, 11s);
    watch.observe(&second, 11s + 1ms);
    EXPECT_EQ(watch.number(), 3U);
}

TEST_F(WatchedModel, TheOldModelDoesNotPassForARebuildThatIsUnderWay) {
    watch.observe(&first, 1s);
    watch.expect_rebuild(5s);
    watch.observe(&first, 5s + 100ms);
    EXPECT_EQ(watch.number(), 0U);
    EXPECT_FALSE(watch.may_remove(5s + 100ms));
    watch.observe(&first, 5s + ModelWatch::rebuild_lag);
    EXPECT_EQ(watch.number(), 2U);
}

}  // namespace
}  // namespace cwo::fallout4
