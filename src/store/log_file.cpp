#include "store/log_file.hpp"

#include <spdlog/async_logger.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/sinks/base_sink.h>

#include <array>
#include <fstream>
#include <mutex>

namespace cwo::store {
namespace {

// spdlog's own file sinks take a narrow name, which on Windows cannot spell every user's folder.
class PathSink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    PathSink(std::filesystem::path file, std::size_t max_bytes) : file_(std::move(file)), max_bytes_(max_bytes) {
        start_file();
    }

private:
    void start_file() {
        std::error_code ignored;
        out_.close();
        std::filesystem::create_directories(file_.parent_path(), ignored);
        auto old = std::filesystem::path(file_).replace_extension(".old") += file_.extension();
        if (std::filesystem::is_regular_file(std::filesystem::symlink_status(file_, ignored)))
            std::filesystem::rename(file_, old, ignored);
        std::ofstream(file_, std::ios::binary).close();
        out_.open(file_, std::ios::binary | std::ios::app);  // The fault handler appends to it too.
        bytes_ = 0;
    }

    void sink_it_(const spdlog::details::log_msg& message) override {
        spdlog::memory_buf_t line;
        formatter_->format(message, line);
        if (bytes_ + line.size() > max_bytes_) start_file();
        bytes_ += line.size();
        // Each line is flushed, since the one that matters is the last before a crash.
        out_.clear();
        out_.write(line.data(), static_cast<std::streamsize>(line.size())).flush();
    }

    void flush_() override { out_.flush(); }

    std::filesystem::path file_;
    std::size_t max_bytes_;
    std::ofstream out_;
    std::size_t bytes_ = 0;
};

}  // namespace

struct LogFile::Parts {
    std::shared_ptr<spdlog::async_logger> logger;
    // Last, so that its thread is joined before the logger goes.
    std::shared_ptr<spdlog::details::thread_pool> writer =
        std::make_shared<spdlog::details::thread_pool>(max_waiting, 1);
};

LogFile::LogFile(const std::filesystem::path& file, std::size_t max_bytes) : parts_(std::make_unique<Parts>()) {
    parts_->logger = std::make_shared<spdlog::async_logger>(
        "", std::make_shared<PathSink>(file, max_bytes), parts_->writer, spdlog::async_overflow_policy::overrun_oldest);
    parts_->logger->set_pattern("%Y-%m-%d %H:%M:%S.%e [%l] %v");
    parts_->logger->set_level(spdlog::level::debug);
}

LogFile::~LogFile() = default;

void LogFile::write(log::Level level, std::string_view line) {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    parts_->logger->log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(line.data(), line.size()));
}

}  // namespace cwo::store
