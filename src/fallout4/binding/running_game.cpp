#include "fallout4/binding/running_game.hpp"

#include <windows.h>

#include <utility>

#include "fallout4/binding/co_save.hpp"
#include "fallout4/binding/guarded.hpp"
#include "fallout4/binding/hotkeys.hpp"
#include "fallout4/binding/main_thread.hpp"
#include "fallout4/binding/menus.hpp"
#include "fallout4/engine/change_records.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

// The game names its files in the system's code page.
std::filesystem::path save_name(const f4se::Message& message) {
    if (message.data == nullptr) return {};
    std::array<wchar_t, 1024> name{};
    const int length = MultiByteToWideChar(CP_ACP, 0, static_cast<const char*>(message.data), -1, name.data(),
                                           static_cast<int>(name.size()));
    return length != 0 ? std::filesystem::path(name.data()) : std::filesystem::path();
}

// The ID of one that is not there may come to be the game's own.
void keep_only_present(std::vector<Trace>& traces) {
    const Running running(Feature::core);
    std::erase_if(traces, [](const Trace& trace) {
        Ref* ref = as_ref(Form::by_id(trace.ids.actor));
        return ref == nullptr || id_of(Ref::base(ref)) != trace.ids.record;
    });
}

template <typename Work>
void on_main_thread(std::string_view what, Work work) {
    main_thread::run([&] { guarded(what, work); });
}

}  // namespace

RunningGame::RunningGame(const f4se::Tasks& tasks, Host host, std::string versions,
                         std::vector<std::string> crash_advice)
    : tasks_(tasks),
      host_(std::move(host)),
      versions_(std::move(versions)),
      crash_advice_(std::move(crash_advice)),
      backup_(host_.home, host_.data / "Backups") {}

proxy::Input* RunningGame::input() {
    return has(Feature::overlay_input) && hotkeys::come_as_messages() ? &input_ : nullptr;
}

void RunningGame::run_as(Feature feature, const std::function<void()>& work) {
    const Running running(feature);
    if (guarded(info_of(feature).name, work) || !has(feature)) return;
    switches().turn_off(feature, "it met an error, which the log names");
    say(fmt::format("This part of the mod met an error, and is off until you restart the game: {}",
                    info_of(feature).purpose));
}

std::string RunningGame::self_check_status() const {
    return self_check_ ? fmt::format("Self-check: {} checks to go", self_check_->checks_left()) : verdict_;
}

void RunningGame::set_on_server(bool on) {
    if (on) allow_reading_player();
    background_.set(on);
}

void RunningGame::start_self_check() {
    if (self_check_) return;
    allow_reading_player();
    self_check_ =
        std::make_unique<SelfCheck>(world_, sky_, SelfCheck::OverlayParts{screen_, viewpoint_, travel_}, load_order_);
    say("Self-check: stand still and watch the copy of you, for up to a minute");
}

bool RunningGame::take_key_press(unsigned key) {
    const bool edits_text = key < VK_F1 && key != VK_PAUSE;
    return hotkeys::take_press(key) && !input_.keeps(key) && !(edits_text && typing());
}

void RunningGame::receive(const f4se::Message& message) {
    using Type = f4se::Message::Type;
    switch (message.type) {
        case Type::data_ready:
            if (message.data != nullptr) start();
            break;
        case Type::before_save:
            saving_ = true;
            on_main_thread("Preparing a save", [this] { before_save(); });
            backup_.note_save(save_name(message));
            break;
        case Type::after_save:
            on_main_thread("Ending a save", [this] { world_.after_save(); });
            saving_ = false;
            break;
        case Type::before_load:
            loading_ = true;
            on_main_thread("Preparing a load", [this] { before_load(); });
            backup_.note_load(save_name(message));
            break;
        case Type::new_game:
            backup_.note_load({});
            [[fallthrough]];
        case Type::after_load:
            world_replaced_ = begun_ = true;
            loading_ = false;
            start();
            break;
    }
}

void RunningGame::start() {
    if (!has(Feature::core)) return;
    const auto filter = [this](HWND window, UINT message, WPARAM detail, LPARAM flags) {
        const bool kept = input_.take_message(window, message, detail, flags);
        hotkeys::note_message(message, detail, flags, kept);
        return kept;
    };
    const auto each_frame = [this] { whole_frame(); };
    if (!main_thread::start(tasks_, each_frame, filter)) log::error("The game's window could not be reached");
}

void RunningGame::read_plugins() {
    const Running running(Feature::core);
    load_order_ = read_load_order();
    log::info("Load order: {} plugins and {} light ones", load_order_.full.size(), load_order_.light.size());
}

// However a frame ends, the game gets back its keys and its picture. Only a save leaves them as they are for a
// while, since one can come in the middle of a sentence.
void RunningGame::whole_frame() {
    constexpr int most_frames_in_a_save = 600;
    frames_in_save_ = saving_ ? frames_in_save_ + 1 : 0;
    if (frames_in_save_ != 0 && frames_in_save_ < most_frames_in_a_save) return;
    guarded("A frame", [this] { frame(); });
    input_.end_frame();
    screen_.end_frame();
}

void RunningGame::frame() {
    if (saving_ || loading_) return;
    if (!std::exchange(load_order_is_read_, true)) read_plugins();
    const Instant now = host_.now();
    marks().note_frame(now);
    const Scene scene = current_scene();
    if (scene == Scene::main_menu) {
        // Quitting to the menu resets the world with no message from F4SE.
        forget_world();
        world_replaced_ = begun_ = true;
        host_.wait_in_main_menu();
        background_.set(false);
    }
    if (scene != Scene::playing || !begun_) return;

    settle_new_world();
    sky_.tend();
    viewpoint_.begin_frame(now);
    host_.play(*this, now);
    travel_.run(now);
    run_self_check(now);
    tell_of_crashes();
    if (const std::string failure = screen_.take_failure(); !failure.empty())
        say("Commonwealth Online cannot draw its window: " + failure, log::Level::error);
    if (const auto warning = backup_.take_warning()) {
        log::warning("{}", *warning);
        hud_.add(*warning);
    }
    if (const auto text = hud_.take(now)) show_on_hud(*text);
}

// One at a time, so that neither these nor the news of joining is pushed out of the queue.
void RunningGame::tell_of_crashes() {
    if (crash_advice_.empty() || !hud_.empty()) return;
    hud_.add(crash_advice_.back());
    crash_advice_.pop_back();
}

void RunningGame::run_self_check(Instant now) {
    if (!self_check_) return;
    if (self_check_->player_has_left()) {
        stop_self_check();
        return;
    }
    const auto report = host_.data / "self-check.txt";
    if (std::exchange(reported_checks_left_, self_check_->checks_left()) != self_check_->checks_left())
        self_check_->write_report(report, versions_);
    if (!self_check_->run(now)) return;
    reported_checks_left_ = 0;
    verdict_ = std::exchange(self_check_, nullptr)->write_report(report, versions_);
    say(verdict_);
}

void RunningGame::stop_self_check() {
    if (!self_check_) return;
    std::exchange(self_check_, nullptr)->clean_up();
    verdict_ = "The self-check was cut short by a save, a load or a door. Press its key to start again";
    say(verdict_);
}

void RunningGame::forget_world() {
    world_.forget();
    sky_.forget();
    travel_.forget();
    stop_self_check();
}

void RunningGame::settle_new_world() {
    if (!world_replaced_.exchange(false)) return;
    forget_world();
    unswept_ = co_save::take_loaded();
    if (has(Feature::proxies)) world_.sweep(std::exchange(unswept_, {}));
    keep_only_present(unswept_);
}

void RunningGame::before_save() {
    guarded("Lifting the shared weather", [this] { sky_.suspend(); });
    settle_new_world();
    stop_self_check();
    travel_.before_save();
    std::vector<Trace> traces = world_.before_save();
    keep_only_present(unswept_);
    traces.insert(traces.end(), unswept_.begin(), unswept_.end());
    co_save::set_next(std::move(traces));
}

void RunningGame::before_load() {
    guarded("Lifting the shared weather", [this] { sky_.suspend(); });
    stop_self_check();
    world_.before_load();
}

bool RunningGame::may_spawn() {
    if (travel_.keeps_proxies_away() || !backup_.open() || !puppets::install_hooks()) return false;
    if (std::exchange(save_protection_logged_, true)) return true;
    if (can_drop_change_records())
        log::info("Other players are kept out of saves by removing their change records");
    else
        log::warning(
            "Another player may be written into a save, because change records cannot be removed in this game. "
            "They are cleared out when that save is loaded with this mod");
    return true;
}

}  // namespace cwo::fallout4
