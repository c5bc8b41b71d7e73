#include <CLI/CLI.hpp>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/join_flags.hpp"
#include "cli/panel_client.hpp"
#include "cli/platform.hpp"
#include "cli/replayer.hpp"
#include "net/stop_signal.hpp"
#include "wire/event_data.hpp"
#include "wire/keys.hpp"

namespace cwo::cli {
namespace {

struct ReplayFlags {
    std::string file;
    JoinFlags join;
    std::string panel_link;
    double speed = 1;
    bool loop = false;
};

// One line that is written over on a terminal, and a line a second elsewhere.
class ProgressLine {
public:
    explicit ProgressLine(const store::Path& file) {
        std::error_code unknown;
        const auto size = std::filesystem::file_size(file, unknown);
        if (!unknown) file_bytes_ = size;
    }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (on_terminal_) console::draw("\x1b[K");
    }

    void show(const Replayer::Progress& progress, Instant now) {
        if (now < due_) return;
        due_ = now + (on_terminal_ ? 200ms : 1000ms);
        const auto seconds = progress.played / 1s;
        std::string line = fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        if (file_bytes_ > 0)
            line += fmt::format("  {:3}%", std::min<std::uint64_t>(100, 100 * progress.bytes / file_bytes_));
        line += fmt::format("  {} on", progress.players);
        on_terminal_ ? console::draw(line + "\x1b[K\r") : console::print(line);
    }

private:
    bool on_terminal_ = terminal_size().has_value();
    std::uint64_t file_bytes_ = 0;
    Instant due_{};
};

// Empty when asked to stop.
std::optional<Replayer::Progress> play_through(Replayer& replayer, const store::Path& file, net::StopSignal& stop) {
    ProgressLine line(file);
    for (Instant next = replayer.step(net::now()); next != never; next = replayer.step(net::now())) {
        if (replayer.progress().has_begun()) line.show(replayer.progress(), net::now());
        if (stop.wait_until(std::min(next, net::now() + 200ms))) return std::nullopt;
    }
    return replayer.progress();
}

Replayer::Announce announce_through(const std::string& link) {
    if (link.empty()) return nullptr;
    const std::size_t mark = link.rfind('#');
    const std::string token = mark == std::string::npos ? "" : link.substr(mark + 1);
    if (!wire::key_from_text(token)) throw UsageError("--panel needs the whole link, with # and its token.");
    const PanelClient panel(link, token);
    panel.get("server");  // So that a wrong link stops the replay before it begins.
    return [panel](const std::string& text) { panel.post("say", wire::object_with_text("text", text)); };
}

void replay(const ReplayFlags& flags) {
    const store::Path file = store::path_from_utf8(flags.file);
    const client::Options options = flags.join.options();
    const Replayer::Announce announce = announce_through(flags.panel_link);
    net::Loop loop;
    net::StopSignal stop(loop);
    do {
        Replayer replayer(loop, options, file, flags.speed, announce);
        const auto progress = play_through(replayer, file, stop);
        if (!progress) return;
        if (!progress->has_begun()) throw std::runtime_error(fmt::format("{} holds no transform or event", flags.file));
        const std::string events = progress->events > 0 ? fmt::format(" and {} events", progress->events) : "";
        console::print(fmt::format("Replayed 100%: {} transforms{} over {:.1f} s of the recording", progress->poses,
                                   events, to_seconds(progress->played)));
    } while (flags.loop);
    console::finish_results([&] { return stop.wait_until(net::now()); });
}

}  // namespace

Command add_replay(CLI::App& program) {
    auto flags = std::make_shared<ReplayFlags>();
    CLI::App* app =
        program.add_subcommand("replay", "Play a recording into a server, so that its players appear again");
    app->add_option("file", flags->file, "From cwo serve --record, or transform lines written by hand")->required();
    flags->join.add_to(*app);
    app->add_option("--speed", flags->speed, "2 is twice as fast")->check(number_between(0.01, 1000));
    app->add_flag("--loop", flags->loop, "Start again at the end");
    app->add_option("--panel", flags->panel_link,
                    "The server's panel link, to replay announcements as such, not as chat")
        ->type_name("LINK");
    return {app, [flags] { replay(*flags); }};
}

}  // namespace cwo::cli
