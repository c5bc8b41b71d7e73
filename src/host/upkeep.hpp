#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "model/time.hpp"

namespace cwo::host {

// Calls `work` at each interval from a thread of its own, until it is destroyed. `work` must not throw.
class Upkeep {
public:
    Upkeep(Duration interval, std::function<void()> work)
        : thread_([this, interval, work = std::move(work)] { run(interval, work); }) {}

    ~Upkeep() {
        {
            const std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        stop_.notify_all();
        thread_.join();
    }

private:
    void run(Duration interval, const std::function<void()>& work) {
        std::unique_lock lock(mutex_);
        while (!stop_.wait_for(lock, interval, [this] { return stopping_; })) {
            lock.unlock();
            work();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable stop_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace cwo::host
