#pragma once

#include <atomic>
#include <memory>

#include "fallout4/backup_gate.hpp"
#include "fallout4/binding/attach.hpp"
#include "fallout4/binding/background_play.hpp"
#include "fallout4/binding/overlay/system_clipboard.hpp"
#include "fallout4/binding/self_check.hpp"
#include "fallout4/hud_queue.hpp"

namespace cwo::fallout4 {

// Follows the game through its start, saves, loads and menus, and gives the host the frames between them.
class RunningGame final : public Game {
public:
    RunningGame(const f4se::Tasks& tasks, Host host, std::string versions, std::vector<std::string> crash_advice);

    proxy::PlayerSource& player() override { return player_; }
    proxy::World& world() override { return world_; }
    proxy::SkyControl& sky() override { return sky_; }
    proxy::Screen* screen() override { return engine::has(Feature::overlay) ? &screen_ : nullptr; }
    proxy::Input* input() override;
    proxy::Clipboard* clipboard() override { return engine::has(Feature::clipboard) ? &clipboard_ : nullptr; }
    proxy::Viewpoint* viewpoint() override { return engine::has(Feature::camera) ? &viewpoint_ : nullptr; }
    proxy::Travel* travel() override { return engine::has(Feature::travel) ? &travel_ : nullptr; }
    void run_as(Feature feature, const std::function<void()>& work) override;
    std::string why_off(Feature feature) const override { return engine::switches().why_off(feature); }
    std::string self_check_status() const override;
    void list_proxies(std::vector<ProxyForm>& proxies) const override { world_.list_proxies(proxies); }
    void turn_off_features(const FeatureSet& off) override { engine::switches().follow_config(off); }
    void set_on_server(bool on) override;
    void start_self_check() override;
    void use_name(std::string_view name) override { player_.use_name(name); }
    void show_message(std::string_view text) override { hud_.add(text); }
    bool take_key_press(unsigned key) override;

    // On whichever thread F4SE sends it.
    void receive(const f4se::Message& message);

private:
    void start();
    void read_plugins();
    void whole_frame();
    void frame();
    void tell_of_crashes();
    void run_self_check(Instant now);
    void stop_self_check();
    void forget_world();
    void settle_new_world();
    void before_save();
    void before_load();
    bool may_spawn();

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
    bool load_order_is_read_ = false;
    bool save_protection_logged_ = false;
};

}  // namespace cwo::fallout4
