#include "fallout4/hash_map.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace cwo::fallout4 {
namespace {

using Sliders = HashMap<std::uint32_t, float>;

// The engine's search: from the key's own entry, along the chain.
const Sliders::Entry* as_the_engine_finds(const Sliders& map, std::uint32_t key) {
    const Sliders::Entry* entry = &map.entries[engine_hash(key) & (map.capacity - 1)];
    if (entry->next == nullptr) return nullptr;
    while (entry != map.end_marker && entry->key != key) entry = entry->next;
    return entry != map.end_marker ? entry : nullptr;
}

TEST(HashMap, HashesAsTheEngineDoes) {
    // Python: zlib.crc32(struct.pack("<I", key), 0xFFFFFFFF) ^ 0xFFFFFFFF
    EXPECT_EQ(engine_hash(0), 0U);
    EXPECT_EQ(engine_hash(0x14), 0xDF7BC0C8U);
    EXPECT_EQ(engine_hash(0xFF000801), 0x9BADD950U);
}

TEST(HashMap, HasTheEnginesLayout) {
    EXPECT_EQ(offsetof(Sliders, capacity), 0xCU);
    EXPECT_EQ(offsetof(Sliders, end_marker), 0x18U);
    EXPECT_EQ(offsetof(Sliders, entries), 0x28U);
    EXPECT_EQ(sizeof(Sliders::Entry), 0x10U);
}

TEST(HashMap, StaysSearchableThroughAnyInsertsAndErases) {
    constexpr std::uint32_t capacity = 16;
    constexpr std::uint32_t keys = 40;
    std::array<Sliders::Entry, capacity> storage{};
    Sliders map = Sliders::over(storage);
    std::map<std::uint32_t, float> truth;
    std::mt19937 random(1);
    for (int step = 0; step < 5000; ++step) {
        const auto key = static_cast<std::uint32_t>(random() % keys);
        if (random() % 2 == 0) {
            map.insert(key, static_cast<float>(step));
            if (truth.size() < capacity) truth.emplace(key, static_cast<float>(step));
        } else {
            map.erase(key);
            truth.erase(key);
        }
        std::map<std::uint32_t, float> found;
        for (std::uint32_t sought = 0; sought < keys; ++sought)
            if (const auto* entry = as_the_engine_finds(map, sought)) found[sought] = entry->value;
        std::map<std::uint32_t, float> listed;
        map.for_each([&](std::uint32_t id, float value) { listed[id] = value; });
        ASSERT_EQ(found, truth) << step;
        ASSERT_EQ(listed, truth) << step;
        ASSERT_EQ(map.free_count, capacity - truth.size());
    }
}

TEST(HashMap, ZeroedMemoryIsEmptyAndImplausible) {
    Sliders map{};
    map.erase(1);
    EXPECT_EQ(map.find(1), nullptr);
    EXPECT_FALSE(map.plausible());
}

TEST(HashMap, ASearchNeverLeavesTheEntries) {
    std::array<Sliders::Entry, 1> storage{};
    const Sliders map = Sliders::over(storage);
    Sliders::Entry outside{2, 0, &outside};
    storage[0] = {1, 0, &outside};
    EXPECT_EQ(map.find(2), nullptr);
    storage[0].next = storage.data();
    EXPECT_EQ(map.find(2), nullptr);
}

}  // namespace
}  // namespace cwo::fallout4
