#include <CLI/CLI.hpp>

#include "cli/client_flags.hpp"
#include "cli/frame_loop.hpp"
#include "cli/pipe/script_input.hpp"
#include "cli/pipe/standard_streams.hpp"
#include "cli/session.hpp"
#include "cli/wording.hpp"
#include "model/log.hpp"

namespace cwo::cli {
namespace {

// After the last line has gone, for an error about it to come back.
constexpr Duration answer_wait = 200ms;

struct PipeFlags {
    ClientFlags client;
    bool stay = false;
    bool no_poses = false;
};

client::Options pipe_options(const PipeFlags& flags, const StdoutPackets& output) {
    client::Options options = flags.client.options();
    options.listener = options.hears_everyone = true;
    options.declines_poses = flags.no_poses;
    options.keep_events = false;
    options.on_packet = [output](const wire::Packet& packet) { output.add(packet); };
    return options;
}

// One run: the script's lines go to the server, and what concerns the connection goes to both the script and the log.
class Pipe {
public:
    Pipe(const PipeFlags& flags, net::Loop& loop, const StdoutPackets& output)
        : leaves_with_input_(!flags.stay && flags.client.end(net::now()) == never),
          output_(output),
          session_(loop, pipe_options(flags, output), flags.client.impairment()),
          input_(session_.mailbox(), {.name = flags.client.name().empty() ? nullptr : share(flags.client.name())},
                 [this](const wire::Error& error) { answer(error); }) {
        const sim::Spot spot = flags.client.spot();
        if (flags.client.stands_somewhere()) input_.stand_at(spot.place, spot.position);
    }

    // False when it is time to leave.
    bool run_frame(Instant now) {
        report_notices();
        const client::LinkStatus& link = session_.mailbox().latest().link;
        const bool online = link.phase == client::Phase::online;
        if (!online && !outage_.empty() && leaves_with_input_ && lines_.stopped()) throw std::runtime_error(outage_);
        while (online && input_.ready(now)) {
            const auto line = lines_.next();
            if (!line) break;
            busy_at_ = now;
            input_.take_line(*line);
        }
        input_.repeat_last_pose(now, link);

        if (!online || !lines_.exhausted() || !input_.idle() || !link.drained) busy_at_ = now;
        const bool all_sent = now > busy_at_ + answer_wait + 2 * link.ping.value_or(answer_wait);
        if (all_sent && lines_.too_long()) {
            const wire::Error error{std::string(wire::code::line_too_long),
                                    "A line of the input is too long: the limit is 64 KiB.", true};
            output_.add(error);
            throw std::runtime_error(error.message);
        }
        const bool done = leaves_with_input_ && all_sent;
        return !done && !output_.reader_gone();
    }

    void finish_run() const {
        session_.require_ever_connected();
        if (input_.has_waiting_line())
            log::warning("The run ended before all of the input was sent, since a server takes it only so fast.");
    }

private:
    // In the log too, since nobody may be reading the output of a line that was echoed in.
    void answer(const wire::Error& error) {
        output_.add(error);
        if (error_logs_.take(net::now())) log::warning("{}", error.message);
    }

    void report_notices() {
        const auto tell_script = [this](const client::Refused& refused) {
            const std::string& code = refused.failure.code;
            output_.add(wire::Error{code.empty() ? "refused" : code, in_words(refused), true});
        };
        while (const auto notice = session_.next_notice(tell_script)) {
            if (const auto* complaint = std::get_if<client::Complaint>(&*notice)) {
                answer({complaint->code, complaint->message});
            } else if (std::holds_alternative<client::EventsDropped>(*notice)) {
                answer({std::string(wire::code::not_delivered), in_words(*notice)});
            } else if (const auto* lost = std::get_if<client::Lost>(&*notice)) {
                outage_ = outage_in_words(*lost);
                if (!leaves_with_input_ || !lines_.stopped()) log::warning("{}", in_words(*notice));
            } else if (std::holds_alternative<client::Connected>(*notice)) {
                outage_.clear();
                log::info("{}", in_words(*notice));
            }
        }
    }

    bool leaves_with_input_;
    const StdoutPackets& output_;
    Session session_;
    ScriptInput input_;
    StdinLines lines_;
    std::string outage_;  // Empty unless an attempt has failed since we were last in.
    Instant busy_at_{};
    TokenBucket error_logs_{1, 10};
};

void run_pipe(const PipeFlags& flags) {
    flags.client.start_logging();
    net::Loop loop;
    net::StopSignal stop(loop);
    const StdoutPackets output(!flags.no_poses);
    const auto finish_output = [&] {
        while (!output.written() && !output.reader_gone() && !stop.wait_until(net::now() + 2ms)) {
        }
    };
    try {
        Pipe pipe(flags, loop, output);
        if (run_frames(stop, flags.client.end(net::now()), [&](Instant now) { return pipe.run_frame(now); }))
            pipe.finish_run();
    } catch (const std::runtime_error&) {
        finish_output();  // It may end in the error that says why.
        throw;
    }
    finish_output();
}

}  // namespace

Command add_pipe(CLI::App& program) {
    auto flags = std::make_shared<PipeFlags>();
    CLI::App* app = program.add_subcommand("pipe", "Connect a script to a server: it writes and reads lines of JSON");
    app->add_flag("--stay", flags->stay, "Stay on after the end of stdin");
    app->add_flag("--no-poses", flags->no_poses,
                  "Print a player's transform only when they arrive, or change place or profile");
    flags->client.add_to(*app);
    app->footer(R"(Example: echo '{"type":"event","channel":"chat","data":{"text":"Hello"}}' | cwo pipe --name Host)");
    return {app, [flags] { run_pipe(*flags); }};
}

}  // namespace cwo::cli
