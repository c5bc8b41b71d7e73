#include "cli/pipe/standard_streams.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#include <unistd.h>
#endif

#include <array>
#include <cerrno>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <span>
#include <stdexcept>
#include <thread>

#include "cli/pipe/script_output.hpp"
#include "cli/platform.hpp"
#include "wire/line_buffer.hpp"

namespace cwo::cli {
namespace {

// Zero at the end. It goes past the C library, whose lock on stdin would hold up the exit.
std::size_t read_stdin(std::span<char> buffer) {
#ifdef _WIN32
    DWORD size = 0;
    HANDLE in = GetStdHandle(STD_INPUT_HANDLE);
    return ReadFile(in, buffer.data(), static_cast<DWORD>(buffer.size()), &size, nullptr) != 0 ? size : 0;
#else
    for (;;) {
        const ssize_t size = ::read(STDIN_FILENO, buffer.data(), buffer.size());
        if (size >= 0) return static_cast<std::size_t>(size);
        if (errno != EINTR && errno != EAGAIN) return 0;
        pollfd readable{STDIN_FILENO, POLLIN, 0};
        ::poll(&readable, 1, -1);
    }
#endif
}

}  // namespace

struct StdinLines::State {
    std::mutex mutex;
    std::condition_variable room;
    std::deque<std::string> lines;
    std::size_t bytes = 0;
    bool ended = false;
    bool too_long = false;

    void read_all() {
        wire::LineBuffer buffer;
        std::array<char, 16384> piece{};
        for (std::size_t size = 1; size > 0 && !buffer.overflowed();) {
            size = read_stdin(piece);
            // The last line needs no line end.
            std::string_view input = size > 0 ? std::string_view(piece.data(), size) : "\n";
            std::unique_lock lock(mutex);
            while (const auto line = buffer.take_line(input)) bytes += lines.emplace_back(*line).size() + 1;
            too_long = buffer.overflowed();
            ended = size == 0 || too_long;
            room.wait(lock, [&] { return ended || bytes < max_waiting_bytes; });
        }
    }
};

StdinLines::StdinLines() : state_(std::make_shared<State>()) { std::thread(&State::read_all, state_).detach(); }

std::optional<std::string> StdinLines::next() {
    const std::scoped_lock lock(state_->mutex);
    if (state_->lines.empty()) return std::nullopt;
    std::string line = std::move(state_->lines.front());
    state_->lines.pop_front();
    state_->bytes -= line.size() + 1;
    state_->room.notify_one();
    return line;
}

bool StdinLines::stopped() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->ended || state_->bytes >= max_waiting_bytes;
}

bool StdinLines::exhausted() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->ended && state_->lines.empty();
}

bool StdinLines::too_long() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->too_long;
}

struct StdoutPackets::State {
    explicit State(bool with_poses) : output(with_poses) {}

    std::mutex mutex;
    std::condition_variable added;
    ScriptOutput output;
    bool writing = false;
    Written outcome = Written::whole;

    void write_all() {
        std::unique_lock lock(mutex);
        while (outcome == Written::whole) {
            added.wait(lock, [&] { return !output.empty(); });
            const std::string lines = output.take();
            writing = true;
            lock.unlock();
            const Written written = write_whole(Stream::results, lines);
            lock.lock();
            writing = false;
            outcome = written;
        }
    }
};

StdoutPackets::StdoutPackets(bool with_poses) : state_(std::make_shared<State>(with_poses)) {
    std::thread(&State::write_all, state_).detach();
}

void StdoutPackets::add(const wire::Packet& packet) const {
    const std::scoped_lock lock(state_->mutex);
    state_->output.add(packet);
    state_->added.notify_one();
}

bool StdoutPackets::written() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->output.empty() && !state_->writing;
}

bool StdoutPackets::reader_gone() const {
    const std::scoped_lock lock(state_->mutex);
    if (state_->outcome == Written::failed) throw std::runtime_error(output_failure);
    if (state_->outcome == Written::whole && state_->output.overflowed())
        throw std::runtime_error("The script has left 16 MiB of output unread. It must keep reading while it writes.");
    return state_->outcome == Written::reader_gone;
}

}  // namespace cwo::cli
