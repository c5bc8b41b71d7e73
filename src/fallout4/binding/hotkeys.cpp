#include "fallout4/binding/hotkeys.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "fallout4/binding/main_thread.hpp"

namespace cwo::fallout4::hotkeys {
namespace {

constexpr ULONGLONG key_gap_ms = 300;
constexpr ULONGLONG press_life_ms = 2000;  // A press in a menu or a loading screen must not act long afterwards.

struct KeyState {
    int frames_down = 0;
    ULONGLONG pressed_until = 0;
    ULONGLONG ignored_until = 0;
};

constinit std::array<KeyState, 256> key_states{};
constinit bool seen_key_message = false;
constinit bool seen_silent_key = false;

}  // namespace

void note_message(UINT message, WPARAM detail, LPARAM flags, bool kept) {
    if (message != WM_KEYDOWN && message != WM_SYSKEYDOWN) return;
    seen_key_message = true;
    const bool repeat = (HIWORD(flags) & KF_REPEAT) != 0;
    const bool with_alt = (HIWORD(flags) & KF_ALTDOWN) != 0;  // Alt+F4 is not the key F4.
    if (!kept && !repeat && !with_alt && detail < key_states.size())
        key_states[detail].pressed_until = GetTickCount64() + press_life_ms;
}

// The game may ask Windows for raw input alone, which brings no key messages; so the key's state is read until one
// has come. The state is ahead of the messages, and is believed only once they have had time to follow.
bool take_press(unsigned key) {
    KeyState& state = key_states.at(key);
    constexpr int frames_to_follow = 3;
    const bool down = !seen_key_message && GetForegroundWindow() == main_thread::window() &&
                      GetAsyncKeyState(static_cast<int>(key)) < 0;
    state.frames_down = down ? std::min(state.frames_down + 1, frames_to_follow + 1) : 0;
    const bool went_down = state.frames_down == frames_to_follow;
    seen_silent_key |= went_down;
    const bool pressed = GetTickCount64() < std::exchange(state.pressed_until, 0) || went_down;
    if (!pressed || GetTickCount64() < state.ignored_until) return false;
    if (went_down) state.ignored_until = GetTickCount64() + key_gap_ms;  // Its message may still come.
    return true;
}

bool come_as_messages() { return seen_key_message || !seen_silent_key; }

}  // namespace cwo::fallout4::hotkeys
