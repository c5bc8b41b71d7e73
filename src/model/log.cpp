#include "model/log.hpp"

#include <atomic>

#include "model/text.hpp"

namespace cwo::log {
namespace {

std::atomic<Sink> current_sink = nullptr;
std::atomic<Level> current_threshold = Level::info;

}  // namespace

void set_sink(Sink sink, Level threshold) {
    current_threshold = threshold;
    current_sink = sink;
}

void write(Level level, fmt::string_view format, fmt::format_args values) {
    const Sink sink = current_sink;
    if (sink != nullptr && level >= current_threshold) sink(level, printable(fmt::vformat(format, values)));
}

}  // namespace cwo::log
