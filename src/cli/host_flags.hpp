#pragma once

#include "cli/command.hpp"
#include "cli/host_options.hpp"

namespace cwo::cli {

// --config, and a flag for each of its keys. `options` must outlive the parsing.
void add_host_flags(CLI::App& command, HostOptions& options);

}  // namespace cwo::cli
