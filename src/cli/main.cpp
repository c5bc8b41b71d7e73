#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/platform.hpp"
#include "cli/without_passwords.hpp"
#include "model/invariant.hpp"
#include "model/text.hpp"
#include "store/config.hpp"

namespace cwo::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

void run(std::vector<std::string> arguments) {
    CLI::App program("Commonwealth Online: see and roam with each other in Fallout 4.", "cwo");
    program.set_version_flag("--version", "cwo " CWO_VERSION);
    program.allow_windows_style_options(false);  // Or a path that starts with / would be a flag there.
    program.require_subcommand(0, 1);
    const std::vector<Command> commands{add_demo(program),     add_serve(program), add_watch(program),
                                        add_bot(program),      add_pipe(program),  add_replay(program),
                                        add_discover(program), add_admin(program)};
    std::ranges::reverse(arguments);  // As CLI11 wants them.
    try {
        program.parse(arguments);
    } catch (const CLI::CallForVersion& version) {
        console::print(version.what());
        console::finish_results();
        return;
    } catch (const CLI::Success&) {
        console::draw(program.help());
        console::finish_results();
        return;
    } catch (const CLI::ParseError& error) {
        const auto chosen = program.get_subcommands();
        throw UsageError(
            fmt::format("{}. See cwo {}--help.", error.what(), chosen.empty() ? "" : chosen.front()->get_name() + " "));
    }
    const auto chosen = std::ranges::find_if(commands, [](const Command& command) { return command.app->parsed(); });
    if (chosen == commands.end()) {
        console::print_error(program.help());
        throw UsageError("Choose a command. cwo demo is a good first one.");
    }
    chosen->run();
}

int run_and_report(std::vector<std::string> arguments) {
    try {
        console::log_from(log::Level::info);
        if (std::getenv("CWO_ABORT_ON_BUG") != nullptr) abort_on_broken_invariants();
        if (arguments.empty() && owns_its_console()) arguments = {"serve"};  // What a double click is for.
        run(std::move(arguments));
        return 0;
    } catch (const std::exception& error) {
        console::print_error("cwo: " + printable(without_passwords(error.what())));
        const bool usage = dynamic_cast<const UsageError*>(&error) != nullptr ||
                           dynamic_cast<const store::ConfigError*>(&error) != nullptr;
        return usage ? exit_usage : exit_failure;
    }
}

}  // namespace
}  // namespace cwo::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only running out of memory can.
    namespace cli = cwo::cli;
    const auto arguments = cli::prepare_process(argc, argv);
    const int status = cli::run_and_report(arguments);
    if (status != 0 && arguments.empty() && cli::owns_its_console()) {
        cli::console::print_error("Press Enter to close this window.");
        std::getchar();
    }
    cwo::log::set_sink(nullptr, cwo::log::Level::error);
    // An ordinary exit would wait for ever on a console that nobody reads.
    if (!cli::console::drain()) std::_Exit(status);
    return status;
}
