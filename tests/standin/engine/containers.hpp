#pragma once

#include "abi.hpp"

namespace standin {

struct NiPoint3 {
    float x = 0;
    float y = 0;
    float z = 0;
};

struct alignas(16) NiPoint3A : NiPoint3 {};

// For elements that may be moved as bytes. Its memory is never given back.
template <class T>
struct BSTArray {
    T* begin() const { return data; }
    T* end() const { return data + count; }

    T& push(const T& value) {
        if (count == capacity) {
            capacity = capacity * 2 + 4;
            auto* larger = static_cast<T*>(operator new(capacity * sizeof(T)));
            if (count != 0) memcpy(larger, data, count * sizeof(T));
            data = larger;
        }
        return *new (data + count++) T(value);
    }

    template <class Predicate>
    T* find(Predicate matches) const {
        for (T& element : *this)
            if (matches(element)) return &element;
        return nullptr;
    }

    template <class Predicate>
    void erase(Predicate matches) {
        u32 kept = 0;
        for (T& element : *this)
            if (!matches(element)) data[kept++] = element;
        count = kept;
    }

    T* data = nullptr;
    alignas(8) u32 capacity = 0;
    alignas(8) u32 count = 0;
};
static_assert(sizeof(BSTArray<int>) == 0x18);

inline u32 crc32(const void* key, u32 size) {
    u32 crc = 0;
    for (u32 bit = 0; bit < size * 8; ++bit) {
        const u32 input = static_cast<const u8*>(key)[bit / 8] >> (bit % 8);
        crc = crc >> 1 ^ ((crc ^ input) & 1 ? 0xEDB88320 : 0);
    }
    return crc;
}

inline constexpr u8 end_of_chain[]{0xDE, 0xAD, 0xBE, 0xEF};

// A scatter table: each chain starts in the entry that its keys hash to.
template <class Key, class Value>
struct BSTHashMap {
    struct Entry {
        Key key;
        Value value;
        Entry* next;  // Null while unused.
    };

    Entry* begin() const { return entries; }
    Entry* end() const { return entries + capacity; }
    Entry* home(const Key& key) const { return entries + (crc32(&key, sizeof key) & (capacity - 1)); }

    Entry* find(const Key& key) const {
        if (capacity == 0 || !home(key)->next) return nullptr;
        for (Entry* entry = home(key); entry != sentinel; entry = entry->next)
            if (entry->key == key) return entry;
        return nullptr;
    }

    void insert(const Key& key, const Value& value) {
        if (free == 0) rehash(capacity == 0 ? 8 : capacity * 2);
        --free;
        Entry* first = home(key);
        if (!first->next) {
            *first = {key, value, sentinel};
            return;
        }
        do {
            cursor = (cursor - 1) & (capacity - 1);
        } while (entries[cursor].next);
        Entry* spare = entries + cursor;
        *spare = *first;
        Entry* before = home(first->key);
        if (before == first) {
            *first = {key, value, spare};
            return;
        }
        while (before->next != first) before = before->next;
        before->next = spare;
        *first = {key, value, sentinel};
    }

    void erase(const Key& key) {
        if (Entry* entry = find(key)) {
            entry->next = nullptr;
            rehash(capacity);
        }
    }

    // Whether the game could look up every entry, and add another.
    bool consistent() const {
        if ((capacity & (capacity - 1)) != 0 || (capacity != 0 && cursor > capacity)) return false;
        u32 unused = 0;
        for (const Entry& entry : *this) {
            const bool ends_or_goes_on = entry.next == sentinel || (entry.next >= begin() && entry.next < end());
            if (!entry.next)
                ++unused;
            else if (!ends_or_goes_on || (entry.next != sentinel && !entry.next->next))
                return false;
        }
        for (const Entry& entry : *this)
            if (entry.next && find(entry.key) != &entry) return false;
        return unused == free;
    }

    void rehash(u32 new_capacity) {
        const BSTHashMap old = *this;
        free = capacity = new_capacity;
        cursor = 0;
        entries = new Entry[capacity];
        memset(entries, unknown_byte, capacity * sizeof(Entry));
        for (Entry& entry : *this) entry.next = nullptr;
        for (const Entry& entry : old)
            if (entry.next) insert(entry.key, entry.value);
    }

    u64 padding_00 = 0;
    u32 padding_08 = 0;
    u32 capacity = 0;
    u32 free = 0;
    u32 cursor = 0;
    Entry* sentinel = reinterpret_cast<Entry*>(const_cast<u8*>(end_of_chain));
    u64 padding_20 = 0;
    Entry* entries = nullptr;
};
static_assert(sizeof(BSTHashMap<u32, float>) == 0x30 && sizeof(BSTHashMap<u32, float>::Entry) == 0x10);

struct StringEntry {
    StringEntry* left;
    u16 flags;
    u16 crc;
    alignas(8) u32 length;  // The text follows.
};
static_assert(sizeof(StringEntry) == 0x18);

struct BSFixedString {
    BSFixedString() = default;
    explicit BSFixedString(const char* text);

    const char* text() const;  // A fault unless it came from the pool.
    bool operator==(const BSFixedString&) const = default;

    StringEntry* entry = nullptr;
};

struct BSReadWriteLock {
    void lock_read();
    void lock_write();

    u32 writer = 0;
    u32 count = 0;
};

// Passed by value it travels as the address of a temporary, which the callee releases.
template <class T>
struct BSTSmartPointer {
    BSTSmartPointer(const BSTSmartPointer&) = delete;
    ~BSTSmartPointer() {
        if (pointer) --pointer->references;
    }

    T* pointer;
};

// Its constructor makes every function return it through a pointer.
struct ObjectRefHandle {
    explicit ObjectRefHandle(u32 number) : value(number) {}

    u32 value;
};

}  // namespace standin
