#include <gmock/gmock.h>

#include "model/log.hpp"
#include "support/gathering.hpp"

namespace cwo {
namespace {

// More players than one turn of the server writes to.
struct Overwork : testing::Test {
    static inline std::vector<std::string> logged;

    Overwork() {
        gathering.fill(10);
        gathering.pass(2s);
        logged.clear();
        log::set_sink([](log::Level, std::string_view line) { logged.emplace_back(line); }, log::Level::info);
    }
    ~Overwork() override { log::set_sink(nullptr, log::Level::info); }

    samples::Gathering gathering{1, {.most_for_delta_poses = 4, .most_writes_at_once = 8}};
    sim::Server& server = gathering.simulation.server();
};

TEST_F(Overwork, FullProcessorIsNamedOnceAndNotTakenForAFullUpload) {
    server.turn_length = 400ms;
    for (int second = 0; second < 8; ++second) {
        gathering.pass(1s);
        EXPECT_EQ(server.relay().metrics().upload_limit_kbit, 0U) << second;
    }
    EXPECT_THAT(logged, testing::ElementsAre(testing::HasSubstr("processor cannot keep up")));
}

TEST_F(Overwork, FullProcessorIsNotGivenDeltasToWorkOut) {
    server.turn_length = 120ms;
    const double copied_kbit = gathering.pass(2s).upload_kbit;
    gathering.pass(3s);
    EXPECT_GT(gathering.pass(3s).upload_kbit, 0.8 * copied_kbit);
}

TEST_F(Overwork, HiccupsAreNotWorthAWarning) {
    for (int hiccup = 0; hiccup < 20; ++hiccup) {
        server.turn_length = 120ms;
        gathering.pass(500ms);
        server.turn_length = {};
        gathering.pass(1s);
    }
    EXPECT_THAT(logged, testing::Each(testing::Not(testing::HasSubstr("processor"))));
}

TEST_F(Overwork, LinkThatIsFullAsWellIsStillHeldBack) {
    server.turn_length = 60ms;
    sim::Bottleneck& thin = gathering.simulation.machines().front().route().downlink;
    thin.kilobits_per_second = 16;
    gathering.pass(15s);
    EXPECT_LT(gathering.pass(5s).lag.front(), 1.5);
    EXPECT_THAT(logged,
                testing::IsSupersetOf({testing::HasSubstr("processor"), testing::HasSubstr("own link is full")}));
}

TEST_F(Overwork, FullUploadIsNotTakenForAFullProcessor) {
    server.uplink.kilobits_per_second = 250;
    gathering.pass(7s);
    EXPECT_EQ(server.relay().metrics().upload_full, 1U);
    EXPECT_THAT(logged, testing::Each(testing::Not(testing::HasSubstr("processor"))));
}

}  // namespace
}  // namespace cwo
