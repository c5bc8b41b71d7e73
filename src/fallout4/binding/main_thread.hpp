#pragma once

#include <windows.h>

#include <functional>

#include "fallout4/engine/f4se.hpp"

// The way onto the game's main thread between frames. F4SE runs tasks on the engine's job threads, so ours only posts a
// message to the game's window; the window's procedure does the work, and queues the task again.
namespace cwo::fallout4::main_thread {

// True when frames are coming, or were already. `frame` is never run inside itself or inside the engine's own work.
// `filter` sees the window's messages, and is true for one that the game must not get.
using MessageFilter = std::function<bool(HWND, UINT, WPARAM, LPARAM)>;
bool start(const f4se::Tasks& tasks, std::function<void()> frame, MessageFilter filter);

HWND window();

// Runs `work` on the main thread and waits for it. Should that thread not answer in time, `work` runs on this one,
// though never beside a frame.
void run(const std::function<void()>& work);

// Whether a frame has come from outside the game's own frame function, which makes that a sign of nesting.
bool seen_outside_main_loop();

}  // namespace cwo::fallout4::main_thread
