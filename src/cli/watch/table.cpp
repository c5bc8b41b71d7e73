#include <fmt/format.h>

#include <deque>
#include <mutex>

#include "cli/console.hpp"
#include "cli/platform.hpp"
#include "cli/watch/display.hpp"
#include "cli/watch/words.hpp"
#include "cli/wording.hpp"
#include "model/text.hpp"
#include "proxy/controller.hpp"

namespace cwo::cli {
namespace {

constexpr Duration redraw_interval = 100ms;
constexpr Duration bandwidth_interval = 1s;
constexpr std::size_t shown_events = 8;

// The second screen, no cursor and no wrapping; and back.
constexpr std::string_view enter_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_screen = "\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr std::string_view bold = "\x1b[1m";
constexpr std::string_view faint = "\x1b[2m";
constexpr std::string_view green = "\x1b[32m";
constexpr std::string_view yellow = "\x1b[33m";

// The log's sink is a plain function that any thread may call, so the lines that it gathers live here.
struct RecentEvents {
    std::mutex mutex;
    std::deque<std::string> lines;
};

RecentEvents& recent_events() {
    static RecentEvents events;
    return events;
}

void remember_event(log::Level /*level*/, std::string_view line) {
    RecentEvents& events = recent_events();
    const std::scoped_lock lock(events.mutex);
    if (events.lines.size() == shown_events) events.lines.pop_front();
    events.lines.emplace_back(line);
}

// Exactly `width` columns of `text`, which ends in a mark if it was cut.
std::string fitted(std::string_view text, std::size_t width) {
    const auto columns = [](std::string_view part) {
        return 1024 - (fmt::formatted_size("{:<1024}", part) - part.size());
    };
    if (columns(text) <= width) return fmt::format("{:<{}}", text, width);
    std::string kept = clipped_utf8(text, 4 * width);
    while (!kept.empty() && columns(kept) >= width) kept = clipped_utf8(kept, kept.size() - 1);
    return fmt::format("{:<{}}", kept + "…", width);
}

class Screen {
public:
    explicit Screen(TerminalSize size) : size_(size) {}

    void line(std::string_view style = {}, std::string_view text = {}) {
        if (rows_ == size_.rows) return;
        text_ += fmt::format("\x1b[{};1H\x1b[K{}{}\x1b[0m", ++rows_, style, text);
    }

    void wrapped(std::string_view style, std::string_view text) {
        do {
            const std::string part = clipped_utf8(text, std::max<std::size_t>(size_.columns, 4));
            line(style, part);
            text.remove_prefix(part.size());
        } while (!text.empty());
    }

    std::size_t rows_left() const { return size_.rows - rows_; }
    std::size_t columns() const { return size_.columns; }
    std::string finish() const { return rows_left() > 0 ? fmt::format("{}\x1b[{};1H\x1b[J", text_, rows_ + 1) : text_; }

private:
    TerminalSize size_;
    std::size_t rows_ = 0;
    std::string text_;
};

struct Row {
    std::string id, name, place, position, movement, proxy, gear;
};

// A narrow terminal gives up the position first, and the gear gets what is left.
std::string lay_out(const Row& row, std::size_t columns) {
    const bool wide = columns >= 118;
    const std::size_t used = wide ? 105 : 66;
    return fmt::format("{:>4} {} {} {}{} {} {}", row.id, fitted(row.name, wide ? 18 : 12),
                       fitted(row.place, wide ? 18 : 14), wide ? fitted(row.position, 22) + " " : "",
                       fitted(row.movement, wide ? 22 : 16), fitted(row.proxy, 15),
                       fitted(row.gear, std::clamp<std::size_t>(columns, used + 8, 300) - used));
}

class Table final : public Display {
public:
    explicit Table(std::vector<std::string> heading) : heading_(std::move(heading)) {
        log::set_sink(remember_event, log::Level::warning);
        console::draw(enter_screen);
        on_suspension(leave_screen, enter_screen);
    }

    ~Table() override {
        on_suspension({}, {});
        console::draw(leave_screen);
        console::drain();
        console::log_from(log::Level::warning);
    }

    void show_notice(const client::Notice& notice) override { remember_event(log::Level::info, in_words(notice)); }

    void show_event(PlayerId /*player*/, std::string_view words) override { remember_event(log::Level::info, words); }

    void show_frame(Instant now, const client::Snapshot& snapshot, std::span<const proxy::View> views) override {
        if (now < drawn_at_ + redraw_interval) return;
        drawn_at_ = now;
        measure_bandwidth(now, snapshot.link);
        Screen screen(terminal_size().value_or(TerminalSize{80, 24}));
        screen.line(bold, fmt::format("Commonwealth Online: {} other player{}. Ctrl-C leaves.", views.size(),
                                      views.size() == 1 ? "" : "s"));
        for (const std::string& line : heading_) screen.wrapped({}, line);
        screen.line(snapshot.link.phase == client::Phase::online ? faint : yellow, link_in_words(snapshot.link));
        screen.line();
        draw_players(screen, snapshot, views);
        screen.line();
        const std::scoped_lock lock(recent_events().mutex);
        const auto& events = recent_events().lines;
        for (std::size_t index = events.size() - std::min(events.size(), screen.rows_left()); index < events.size();
             ++index)
            screen.line(faint, fitted(events[index], screen.columns() - 1));
        console::draw(screen.finish());
    }

private:
    void measure_bandwidth(Instant now, const client::LinkStatus& link) {
        if (now < measured_at_ + bandwidth_interval) return;
        const auto kilobits = [&](std::uint64_t bytes) {
            return static_cast<double>(bytes) * 8 / 1000 / to_seconds(now - measured_at_);
        };
        kilobits_in_ = kilobits(link.bytes_received - measured_.bytes_received);
        kilobits_out_ = kilobits(link.bytes_sent - measured_.bytes_sent);
        measured_ = link;
        measured_at_ = now;
    }

    std::string link_in_words(const client::LinkStatus& link) const {
        if (link.phase != client::Phase::online) return "Connecting…";
        const std::string traffic = fmt::format("in {:.0f} kbit/s, out {:.0f} kbit/s", kilobits_in_, kilobits_out_);
        if (!link.secure) return fmt::format("Plain JSON (no ping or loss on it), {}", traffic);
        const std::string ping = link.ping ? fmt::format("{:.0f} ms", to_seconds(*link.ping) * 1000) : "…";
        return fmt::format("Secure link over {}, ping {}, loss {:.1f}%, {}", link.datagrams ? "UDP" : "TCP", ping,
                           link.loss * 100, traffic);
    }

    static void draw_players(Screen& screen, const client::Snapshot& snapshot, std::span<const proxy::View> views) {
        screen.line(bold, lay_out({"ID", "Name", "Place", "Position", "Movement", "Shown", "Gear"}, screen.columns()));
        if (views.empty()) screen.line(faint, "     Nobody else is here. cwo bot --count 3 brings some company.");
        // The players come first, and the last event keeps a row.
        const std::size_t room = std::max<std::size_t>(screen.rows_left(), 4) - 2;
        const std::size_t shown = views.size() <= room ? views.size() : room - 1;
        for (std::size_t index = 0; index < shown; ++index) {
            const RemotePlayer& player = snapshot.players[index];
            const Vec3& at = player.pose.position;
            const Row row{std::to_string(number(player.id)),
                          display_name(player),
                          place_in_words(player),
                          fmt::format("{:.0f}, {:.0f}, {:.0f}", at.x, at.y, at.z),
                          movement_in_words(player.pose),
                          std::string(proxy::describe(views[index].visibility)),
                          gear_in_words(player)};
            screen.line(views[index].visibility == proxy::Visibility::visible ? green : faint,
                        lay_out(row, screen.columns()));
        }
        if (shown < views.size()) screen.line(faint, fmt::format("     and {} more", views.size() - shown));
    }

    std::vector<std::string> heading_;
    Instant drawn_at_{};
    Instant measured_at_{};
    client::LinkStatus measured_;
    double kilobits_in_ = 0;
    double kilobits_out_ = 0;
};

}  // namespace

std::unique_ptr<Display> make_table(std::vector<std::string> heading) {
    return std::make_unique<Table>(std::move(heading));
}

}  // namespace cwo::cli
