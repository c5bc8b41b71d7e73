#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "fuzz/targets.hpp"

namespace cwo::fuzz {
namespace {

TEST(FuzzTargets, KeepTheirPromisesOnTheirSeedsAndOnWhatOnceBrokeThem) {
    for (const Target* target : targets) {
        const Seeds seeds = target->seeds();
        EXPECT_FALSE(seeds.empty()) << target->name;
        for (std::size_t index = 0; index < seeds.size(); ++index)
            EXPECT_NO_THROW(target->run(seeds[index])) << target->name << ", seed " << index + 1;

        const auto findings = std::filesystem::path(CWO_SOURCE_DIR) / "tests/fuzz/findings" / target->name;
        if (!exists(findings)) continue;
        for (const auto& finding : std::filesystem::directory_iterator(findings)) {
            std::ifstream file(finding.path(), std::ios::binary);
            EXPECT_NO_THROW(target->run(std::string(std::istreambuf_iterator<char>(file), {}))) << finding.path();
        }
    }
}

}  // namespace
}  // namespace cwo::fuzz
