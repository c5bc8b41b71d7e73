#include <CLI/CLI.hpp>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/host.hpp"
#include "cli/host_flags.hpp"
#include "model/text.hpp"
#include "net/stop_signal.hpp"

namespace cwo::cli {
namespace {

void serve(const HostOptions& options) {
    console::log_from(options.log_level);
    net::Loop loop;
    net::StopSignal stop(loop);
    const Host host(options);
    for (const std::string& line : host.banner()) console::print(printable(line));
    stop.wait();
    log::info("Stopping");
}

}  // namespace

Command add_serve(CLI::App& program) {
    auto options = std::make_shared<HostOptions>();
    CLI::App* app = program.add_subcommand("serve", "Run a server, with its live map");
    add_host_flags(*app, *options);
    return {app, [options] { serve(*options); }};
}

}  // namespace cwo::cli
