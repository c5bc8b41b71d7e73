#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace cwo::fallout4 {

// CRC-32 of the key's bytes, started at zero and not inverted.
constexpr std::uint32_t engine_hash(std::uint32_t key) {
    for (int bit = 0; bit < 32; ++bit) key = key >> 1U ^ ((key & 1U) != 0 ? 0xEDB88320U : 0U);
    return key;
}

// The engine's hash map, byte for byte. Keys that collide are chained through free entries of the same array, and a
// chain starts at the entry that its keys hash to. Only maps with 32-bit keys can be searched and changed.
template <typename Key, typename Value>
struct HashMap {
    struct Entry {
        Key key;
        Value value;
        Entry* next;  // Null when unused, and `end_marker` at the end of a chain.
    };

    std::array<std::byte, 12> unused;
    std::uint32_t capacity;
    std::uint32_t free_count;
    std::uint32_t free_cursor;
    Entry* end_marker;
    std::uint64_t allocator;
    Entry* entries;

    // An empty map over zeroed entries, whose number is a power of two.
    static HashMap over(std::span<Entry> storage) {
        static Entry marker{};
        const auto size = static_cast<std::uint32_t>(storage.size());
        return {.capacity = size, .free_count = size, .end_marker = &marker, .entries = storage.data()};
    }

    template <typename Visit>
    void for_each(Visit visit) const {
        for (const Entry& entry : std::span(entries, entries != nullptr ? capacity : 0))
            if (entry.next != nullptr) visit(entry.key, entry.value);
    }

    // Whether memory that is only believed to be such a map can be one.
    bool plausible() const {
        return std::has_single_bit(capacity) && free_count <= capacity && free_cursor <= capacity &&
               end_marker != nullptr && entries != nullptr;
    }

    Entry* find(Key key) const {
        if (entries == nullptr || capacity == 0) return nullptr;
        Entry* entry = &home(key);
        for (std::uint32_t step = 0; step < capacity && holds(entry) && entry->next != nullptr; ++step) {
            if (entry->key == key) return entry;
            entry = entry->next;
        }
        return nullptr;
    }

    // Does nothing when the map is full or has the key.
    void insert(Key key, const Value& value) {
        if (free_count == 0 || find(key) != nullptr) return;
        --free_count;
        Entry& first = home(key);
        Entry* next = end_marker;
        if (first.next != nullptr) {
            while (entries[free_cursor].next != nullptr) free_cursor = (free_cursor + 1) & (capacity - 1);
            Entry& moved = entries[free_cursor];
            moved = first;
            if (&home(first.key) == &first)
                next = &moved;
            else
                before(first).next = &moved;
        }
        first = {key, value, next};
    }

    void erase(Key key) {
        Entry* entry = find(key);
        if (entry == nullptr) return;
        Entry* freed = entry;
        if (entry->next != end_marker) {
            freed = entry->next;
            *entry = *freed;
        } else if (entry != &home(key)) {
            before(*entry).next = end_marker;
        }
        freed->next = nullptr;
        ++free_count;
    }

private:
    Entry& home(Key key) const { return entries[engine_hash(key) & (capacity - 1)]; }
    bool holds(const Entry* entry) const { return entry >= entries && entry < entries + capacity; }

    Entry& before(const Entry& entry) const {
        Entry* previous = &home(entry.key);
        while (previous->next != &entry) previous = previous->next;
        return *previous;
    }
};

static_assert(sizeof(HashMap<std::uint32_t, float>) == 0x30);

}  // namespace cwo::fallout4
