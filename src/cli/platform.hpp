#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cwo::cli {

// Keeps a closed pipe from ending the process, and raises its limit on sockets. Returns the arguments as UTF-8, without
// the program's name.
std::vector<std::string> prepare_process(int argc, char** argv);

// The C library on Linux keeps freed memory, such as slow readers' backlogs, until it is asked to give it back.
void return_freed_memory();

enum class Stream : std::uint8_t { results, logs };

enum class Written : std::uint8_t { whole, reader_gone, failed };

inline constexpr const char* output_failure = "The output could not be written. Is the disk full?";

// In one call to the system where it can be, so that the two streams do not mix within a line.
Written write_whole(Stream stream, std::string_view text);

struct TerminalSize {
    std::size_t columns;
    std::size_t rows;
};

// Empty unless stdout is a terminal that can be drawn on.
std::optional<TerminalSize> terminal_size();

// What to write to the terminal when Ctrl-Z suspends us, and when we go on. Both must last; empty ones undo it.
void on_suspension(std::string_view before, std::string_view after);

// On Windows, the server.toml that lies beside the program, if there is one or an example to make it from.
std::string config_beside_program();

// Started by a double click on Windows: the console closes with us.
bool owns_its_console();

}  // namespace cwo::cli
