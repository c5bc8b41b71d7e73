#include <CLI/CLI.hpp>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/host_flags.hpp"
#include "cli/platform.hpp"
#include "cli/server_with_panel.hpp"
#include "host/upkeep.hpp"
#include "model/text.hpp"
#include "net/stop_signal.hpp"

namespace cwo::cli {
namespace {

void serve(const host::Settings& settings) {
    if (settings.check) {
        check_server(settings);
        return;
    }
    console::log_from(settings.log_level);
    net::Loop loop;
    net::StopSignal stop(loop);
    ServerWithPanel server(settings);
    for (const std::string& line : server.banner()) console::print(printable(line));
    server.report_changes();
    const host::Upkeep trimming(10s, return_freed_memory);
    stop.wait();
    log::info("Stopping");
}

}  // namespace

Command add_serve(CLI::App& program) {
    auto settings = std::make_shared<host::Settings>();
    CLI::App* app = program.add_subcommand("serve", "Run a server, with its live map");
    add_host_flags(*app, *settings);
    return {app, [settings] { serve(*settings); }};
}

}  // namespace cwo::cli
