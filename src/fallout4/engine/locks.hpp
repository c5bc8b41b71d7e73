#pragma once

#include <atomic>

#include "fallout4/engine/table.hpp"

namespace cwo::fallout4::engine {

class ReadLock {
public:
    explicit ReadLock(Lock& lock) : lock_(lock) { Locks::read(&lock_); }
    ReadLock(const ReadLock&) = delete;
    ReadLock& operator=(const ReadLock&) = delete;
    ~ReadLock() { --std::atomic_ref(lock_.count); }

private:
    Lock& lock_;
};

class WriteLock {
public:
    explicit WriteLock(Lock& lock) : lock_(lock) { Locks::write(&lock_); }
    WriteLock(const WriteLock&) = delete;
    WriteLock& operator=(const WriteLock&) = delete;

    ~WriteLock() {
        const std::atomic_ref count(lock_.count);
        if (count != Locks::one_writer) {
            --count;
            return;
        }
        lock_.writer = 0;
        count = 0;
    }

private:
    Lock& lock_;
};

}  // namespace cwo::fallout4::engine
