#include "fallout4/binding/main_thread.hpp"

#include <windows.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "fallout4/binding/guarded.hpp"
#include "fallout4/engine/table.hpp"
#include "model/time.hpp"

namespace cwo::fallout4::main_thread {

using namespace engine;

namespace {

constexpr WPARAM frame_signal = 0;
constexpr WPARAM work_signal = 1;
constexpr UINT_PTR rescue_timer = 0x43574F;
constexpr UINT rescue_interval_ms = 500;
constexpr Duration handover_patience = 2s;

struct Pump {
    const f4se::Tasks* tasks = nullptr;
    std::function<void()> frame;
    MessageFilter filter;
    std::atomic<HWND> window = nullptr;
    std::atomic<WNDPROC> game_procedure = nullptr;
    UINT message = 0;
    std::atomic<bool> task_queued = false;

    std::recursive_mutex working;  // Held through a frame or a handed-over work.
    std::mutex handover_mutex;
    std::condition_variable handover_taken;
    const std::function<void()>* handed_over = nullptr;

    // The main thread's own.
    bool in_frame = false;
    bool timer_set = false;
    bool seen_outside_idle = false;
};

// Never destroyed: the window can get messages after this DLL's statics have gone.
Pump& pump() {
    static Pump& instance = *new Pump;
    return instance;
}

void post_frame(f4se::Task* /*task*/) noexcept {
    pump().task_queued = false;
    PostMessageW(pump().window, pump().message, frame_signal, 0);
}

// Not from the task itself: F4SE drains its queue until it is empty.
void queue_task() {
    static constexpr f4se::Task::Methods methods{[](f4se::Task* task, std::uint32_t) -> void* { return task; },
                                                 post_frame};
    static f4se::Task task{&methods};
    if (!pump().task_queued.exchange(true)) pump().tasks->add(&task);
}

// The engine also dispatches messages from deep inside its own work, such as moving the player through a door.
bool inside_engine_work() {
    std::array<const std::byte*, 48> buffer{};
    const auto stack = [&] {
        const Feature asker = has(Feature::idle_check) ? Feature::idle_check : Feature::move_check;
        const Running running(asker);
        return has(asker) ? functions_on_stack(buffer) : std::span<const std::byte*>();
    }();
    const auto holds = [&](Feature feature, const Symbol& function) {
        return has(feature) && std::ranges::count(stack, function.address()) != 0;
    };
    if (holds(Feature::move_check, Main::move_player)) return true;
    // That the ordinary message loop lies outside the frame's function is believed only once it has been seen.
    const bool in_idle = holds(Feature::idle_check, Main::on_idle);
    pump().seen_outside_idle |= !in_idle;
    return in_idle && pump().seen_outside_idle;
}

bool game_quitting() {
    const Running running(Feature::core);
    if (Main::instance() == nullptr) return true;
    if (Main::quitting(Main::instance())) marks().note_quitting();
    return Main::quitting(Main::instance());
}

void run_frame(HWND window) {
    Pump& state = pump();
    if (game_quitting()) return;
    if (!std::exchange(state.timer_set, true)) SetTimer(window, rescue_timer, rescue_interval_ms, nullptr);
    queue_task();
    if (state.in_frame || inside_engine_work()) return;
    const std::unique_lock lock(state.working, std::try_to_lock);
    if (!lock) return;
    state.in_frame = true;
    guarded("A frame", state.frame);
    state.in_frame = false;
}

void run_handed_over() {
    Pump& state = pump();
    if (state.in_frame) return;
    const std::scoped_lock working(state.working);
    std::unique_lock lock(state.handover_mutex);
    const auto* work = std::exchange(state.handed_over, nullptr);
    lock.unlock();
    if (work == nullptr) return;
    state.handover_taken.notify_all();
    (*work)();
}

// True when the message was only for us.
bool handle_message(HWND window, UINT message, WPARAM detail, LPARAM flags) {
    if (message == pump().message) {
        run_handed_over();
        if (detail == frame_signal) run_frame(window);
        return true;
    }
    if (message == WM_TIMER && detail == rescue_timer) {
        queue_task();  // In case the engine has swallowed a message.
        return true;
    }
    if (message == WM_DESTROY) game_quitting();
    return pump().filter(window, message, detail, flags);
}

LRESULT CALLBACK window_procedure(HWND window, UINT message, WPARAM detail, LPARAM flags) {
    bool ours = false;
    guarded("A window message", [&] { ours = handle_message(window, message, detail, flags); });
    return ours ? 0 : CallWindowProcW(pump().game_procedure, window, message, detail, flags);
}

}  // namespace

bool start(const f4se::Tasks& tasks, std::function<void()> frame, MessageFilter filter) {
    Pump& state = pump();
    if (state.window != nullptr) return true;
    const Running running(Feature::core);
    auto* window = Main::instance() != nullptr ? static_cast<HWND>(Main::window(Main::instance())) : nullptr;
    state.message = RegisterWindowMessageW(L"CommonwealthOnline.Frame");
    if (window == nullptr || state.message == 0) return false;
    state.tasks = &tasks;
    state.frame = std::move(frame);
    state.filter = std::move(filter);

    state.game_procedure = std::bit_cast<WNDPROC>(GetWindowLongPtrW(window, GWLP_WNDPROC));
    if (SetWindowLongPtrW(window, GWLP_WNDPROC, std::bit_cast<LONG_PTR>(&window_procedure)) == 0) return false;
    state.window = window;
    queue_task();
    return true;
}

void run(const std::function<void()>& work) {
    Pump& state = pump();
    HWND window = state.window;
    bool taken = false;
    if (window != nullptr && GetWindowThreadProcessId(window, nullptr) != GetCurrentThreadId()) {
        std::unique_lock lock(state.handover_mutex);
        state.handed_over = &work;
        PostMessageW(window, state.message, work_signal, 0);
        taken = state.handover_taken.wait_for(lock, handover_patience, [&] { return state.handed_over == nullptr; });
        state.handed_over = nullptr;
        if (!taken) log::warning("The game's main thread is busy, so other players are put away on another thread");
    }
    // If the main thread took the work, it holds this until it has finished.
    const std::scoped_lock working(state.working);
    if (!taken) work();
}

HWND window() { return pump().window; }

bool seen_outside_main_loop() { return pump().seen_outside_idle; }

}  // namespace cwo::fallout4::main_thread
