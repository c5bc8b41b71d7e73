#pragma once

#include <span>

#include "overlay/markers.hpp"
#include "overlay/window.hpp"
#include "proxy/input.hpp"

namespace cwo::overlay {

// Everything that the overlay decides. The screens only draw it, and report clicks.
class ViewModel {
public:
    static constexpr Duration hint_life = 30s;

    ViewModel() = default;
    ViewModel(const ViewModel&) = delete;
    ViewModel& operator=(const ViewModel&) = delete;

    void toggle_window();
    void open_chat();
    void close();
    void show_first_hint() { hint_left_ = hint_life; }

    // Takes the keys and characters, in order.
    void advance(const Facts& facts, std::span<const proxy::InputEvent> input, Instant now);

    bool captures_input() const { return window.is_open() || chat.is_open(); }
    bool shows_hint(const Facts& facts) const;
    // Whether a line is drawn while the chat is closed.
    static bool shows_line(const LoggedLine& line, const Facts& facts, Instant now);
    // The window hides the chat, so it shows the newest line that has come since it was opened. Null for none.
    const LoggedLine* line_under_window(const Facts& facts, Instant now) const;
    bool has_something_to_show(const Facts& facts, Instant now) const;

    std::vector<Order> orders;  // For the caller to take.
    ChatLog log;
    ChatBox chat{log, orders};
    Window window{log, chat, orders};
    std::vector<NameTag> tags;
    std::vector<CompassMark> marks;

private:
    void take(const proxy::InputEvent& event, const Facts& facts, Instant now);
    void press(KeyPress press, const Facts& facts, Instant now);

    Keyboard keyboard_;
    Duration hint_left_{};
    Instant opened_{};
    std::optional<Instant> last_frame_;
};

}  // namespace cwo::overlay
