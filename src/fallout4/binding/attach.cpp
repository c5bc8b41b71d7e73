#include "fallout4/binding/attach.hpp"

#include <windows.h>

#include <atomic>
#include <functional>
#include <stdexcept>
#include <utility>

#include "fallout4/backup_gate.hpp"
#include "fallout4/binding/actor_world.hpp"
#include "fallout4/binding/background_play.hpp"
#include "fallout4/binding/co_save.hpp"
#include "fallout4/binding/fault_handler.hpp"
#include "fallout4/binding/game_sky.hpp"
#include "fallout4/binding/guarded.hpp"
#include "fallout4/binding/main_thread.hpp"
#include "fallout4/binding/menus.hpp"
#include "fallout4/binding/overlay/system_clipboard.hpp"
#include "fallout4/binding/player_reader.hpp"
#include "fallout4/binding/self_check.hpp"
#include "fallout4/crash_history.hpp"
#include "fallout4/engine/change_records.hpp"
#include "fallout4/game_text.hpp"
#include "fallout4/hud_queue.hpp"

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

// Follows the game through its start, saves, loads and menus, and gives the host the frames between them.
class RunningGame final : public Game {
public:
    RunningGame(const f4se::Tasks& tasks, Host host, std::string versions, std::vector<std::string> crash_advice)
        : tasks_(tasks),
          host_(std::move(host)),
          versions_(std::move(versions)),
          crash_advice_(std::move(crash_advice)),
          backup_(host_.home, host_.data / "Backups") {}

    proxy::PlayerSource& player() override { return player_; }
    proxy::World& world() override { return world_; }
    proxy::SkyControl& sky() override { return sky_; }
    proxy::Screen* screen() override { return has(Feature::overlay) ? &screen_ : nullptr; }
    proxy::Input* input() override {
        return has(Feature::overlay_input) && main_thread::keys_come_as_messages() ? &input_ : nullptr;
    }
    proxy::Clipboard* clipboard() override { return has(Feature::clipboard) ? &clipboard_ : nullptr; }
    proxy::Viewpoint* viewpoint() override { return has(Feature::camera) ? &viewpoint_ : nullptr; }
    proxy::Travel* travel() override { return has(Feature::travel) ? &travel_ : nullptr; }
    void run_as(Feature feature, const std::function<void()>& work) override {
        const Running running(feature);
        if (guarded(info_of(feature).name, work) || !has(feature)) return;
        switches().turn_off(feature, "it met an error, which the log names");
        say(fmt::format("This part of the mod met an error, and is off until you restart the game: {}",
                        info_of(feature).purpose));
    }
    std::string why_off(Feature feature) const override { return switches().why_off(feature); }
    std::string self_check_status() const override {
        return self_check_ ? fmt::format("Self-check: {} checks to go", self_check_->checks_left()) : verdict_;
    }
    void list_proxies(std::vector<ProxyForm>& proxies) const override { world_.list_proxies(proxies); }
    void turn_off_features(const FeatureSet& off) override { switches().follow_config(off); }

    void set_on_server(bool on) override {
        if (on) allow_reading_player();
        background_.set(on);
    }

    void start_self_check() override {
        if (self_check_) return;
        allow_reading_player();
        self_check_ = std::make_unique<SelfCheck>(world_, sky_, SelfCheck::OverlayParts{screen_, viewpoint_, travel_},
                                                  load_order_);
        say("Self-check: stand still and watch the copy of you, for up to a minute");
    }

    void use_name(std::string_view name) override { player_.use_name(name); }
    void show_message(std::string_view text) override { hud_.add(text); }
    bool take_key_press(unsigned key) override {
        const bool edits_text = key < VK_F1 && key != VK_PAUSE;
        return main_thread::take_key_press(key) && !input_.keeps(key) && !(edits_text && typing());
    }

    // On whichever thread F4SE sends it.
    void receive(const f4se::Message& message) {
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

private:
    template <typename Work>
    static void on_main_thread(std::string_view what, Work work) {
        main_thread::run([&] { guarded(what, work); });
    }

    void start() {
        if (!has(Feature::core)) return;
        if (!main_thread::start(
                tasks_, [this] { whole_frame(); }, std::bind_front(&InputCapture::take_message, &input_)))
            log::error("The game's window could not be reached");
    }

    void set_up() {
        const Running running(Feature::core);
        load_order_ = read_load_order();
        log::info("Load order: {} plugins and {} light ones", load_order_.full.size(), load_order_.light.size());
    }

    // However a frame ends, the game gets back its keys and its picture. Only a save leaves them as they are for a
    // while, since one can come in the middle of a sentence.
    void whole_frame() {
        constexpr int most_frames_in_a_save = 600;
        frames_in_save_ = saving_ ? frames_in_save_ + 1 : 0;
        if (frames_in_save_ != 0 && frames_in_save_ < most_frames_in_a_save) return;
        guarded("A frame", [this] { frame(); });
        input_.end_frame();
        screen_.end_frame();
    }

    void frame() {
        if (saving_ || loading_) return;
        if (!std::exchange(set_up_, true)) set_up();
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
    void tell_of_crashes() {
        if (crash_advice_.empty() || !hud_.empty()) return;
        hud_.add(crash_advice_.back());
        crash_advice_.pop_back();
    }

    void run_self_check(Instant now) {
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

    void stop_self_check() {
        if (!self_check_) return;
        std::exchange(self_check_, nullptr)->clean_up();
        verdict_ = "The self-check was cut short by a save, a load or a door. Press its key to start again";
        say(verdict_);
    }

    void forget_world() {
        world_.forget();
        sky_.forget();
        travel_.forget();
        stop_self_check();
    }

    void settle_new_world() {
        if (!world_replaced_.exchange(false)) return;
        forget_world();
        unswept_ = co_save::take_loaded();
        if (has(Feature::proxies)) world_.sweep(std::exchange(unswept_, {}));
        keep_only_present(unswept_);
    }

    void before_save() {
        guarded("Lifting the shared weather", [this] { sky_.suspend(); });
        settle_new_world();
        stop_self_check();
        travel_.before_save();
        std::vector<Trace> traces = world_.before_save();
        keep_only_present(unswept_);
        traces.insert(traces.end(), unswept_.begin(), unswept_.end());
        co_save::set_next(std::move(traces));
    }

    void before_load() {
        guarded("Lifting the shared weather", [this] { sky_.suspend(); });
        stop_self_check();
        world_.before_load();
    }

    bool may_spawn() {
        if (travel_.keeps_proxies_away() || !backup_.open() || !puppets::install_hooks()) return false;
        if (std::exchange(remedies_told_, true)) return true;
        if (can_drop_change_records())
            log::info("Other players are kept out of saves by removing their change records");
        else
            log::warning(
                "Another player may be written into a save, because change records cannot be removed in this game. "
                "They are cleared out when that save is loaded with this mod");
        return true;
    }

    const f4se::Tasks& tasks_;
    Host host_;
    std::string versions_;
    std::vector<std::string> crash_advice_;
    BackupGate backup_;
    LoadOrder load_order_;
    PlayerReader player_{load_order_};
    ActorWorld world_{load_order_, [this] { return may_spawn(); },
                      [this](std::string_view text) { say(text, log::Level::error); }};
    GameSky sky_{load_order_};
    GameScreen screen_;
    InputCapture input_{screen_};
    SystemClipboard clipboard_;
    GameViewpoint viewpoint_{world_};
    GameTravel travel_{world_, load_order_};
    HudQueue hud_;
    BackgroundPlay background_;
    std::unique_ptr<SelfCheck> self_check_;
    std::string verdict_;  // Of the last self-check.
    std::size_t reported_checks_left_ = 0;
    std::vector<Trace> unswept_;  // Strays that were loaded while proxies are off.
    std::atomic<bool> saving_ = false;
    std::atomic<bool> loading_ = false;
    std::atomic<bool> world_replaced_ = false;
    std::atomic<bool> begun_ = false;  // Frames run before there is any menu to say that no game has.
    std::int64_t frames_in_save_ = 0;
    bool set_up_ = false;
    bool remedies_told_ = false;
};

// Never destroyed: by the time that statics are, Windows has already ended the threads that it would wait for.
RunningGame* running_game = nullptr;

std::string describe_versions(const f4se::Interface& f4se) {
    return fmt::format("Commonwealth Online {} in Fallout 4 {} with F4SE {}", CWO_VERSION,
                       GameVersion(f4se.game_version).text(), GameVersion(f4se.f4se_version).text());
}

// Returns what to tell the player.
std::vector<std::string> turn_off_what_crashed(const std::filesystem::path& folder, std::string_view versions) {
    const bool kept = keep_marks_in(folder / "marks.bin");
    std::vector<std::string> advice;
    if (!kept)
        advice.push_back(
            fmt::format("Commonwealth Online cannot write in {}, so it will not remember a crash", shown_path(folder)));
    for (const SwitchedOff& each : review_last_launch(marks(), folder, versions)) {
        switches().turn_off(each.feature, each.reason);
        advice.push_back(each.advice);
    }
    for (const std::string& line : advice) log::warning("{}", line);
    return advice;
}

}  // namespace

Game& attach(const f4se::Interface& f4se, Runtime runtime, const AddressLibrary& library, Host host) {
    bind_symbols(library, runtime);
    compare_with_f4se(GameVersion(f4se.game_version));
    if (!has(Feature::core)) throw std::runtime_error("the Address Library lacks addresses that everything needs");

    const auto* messaging = f4se.find<f4se::Messaging>();
    const auto* tasks = f4se.find<f4se::Tasks>();
    if (messaging == nullptr || tasks == nullptr) throw std::runtime_error("this F4SE offers no messages or tasks");

    const std::string versions = describe_versions(f4se);
    const auto crashed = turn_off_what_crashed(host.data / "Crashes", versions);
    for (const FeatureInfo& info : features)
        if (has(info.feature)) log::info("feature {}: on", info.name);
    watch_for_faults(host.log_file);

    running_game = new RunningGame(*tasks, std::move(host), versions, crashed);
    const auto listener = [](f4se::Message* message) {
        guarded("A message from F4SE", [=] { running_game->receive(*message); });
    };
    if (!messaging->listen(f4se.plugin_handle(), "F4SE", listener)) throw std::runtime_error("F4SE refused a listener");

    if (const auto* files = f4se.find<f4se::CoSave>())
        co_save::install(*files, f4se.plugin_handle());
    else
        log::warning("This F4SE keeps no co-saves, so another player who got into a save cannot be cleared out");
    return *running_game;
}

}  // namespace cwo::fallout4
