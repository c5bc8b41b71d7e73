#pragma once

#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "fallout4/scratch_folder.hpp"
#include "game/scripted_travel.hpp"
#include "plugin/online_play.hpp"
#include "sim/sky.hpp"
#include "sim/standing_player.hpp"
#include "sim/world.hpp"

namespace cwo::plugin {

inline constexpr unsigned chat_key = 0x71;
inline constexpr unsigned ping_key = 0x73;
inline constexpr unsigned list_key = 0x75;
inline constexpr unsigned toggle_key = 0x76;
inline constexpr unsigned check_key = 0x77;

// It is free for both TCP and UDP. The system may offer a port again once it is closed, and this never gives one twice.
inline std::uint16_t free_port() {
    static std::set<std::uint16_t> given;
    for (net::Loop loop;;) {
        const std::uint16_t port = net::Server(loop, "127.0.0.1", 0, {.keys = wire::KeyPair::generate()}).port();
        if (given.insert(port).second) return port;
    }
}

// The screen, keyboard and clipboard of one computer.
struct Desk final : proxy::Screen, proxy::Input, proxy::Clipboard {
    std::optional<proxy::ScreenSize> size() override { return proxy::ScreenSize{640, 360}; }
    void set_font(int, int, std::span<const std::uint8_t>) override {}
    void show(const ImDrawData&) override {
        if (faulty) throw std::runtime_error("no more pictures");
    }
    std::span<const proxy::InputEvent> capture() override { return taken = std::exchange(typed, {}); }
    std::optional<std::string> read() override { return copied; }
    bool write(std::string_view text) override {
        copied = text;
        return true;
    }

    bool faulty = false;
    std::vector<proxy::InputEvent> typed;
    std::vector<proxy::InputEvent> taken;
    std::optional<std::string> copied;
};

// A simulated game with the plugin in it. It has no overlay unless it is given one.
struct Gamer final : fallout4::Game {
    // An empty `config` stands for no file beside the DLL.
    Gamer(std::string_view config, std::uint16_t discovery, const Sky& own_sky)
        : heavens(own_sky), discovery_port(discovery) {
        if (!config.empty()) folder.write("config.toml", config);
        launch();
    }

    void launch() {
        online_play.reset();
        const auto loopback = [](std::uint16_t port) { return std::vector<wire::ServerAddress>{{"127.0.0.1", port}}; };
        online_play.emplace(Surroundings{folder.path() / "config.toml", folder.path(), discovery_port, loopback}, mods,
                            [](log::Level) {});
        hud.clear();
    }

    proxy::Screen* screen() override { return has_overlay ? &desk : nullptr; }
    void run_as(fallout4::Feature, const std::function<void()>& work) override {
        try {
            work();
        } catch (const std::runtime_error&) {
            has_overlay = false;
        }
    }
    proxy::Input* input() override { return &desk; }
    proxy::Clipboard* clipboard() override { return &desk; }
    proxy::Travel* travel() override { return &trips; }
    proxy::PlayerSource& player() override {
        player_read = true;
        return actors;
    }
    proxy::World& world() override { return actors; }
    proxy::SkyControl& sky() override { return heavens; }
    void turn_off_features(const fallout4::FeatureSet& off) override { features_off = off; }
    void set_on_server(bool on) override { on_server = on; }
    void start_self_check() override { ++self_checks; }
    void use_name(std::string_view name) override { body.player.profile.name = share(std::string(name)); }
    void show_message(std::string_view text) override { hud.append(text).append("\n"); }
    bool take_key_press(unsigned key) override { return pressed.erase(key) != 0; }

    bool was_told(std::string_view text) const { return hud.find(text) != std::string::npos; }
    std::size_t proxies() const { return actors.actors().size(); }

    test::ScratchFolder folder;
    sim::StandingPlayer body{{.place = {{FormId{0x1234}}}}};
    sim::World actors{body};
    sim::Sky heavens;
    std::string hud;
    std::set<unsigned> pressed;
    bool in_main_menu = false;
    bool on_server = false;
    bool player_read = false;
    int self_checks = 0;
    fallout4::FeatureSet features_off;
    std::uint16_t discovery_port;
    bool has_overlay = false;
    Desk desk;
    test::ScriptedTravel trips;
    ModExchange mods;
    std::optional<OnlinePlay> online_play;
};

struct PlayingOnline : testing::Test {
    Gamer& start(const std::string& config, const Sky& sky = {.hour = 12}) {
        return *gamers.emplace_back(std::make_unique<Gamer>(config, discovery_port, sky));
    }

    std::string hosting(std::string_view more = "") const {
        return fmt::format("host = true\nport = {}\n{}", port, more);
    }
    std::string joining(std::string_view more = "") const {
        return fmt::format("server = '127.0.0.1:{}'\n{}", port, more);
    }

    void frame() {
        for (const auto& gamer : gamers) {
            if (gamer->in_main_menu)
                gamer->online_play->wait_in_main_menu();
            else
                gamer->online_play->play(*gamer, net::now());
        }
    }

    testing::AssertionResult play_until(const std::function<bool()>& done) {
        for (const Instant deadline = net::now() + 60s; net::now() < deadline; std::this_thread::sleep_for(5ms)) {
            frame();
            if (done()) return testing::AssertionSuccess();
        }
        auto failure = testing::AssertionFailure();
        for (const auto& gamer : gamers) failure << "\nHUD:\n" << gamer->hud;
        return failure;
    }

    testing::AssertionResult told(const Gamer& gamer, std::string_view text) {
        return play_until([&] { return gamer.was_told(text); });
    }

    testing::AssertionResult proxies_become(std::size_t count, const Gamer& gamer) {
        return play_until([&] { return gamer.proxies() == count; });
    }

    std::uint16_t port = free_port();
    std::uint16_t discovery_port = free_port();
    std::vector<std::unique_ptr<Gamer>> gamers;
};

}  // namespace cwo::plugin
