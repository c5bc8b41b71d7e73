#include "net/loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include <future>
#include <thread>

#include "net/contained.hpp"

namespace cwo::net {
namespace {

constexpr Duration closing_grace = 500ms;

void run_until_done(boost::asio::io_context& context) {
    while (!context.stopped()) contained([&] { context.run(); });
}

}  // namespace

Instant now() {
    const auto read = [](auto time) { return std::chrono::floor<Duration>(time.time_since_epoch()); };
    static const Duration unix_offset = read(std::chrono::system_clock::now()) - read(std::chrono::steady_clock::now());
    return Instant{read(std::chrono::steady_clock::now()) + unix_offset};
}

void sleep_until(Instant time) { std::this_thread::sleep_for(time - now()); }

struct Loop::Parts {
    boost::asio::io_context context{1};
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> alive{context.get_executor()};
    std::future<void> thread = std::async(std::launch::async, run_until_done, std::ref(context));
};

Loop::Loop() : parts_(std::make_unique<Parts>()) {}

Loop::~Loop() {
    parts_->alive.reset();
    parts_->thread.wait_for(closing_grace);
    parts_->context.stop();
    parts_->thread.wait();
}

void Loop::post(std::function<void()> work) { boost::asio::post(parts_->context, std::move(work)); }

boost::asio::io_context& Loop::context() { return parts_->context; }

}  // namespace cwo::net
