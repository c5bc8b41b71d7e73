#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace cwo::cli {

// UTF-8 in and out, no death by a closed pipe, and as many sockets as the system allows. Returns the arguments, without
// the program's name.
std::vector<std::string> prepare_process(int argc, char** argv);

struct TerminalSize {
    std::size_t columns;
    std::size_t rows;
};

// Empty unless stdout is a terminal that can be drawn on.
std::optional<TerminalSize> terminal_size();

// Started by a double click on Windows: the console closes with us.
bool owns_its_console();

}  // namespace cwo::cli
