#include "proxy/motion.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <functional>

#include "sim/random.hpp"

namespace cwo::proxy {
namespace {

constexpr double pace = 370;

// A player who runs east, a link, and the Motion at its far end. Times are seconds from the start.
struct Runner {
    struct Figures {
        double slowest = 1e9;
        double fastest = -1e9;
        double longest_lag = 0;
    };

    void send(double time, double x, bool moving) {
        PathSample sample{from_unix_seconds(1e9 + sender_clock(time)), {}, {x, 0, 0}, heading};
        last_arrival = std::max(last_arrival, time + transit(time));
        sample.arrived = from_unix_seconds(1e9 + last_arrival);
        if (!stamped) sample.sent = sample.arrived;
        if (with_velocity) sample.velocity = Vec3{moving ? pace : 0, 0, 0};
        sample.stance.moving = moving;
        sample.leg = leg;
        on_the_way.push_back(sample);
    }

    Rendered frame() {
        const Instant now = from_unix_seconds(1e9 + time());
        for (; !on_the_way.empty() && on_the_way.front().arrived <= now; on_the_way.pop_front())
            path.add(on_the_way.front());
        ++frames;
        if (path.end_number() == 0) return {};
        motion.hear(path);
        return motion.advance(now);
    }

    Figures run(double seconds) {
        Figures figures;
        for (const double end = time() + seconds; time() < end;) {
            const double x = pace * (time() - set_off);
            if (frames % (with_velocity ? 2 : 6) == 0) send(time(), last_sent = x, true);
            const Rendered shown = frame();
            figures.slowest = std::min(figures.slowest, shown.velocity.x);
            figures.fastest = std::max(figures.fastest, shown.velocity.x);
            figures.longest_lag = std::max(figures.longest_lag, (x - shown.position.x) / pace);
        }
        return figures;
    }

    Rendered wait(double seconds) {
        for (const double end = time() + seconds; time() < end;) frame();
        return frame();
    }

    double time() const { return frames / 60.0; }

    std::function<double(double)> sender_clock = [](double time) { return time; };
    std::function<double(double)> transit = [](double) { return 0.03; };
    bool stamped = true;
    bool with_velocity = false;
    double heading = 0;
    std::uint32_t leg = 0;
    double set_off = 0;
    double last_sent = 0;
    int frames = 0;
    double last_arrival = 0;
    std::deque<PathSample> on_the_way;
    Path path;
    Motion motion;
};

void expect_steady(const Runner::Figures& figures, double longest_lag, double tolerance = 0.03) {
    EXPECT_GT(figures.slowest, pace * (1 - tolerance));
    EXPECT_LT(figures.fastest, pace * (1 + tolerance));
    EXPECT_LT(figures.longest_lag, longest_lag);
}

std::function<double(double)> jittery(double mean, double jitter) {
    return [=, random = sim::Random(1)](double) mutable { return mean + random.between(-jitter, jitter); };
}

TEST(Motion, RunIsSteadyWhateverTheSendersClockReads) {
    for (const double offset : {0.0, 3600.0, -3600.0, -1e9, 9e11}) {
        Runner runner{.sender_clock = [=](double time) { return time + offset; }, .transit = jittery(0.03, 0.01)};
        runner.run(3);
        expect_steady(runner.run(20), 0.17);
    }
}

TEST(Motion, SecureLinkPlaysOneIntervalBehindArrival) {
    Runner runner{.with_velocity = true};
    runner.run(2);
    expect_steady(runner.run(10), 0.03 + 0.036, 0.005);
}

TEST(Motion, DriftingClockBuildsUpNoLag) {
    for (const double rate : {0.9999, 1.0001, 0.99, 1.01, 0.97, 1.03}) {
        SCOPED_TRACE(rate);
        Runner runner{.sender_clock = [=](double time) { return time * rate; }};
        runner.run(200);
        expect_steady(runner.run(20), 0.25, 0.1);
    }
}

TEST(Motion, SteppingClockCausesNoJumpAndSoonPasses) {
    for (const double step : {3600.0, -3600.0, 1.0, -1.0, 0.2, -0.2, 0.05, -0.05}) {
        for (const bool with_velocity : {false, true}) {
            SCOPED_TRACE(testing::Message() << step << (with_velocity ? " with velocity" : ""));
            Runner runner{.sender_clock = [=](double time) { return time < 5 ? time : time + step; }};
            runner.with_velocity = with_velocity;
            runner.run(4);
            const auto during = runner.run(4);
            EXPECT_GE(during.slowest, 0);
            EXPECT_LT(during.fastest, 3 * pace);
            EXPECT_LT(during.longest_lag, 0.25);
            expect_steady(runner.run(5), 0.22, 0.05);
        }
    }
}

TEST(Motion, ClockThatStepsBackWhileThePlayerStandsIsCaughtUpWith) {
    Runner runner{.sender_clock = [](double time) { return time < 3 ? time : time - 1.5; }};
    for (int heartbeat = 0; heartbeat < 2; ++heartbeat) {
        runner.send(runner.time(), 0, false);
        runner.wait(2);
    }
    runner.set_off = runner.time();
    EXPECT_LT(runner.run(2).longest_lag, 0.4);
    expect_steady(runner.run(5), 0.22, 0.05);
}

TEST(Motion, StuckOrAbsentClockFallsBackToArrival) {
    Runner stuck{.sender_clock = [](double) { return 0; }};
    Runner absent{.stamped = false};
    for (Runner* runner : {&stuck, &absent}) {
        runner->run(2);
        expect_steady(runner->run(10), 0.16);
    }
}

TEST(Motion, DelayGrowsWithJitterAndShrinksWhenItEnds) {
    Runner runner;
    runner.run(10);
    const Duration calm = runner.motion.delay();
    runner.transit = jittery(0.08, 0.06);
    runner.run(25);
    EXPECT_GT(runner.motion.delay(), calm + 50ms);
    expect_steady(runner.run(10), 0.35, 0.1);
    runner.transit = [](double) { return 0.03; };
    runner.run(60);
    EXPECT_LT(runner.motion.delay(), calm + 5ms);
}

TEST(Motion, LagOfABadSpellIsShedSoonAfterIt) {
    Runner runner{.transit = jittery(0.25, 0.1)};
    runner.run(20);
    runner.transit = [](double) { return 0.03; };
    runner.run(2.5);
    EXPECT_LT(runner.run(1).longest_lag, 0.3);
}

TEST(Motion, StalledStreamIsCaughtUpWithAndLeavesNoLag) {
    Runner runner{.transit = [](double time) { return time > 5 && time < 8 ? 8.03 - time : 0.03; }};
    runner.run(9.5);
    expect_steady(runner.run(5), 0.17, 0.1);
}

TEST(Motion, OldSnapshotSaysNothingOfTheDelay) {
    for (const bool timely : {false, true}) {
        Runner runner;
        runner.path.add({from_unix_seconds(1e9 - 1.9), from_unix_seconds(1e9), {}, 0, {}, {.moving = true}, 0, timely});
        EXPECT_EQ(runner.wait(0.2).position, Vec3{});
        runner.set_off = runner.time();
        runner.run(0.7);
        expect_steady(runner.run(2), 0.16, 0.05);
    }
}

TEST(Motion, StoredStateAfterAnOutagePlacesTheProxyWithoutASlide) {
    Runner runner;
    runner.run(2);
    runner.wait(3);
    runner.send(runner.time() - 0.5, runner.last_sent + 500, false);
    runner.on_the_way.back().timely = false;
    runner.on_the_way.back().arrived += 480ms;
    EXPECT_EQ(runner.wait(0.02).position.x, runner.last_sent + 500);
}

TEST(Motion, PlayerWhoSetsOffBetweenHeartbeatsDoesNotGlideAcrossTheGap) {
    for (const bool with_velocity : {false, true}) {
        Runner runner{.with_velocity = with_velocity};
        for (int heartbeat = 0; heartbeat < 3; ++heartbeat) {
            runner.send(runner.time(), 0, false);
            runner.wait(heartbeat < 2 ? 2 : 1.5);
        }
        // Spread over the gap, this step would be nearly done, and slow, when playback reaches it.
        const double interval = with_velocity ? 1 / 30.0 : 0.1;
        runner.send(runner.time(), pace * interval, true);
        double fastest = 0;
        while (runner.path.end_number() < 4) fastest = runner.frame().velocity.x;
        EXPECT_LT(fastest, pace / 4);
        for (int frame = 0; frame < (with_velocity ? 2 : 6); ++frame)
            fastest = std::max(fastest, runner.frame().velocity.x);
        EXPECT_GT(fastest, 0.9 * pace);
    }
}

TEST(Motion, PredictionIsBoundedAndEndsAtTheLastKnownPosition) {
    for (const bool with_velocity : {false, true}) {
        Runner runner{.with_velocity = with_velocity};
        runner.run(3);
        double furthest = 0;
        for (int frame = 0; frame < 120; ++frame) furthest = std::max(furthest, runner.frame().position.x);
        EXPECT_GT(furthest, runner.last_sent + pace * 0.1);
        EXPECT_LT(furthest, runner.last_sent + pace * 0.25);
        EXPECT_EQ(runner.frame().position.x, runner.last_sent);
    }
}

TEST(Motion, ReportedStopIsNotOvershot) {
    Runner runner;
    runner.run(3);
    const double stop = runner.last_sent + 5;
    runner.send(runner.time(), stop, false);
    for (int frame = 0; frame < 60; ++frame) ASSERT_LE(runner.frame().position.x, stop + 1);
    EXPECT_NEAR(runner.frame().position.x, stop, 0.01);
}

TEST(Motion, NewLegSnapsAndAnyOtherStepGlides) {
    for (const std::uint32_t leg : {0U, 1U}) {
        Runner runner;
        runner.send(0, 0, false);
        runner.wait(1);
        runner.leg = leg;
        runner.send(runner.time(), 300, false);
        int frames_between = 0;
        for (int frame = 0; frame < 30; ++frame) {
            const double x = runner.frame().position.x;
            frames_between += x > 0 && x < 300 ? 1 : 0;
        }
        EXPECT_EQ(frames_between >= 4, leg == 0) << frames_between;
        EXPECT_EQ(frames_between == 0, leg == 1);
        EXPECT_EQ(runner.frame().position.x, 300);
    }
}

TEST(Motion, HeadingTurnsTheShortWay) {
    Runner runner{.heading = full_turn - 0.2};
    runner.run(1);
    runner.heading = 0.2 + 5 * full_turn;
    runner.send(runner.time(), runner.last_sent, false);
    int frames_between = 0;
    for (int frame = 0; frame < 30; ++frame) {
        const double off_north = std::abs(turn_between(0, runner.frame().heading));
        ASSERT_LE(off_north, 0.2001);
        frames_between += off_north < 0.19 ? 1 : 0;
    }
    EXPECT_GE(frames_between, 4);
    EXPECT_NEAR(runner.frame().heading, 0.2, 1e-6);
}

TEST(Motion, NoSamplesThrowItOutOfBoundsOrKeepItFromSettling) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        sim::Random random(seed);
        Runner runner;
        runner.sender_clock = [&](double time) { return random.chance(0.2) ? random.between(-1e9, 9e11) : time; };
        runner.transit = [&](double) { return random.chance(0.1) ? random.between(0.0, 1.0) : 0; };
        for (int sample = 0; sample < 100; ++sample) {
            runner.stamped = random.chance(0.9);
            runner.send(runner.time(), runner.last_sent = random.between(-100.0, 100.0), random.chance(0.5));
            if (random.chance(0.3)) runner.on_the_way.back().velocity = Vec3{random.between(-1e5, 1e5), 1e5, -1e5};
            runner.on_the_way.back().timely = random.chance(0.9);
            for (auto frames = random.below(8); frames > 0; --frames) ASSERT_LT(length(runner.frame().position), 2000);
        }
        ASSERT_LT(length(runner.wait(5).position - Vec3{runner.last_sent, 0, 0}), 0.01);
    }
}

}  // namespace
}  // namespace cwo::proxy
