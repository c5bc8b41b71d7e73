// The game's heap, its string pool and its locks.

#include "world.hpp"

extern "C" {
int _fltused = 1;  // MSVC's runtime defines it, and code with floats refers to it.
}

namespace standin {
namespace {

struct Span {
    const u8* bytes;
    u64 size;
};

constexpr u64 heap_size = 256 << 20;
constexpr u64 guard_size = 16;

MemoryManager memory_manager;
u8* heap = nullptr;
u64 heap_used = 0;
BSTArray<Span> plugin_blocks;
BSTArray<Span> unknown_spans;
BSTArray<StringEntry*> string_pool;
BSTArray<BSReadWriteLock*> locks_taken;

// Never reused, and not zeroed.
void* allocate(u64 size) {
    if (!heap) heap = static_cast<u8*>(host_pages(heap_size));
    const u64 padded = (size + 15) / 16 * 16 + guard_size;
    if (size > heap_size || heap_used + padded > heap_size) host_fault("heap: it cannot give %llu more bytes", size);
    heap_used += padded;
    return memset(heap + heap_used - padded, unknown_byte, padded);
}

const u8* first_written(Span span) {
    for (u64 i = 0; i < span.size; ++i)
        if (span.bytes[i] != unknown_byte) return span.bytes + i;
    return nullptr;
}

char* text_of(StringEntry* entry) { return reinterpret_cast<char*>(entry + 1); }

}  // namespace

MemoryManager* MemoryManager::GetSingleton() {
    on_main_thread("MemoryManager::GetSingleton");
    return &memory_manager;
}

void* MemoryManager::Allocate(u64 size, u32 alignment, bool aligned) {
    on_main_thread("MemoryManager::Allocate");
    if (this != &memory_manager) host_fault("bad pointer: Allocate on %p, which is not the heap", this);
    if (aligned) host_fault("heap: a block aligned to %u, which the game would free as a plain one", alignment);
    void* block = allocate(size);
    plugin_blocks.push({static_cast<u8*>(block), size});
    return block;
}

bool on_game_heap(const void* block, u64 size) {
    const auto* bytes = static_cast<const u8*>(block);
    if (const Span* given = plugin_blocks.find([&](Span span) { return span.bytes == bytes; }))
        return size <= given->size;
    return bytes >= heap && bytes + size <= heap + heap_used;
}

void watch_unknown(const u8* bytes, u32 size) { unknown_spans.push({bytes, size}); }

void forget_unknown(const u8* bytes) {
    unknown_spans.erase([&](Span span) { return span.bytes == bytes; });
}

void audit_memory() {
    for (Span span : unknown_spans)
        if (const u8* written = first_written(span))
            host_fault("wrong offset: a write %lld bytes into %llu that the plugin has no business with",
                       written - span.bytes, span.size);
    for (Span block : plugin_blocks)
        if (first_written({block.bytes + block.size, guard_size}))
            host_fault("heap: a write past the end of a block of %llu bytes", block.size);
    for (const BSReadWriteLock* lock : locks_taken)
        if (lock->count != 0 || lock->writer != 0) host_fault("lock: left at %08X after a tick", lock->count);
    locks_taken.count = 0;
}

BSFixedString::BSFixedString(const char* text) {
    if (StringEntry** known = string_pool.find([&](StringEntry* each) { return _stricmp(text_of(each), text) == 0; })) {
        entry = *known;
        return;
    }
    const u64 length = strlen(text);
    entry = new (allocate(sizeof(StringEntry) + length + 1)) StringEntry{nullptr, 1, 0, static_cast<u32>(length)};
    memcpy(text_of(entry), text, length + 1);
    string_pool.push(entry);
}

const char* BSFixedString::text() const {
    if (!string_pool.find([&](StringEntry* each) { return each == entry; }))
        host_fault("bad pointer: %p is not a string of the pool", entry);
    return text_of(entry);
}

void GetStringEntry(StringEntry*& out, const char* text, bool) {
    on_main_thread("BSStringPool::GetEntry");
    if (out) host_fault("bad pointer: GetEntry would release the %p in its result", out);
    out = BSFixedString(text).entry;
}

void BSReadWriteLock::lock_read() {
    on_main_thread("BSReadWriteLock::lock_read");
    if (count > 0xFF) host_fault("lock: lock_read would wait for ever on %08X", count);
    ++count;
    locks_taken.push(this);
}

void BSReadWriteLock::lock_write() {
    on_main_thread("BSReadWriteLock::lock_write");
    if (count != 0) host_fault("lock: lock_write would wait for ever on %08X", count);
    writer = host_thread();
    count = 0x80000001;
    locks_taken.push(this);
}

}  // namespace standin

void* operator new(u64 size) { return standin::allocate(size); }
void* operator new[](u64 size) { return standin::allocate(size); }
void operator delete(void*) noexcept {}
void operator delete(void*, u64) noexcept {}
