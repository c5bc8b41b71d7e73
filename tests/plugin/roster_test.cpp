#include "plugin/roster.hpp"

#include <gmock/gmock.h>

namespace cwo::plugin {
namespace {

RemotePlayer someone(std::uint32_t id, const std::string& name, std::uint32_t cell, double x) {
    RemotePlayer player{.id = PlayerId{id}, .place = {{FormId{cell}}}, .pose = {{x, 0, 0}}};
    if (!name.empty()) player.profile.name = share(name);
    return player;
}

TEST(Roster, ListsTheNearestFirstAndThoseElsewhereLast) {
    const LocalPlayer local{.place = {{FormId{1}}}, .position = {70, 0, 0}};
    const std::vector players{someone(1, "Cait", 2, 70), someone(2, "", 1, 7070), someone(3, "Piper", 1, 280)};
    EXPECT_EQ(describe_roster(players, &local), "3 others on: Piper (3 m), Player 2 (100 m), Cait (elsewhere)");
}

TEST(Roster, SaysSoWhenAlone) { EXPECT_EQ(describe_roster({}, nullptr), "Nobody else is on"); }

TEST(Roster, ACrowdWithLongNamesFitsOneMessage) {
    const std::vector crowd(100, someone(1, std::string(128, 'x'), 1, 0));
    const std::string line = describe_roster(crowd, nullptr);
    EXPECT_THAT(line, testing::EndsWith(" and 92 more"));
    EXPECT_LE(line.size(), 512U);
}

}  // namespace
}  // namespace cwo::plugin
