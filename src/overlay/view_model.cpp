#include "overlay/view_model.hpp"

#include <algorithm>

namespace cwo::overlay {
namespace {

// A loading screen has no frames, and must not use up the hint's time.
constexpr Duration longest_frame = 250ms;
constexpr Duration longest_gap = 1s;

// F1 to F24, Pause and Scroll Lock.
bool never_edits(std::uint32_t code) { return (code >= 0x70 && code <= 0x87) || code == 0x13 || code == 0x91; }

}  // namespace

void ViewModel::toggle_window() {
    const bool was_open = window.is_open();
    close();
    if (!was_open) window.open();
    opened_ = last_frame_.value_or(Instant{});
    hint_left_ = {};
}

void ViewModel::open_chat() {
    window.close();
    chat.open();
}

void ViewModel::close() {
    window.close();
    chat.close();
    keyboard_ = {};
}

void ViewModel::advance(const Facts& facts, std::span<const proxy::InputEvent> input, Instant now) {
    if (last_frame_ && shows_hint(facts)) hint_left_ -= std::clamp(now - *last_frame_, Duration{}, longest_frame);
    // The game has its keys back while there are no frames, so a release may have been missed.
    if (last_frame_ && now - *last_frame_ > longest_gap) keyboard_ = {};
    last_frame_ = now;
    log.follow(facts, now);
    chat.follow(facts);

    for (const proxy::InputEvent& event : input) take(event, facts, now);
    if (const auto repeated = keyboard_.repeat(now)) press(*repeated, facts, now);
    if (window.is_open()) window.follow(facts);
    // No release arrives once the game has its keys back.
    if (!captures_input()) keyboard_ = {};

    if (window.is_open()) {
        tags.clear();
        marks.clear();
    } else {
        find_name_tags(facts, log, tags);
        find_compass_marks(facts, log, marks);
    }
}

void ViewModel::take(const proxy::InputEvent& event, const Facts& facts, Instant now) {
    using Event = proxy::InputEvent::Kind;
    if (event.kind == Event::key_up) keyboard_.key_up(Key{event.code});
    if (event.kind == Event::key_down)
        if (const auto pressed = keyboard_.key_down(Key{event.code}, now)) press(*pressed, facts, now);
    if (event.kind == Event::wheel && chat.is_open()) chat.scroll(event.y > 0 ? 1 : -1);
    if (event.kind != Event::character) return;
    if (window.is_open()) window.follow(facts);
    if (window.is_open()) window.type(event.code);
    if (chat.is_open()) chat.type(event.code);
}

void ViewModel::press(KeyPress press, const Facts& facts, Instant now) {
    if (window.is_open()) window.follow(facts);
    if (!captures_input()) return;
    const auto code = static_cast<std::uint32_t>(press.key);
    if (code == facts.keys.window_code && (never_edits(code) || (window.is_open() && !window.typing())))
        toggle_window();
    else if (window.is_open())
        window.press(press, facts);
    else
        chat.press(press, facts, now);
}

bool ViewModel::shows_hint(const Facts& facts) const {
    return hint_left_ > Duration{} && !facts.in_menu && !facts.keys.window.empty();
}

bool ViewModel::shows_line(const LoggedLine& line, const Facts& facts, Instant now) {
    const bool talk = line.voice != Voice::notice && line.voice != Voice::server;
    return (facts.settings.show_chat || !talk) && line.opacity(now) > 0;
}

const LoggedLine* ViewModel::line_under_window(const Facts& facts, Instant now) const {
    if (log.lines().empty()) return nullptr;
    const LoggedLine& line = log.lines().back();
    const bool on_the_page = line.text == facts.session.problem;
    return line.time > opened_ && !on_the_page && shows_line(line, facts, now) ? &line : nullptr;
}

bool ViewModel::has_something_to_show(const Facts& facts, Instant now) const {
    return captures_input() || shows_hint(facts) || !tags.empty() || !marks.empty() ||
           std::ranges::any_of(log.lines(), [&](const LoggedLine& line) { return shows_line(line, facts, now); });
}

}  // namespace cwo::overlay
