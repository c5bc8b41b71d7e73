#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "proxy/controller.hpp"
#include "proxy/crowd.hpp"
#include "sim/standing_player.hpp"
#include "sim/world.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

// Out of line, or the compiler sees free() given what came from new.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace cwo::proxy::test {
namespace {

TEST(SteadyFrame, AllocatesNothingForAHundredMovingPlayers) {
    Crowd crowd(100);
    sim::StandingPlayer local(sim::sanctuary());
    sim::World world(local);
    Controller controller(world, 100);
    const auto allocations_in = [&](int frames) {
        std::size_t count = 0;
        for (int frame = 0; frame < frames; ++frame) {
            crowd.next_frame();
            const LocalPlayer* player = world.read_player(crowd.now);
            const std::size_t before = allocations;
            controller.update(crowd.now, player, false, crowd.players);
            count += allocations - before;
        }
        return count;
    };
    EXPECT_GT(allocations_in(120), 100);  // Spawning and dressing do, which shows that the counter works.
    EXPECT_EQ(allocations_in(600), 0);
    EXPECT_EQ(std::ranges::count(controller.views(), Visibility::visible, &View::visibility), 100);
}

}  // namespace
}  // namespace cwo::proxy::test
