#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>

// Every line passes through printable(), so a player's name cannot forge one.
namespace cwo::log {

enum class Level : std::uint8_t { debug, info, warning, error };

// Called from any thread; it must not block.
using Sink = void (*)(Level level, std::string_view line);

// Until a program sets one, nothing is logged.
void set_sink(Sink sink, Level threshold);

void write(Level level, fmt::string_view format, fmt::format_args values);

template <typename... Values>
void debug(fmt::format_string<Values...> format, const Values&... values) {
    write(Level::debug, format, fmt::make_format_args(values...));
}

template <typename... Values>
void info(fmt::format_string<Values...> format, const Values&... values) {
    write(Level::info, format, fmt::make_format_args(values...));
}

template <typename... Values>
void warning(fmt::format_string<Values...> format, const Values&... values) {
    write(Level::warning, format, fmt::make_format_args(values...));
}

template <typename... Values>
void error(fmt::format_string<Values...> format, const Values&... values) {
    write(Level::error, format, fmt::make_format_args(values...));
}

}  // namespace cwo::log
