#include "sim/network/pipes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace cwo::sim {
namespace {

TEST(SimulatedStream, LossDelaysBytesButNeverLosesOrReordersThem) {
    const Conditions conditions{.delay = 50ms, .jitter = 40ms, .loss = 0.25};
    Stream stream(conditions, 1);
    std::string sent;
    std::string received;
    Duration longest_silence{};
    Instant heard{};
    for (Instant now{}; now < Instant{20s}; now += 10ms) {
        const std::string word = std::to_string(sent.size()) + ' ';
        if (now < Instant{10s}) sent += word.substr(0, stream.write(word, now));
        while (const auto bytes = stream.read(now)) {
            received += *bytes;
            longest_silence = std::max(longest_silence, now - heard);
            heard = now;
        }
    }
    EXPECT_EQ(received, sent);
    EXPECT_GT(longest_silence, 400ms);
}

TEST(SimulatedStream, FillsUpDuringACutAndEndsAfterItsLastByte) {
    Conditions conditions{.cut = true, .stream_buffer = 1};
    Stream stream(conditions, 1);
    EXPECT_EQ(stream.write("ab", {}), 1);
    EXPECT_FALSE(stream.has_room());
    stream.close({});
    EXPECT_EQ(stream.read(Instant{10s}), std::nullopt);
    conditions.cut = false;
    EXPECT_EQ(stream.read(Instant{11s}), "a");
    EXPECT_EQ(stream.read(Instant{11s}), "");
}

TEST(SimulatedDatagrams, AreLostDoubledAndReordered) {
    const Conditions conditions{.delay = 50ms, .jitter = 40ms, .loss = 0.25, .duplication = 0.1};
    Datagrams path(conditions, 1);
    std::vector<int> received;
    for (int tick = 0; tick < 1100; ++tick) {
        if (tick < 1000) path.send(std::to_string(tick), Instant{tick * 10ms});
        while (const auto datagram = path.receive(Instant{tick * 10ms})) received.push_back(std::stoi(*datagram));
    }
    EXPECT_FALSE(std::ranges::is_sorted(received));
    std::ranges::sort(received);
    const auto doubles = std::ranges::unique(received).size();
    EXPECT_NEAR(static_cast<double>(doubles), 75, 25);
    EXPECT_NEAR(static_cast<double>(received.size() - doubles), 750, 40);
}

}  // namespace
}  // namespace cwo::sim
