#include "cli/console.hpp"

#include <fmt/chrono.h>
#include <spdlog/async.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>

#include <array>
#include <atomic>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "cli/platform.hpp"
#include "model/time.hpp"
#include "store/log_file.hpp"

namespace cwo::cli::console {
namespace {

constexpr Duration stuck_after = 1s;

class StreamSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
public:
    explicit StreamSink(Stream stream) : stream_(stream) {}

    std::atomic<std::size_t> written = 0;
    std::atomic<Written> worst = Written::whole;

protected:
    void sink_it_(const spdlog::details::log_msg& message) override {
        worst = std::max(worst.load(), write_whole(stream_, {message.payload.data(), message.payload.size()}));
        ++written;
    }
    void flush_() override {}

private:
    Stream stream_;
};

class Outlet {
public:
    explicit Outlet(Stream stream) : sink_(std::make_shared<StreamSink>(stream)) {}
    ~Outlet() { pool_.reset(); }  // Joins the thread before the logger goes.

    void write(std::string_view text) {
        ++posted_;
        logger_->log(spdlog::level::info, spdlog::string_view_t(text.data(), text.size()));
    }

    Written worst() const { return sink_->worst; }
    bool overran() const { return pool_->overrun_counter() > 0; }

    bool drain() {
        auto moved_at = std::chrono::steady_clock::now();
        for (std::size_t done = 0; done < posted_; std::this_thread::sleep_for(1ms)) {
            if (std::exchange(done, sink_->written + pool_->overrun_counter()) != done)
                moved_at = std::chrono::steady_clock::now();
            if (std::chrono::steady_clock::now() > moved_at + stuck_after) return false;
        }
        return true;
    }

private:
    std::atomic<std::size_t> posted_ = 0;
    std::shared_ptr<StreamSink> sink_;
    std::shared_ptr<spdlog::details::thread_pool> pool_ =
        std::make_shared<spdlog::details::thread_pool>(max_queued_lines, 1);
    std::shared_ptr<spdlog::async_logger> logger_ =
        std::make_shared<spdlog::async_logger>("", sink_, pool_, spdlog::async_overflow_policy::overrun_oldest);
};

Outlet& results() {
    static Outlet outlet(Stream::results);
    return outlet;
}

Outlet& logs() {
    static Outlet outlet(Stream::logs);
    return outlet;
}

std::atomic<store::LogFile*> log_copy = nullptr;

void write_log(log::Level level, std::string_view line) {
    if (store::LogFile* file = log_copy) file->write(level, line);
    constexpr std::array<std::string_view, 4> labels{"debug: ", "", "warning: ", "error: "};
    logs().write(fmt::format("{:%Y-%m-%d %H:%M:%S} {}{}\n", fmt::localtime(std::time(nullptr)),
                             labels.at(static_cast<std::size_t>(level)), line));
}

}  // namespace

void print(std::string_view line) { results().write(fmt::format("{}\n", line)); }
void draw(std::string_view text) { results().write(text); }
void log_from(log::Level threshold) { log::set_sink(write_log, threshold); }

bool also_log_to(const std::filesystem::path& file) {
    static store::LogFile copy(file);
    log_copy = &copy;
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored) && std::ofstream(file, std::ios::app).good();
}

void print_error(std::string_view line) { logs().write(fmt::format("{}\n", line)); }
bool closed() { return results().worst() != Written::whole; }

void finish_results(const std::function<bool()>& stopped) {
    while (!results().drain())
        if (stopped && stopped()) return;
    if (results().worst() == Written::failed) throw std::runtime_error(output_failure);
    if (results().overran()) throw std::runtime_error("Part of the output was lost, because it was not read in time.");
}

bool drain() {
    const bool results_out = results().drain();
    return logs().drain() && results_out;
}

}  // namespace cwo::cli::console
