#pragma once

#include <imgui.h>

#include <functional>

#include "overlay/keyboard.hpp"
#include "overlay/overlay.hpp"
#include "overlay/sample_facts.hpp"

// The overlay on a screen that only keeps what it is given, and every state that is worth looking at.
namespace cwo::overlay::samples {

struct KeptScreen : proxy::Screen {
    std::optional<proxy::ScreenSize> size() override { return pixels; }

    void set_font(int width, int, std::span<const std::uint8_t> opacity) override {
        font_side = width;
        font.assign(opacity.begin(), opacity.end());
        ++fonts_set;
    }

    void show(const ImDrawData& shown) override { picture = &shown; }

    std::optional<proxy::ScreenSize> pixels = proxy::ScreenSize{1280, 720};
    int font_side = 0;
    std::vector<std::uint8_t> font;
    int fonts_set = 0;
    const ImDrawData* picture = nullptr;
};

using Kind = proxy::InputEvent::Kind;

inline std::vector<proxy::InputEvent> pressing(std::initializer_list<Key> keys) {
    std::vector<proxy::InputEvent> events;
    for (const Key key : keys)
        for (const Kind kind : {Kind::key_down, Kind::key_up})
            events.push_back({kind, static_cast<std::uint32_t>(key)});
    return events;
}

inline std::vector<proxy::InputEvent> typing(std::u32string_view text) {
    std::vector<proxy::InputEvent> events;
    for (const char32_t code : text) events.push_back({Kind::character, code});
    return events;
}

struct Stage {
    void frame(const std::vector<proxy::InputEvent>& input = {}) {
        screen.picture = nullptr;
        for (const Order& order : overlay.frame(facts, input, now += 16ms, screen)) orders.push_back(order);
    }

    // Scrolling takes a frame, and glyphs come a few at a time.
    void settle() {
        for (int quiet = 0; quiet < 3;) {
            const int before = screen.fonts_set;
            frame();
            quiet = screen.fonts_set == before ? quiet + 1 : 0;
        }
    }

    void open(std::initializer_list<Key> keys = {}) {
        overlay.toggle_window();
        frame(pressing(keys));
    }

    std::vector<std::filesystem::path> fonts = font_folders();
    Overlay overlay{fonts};
    Facts facts = offline();
    KeptScreen screen{};
    Instant now = start;
    std::vector<Order> orders{};
};

inline void talk(Stage& stage) {
    for (const ChatLine& line :
         std::vector<ChatLine>{{Voice::all, PlayerId{3}, repeated("W", 128), repeated("A very long line. ", 8)},
                               {Voice::server, {}, "", "Welcome. Be kind to the dog."},
                               {Voice::notice, {}, "", "Sam joined."},
                               {Voice::all, PlayerId{2}, "Sam", "Q&A <3 100%s ##sure"},
                               {Voice::nearby, PlayerId{4}, "Василиса", "Привет! Идём в Конкорд?"},
                               {Voice::whisper, PlayerId{5}, "山田さくら", "こんにちは、世界。你好！안녕 🙂"},
                               {Voice::emote, PlayerId{2}, "Sam", "cheer"}})
        stage.overlay.hear(line, stage.now);
}

inline void host(Stage& stage, std::uint32_t players) {
    stage.facts = online(crowd(players));
    stage.facts.hosting = {HostPhase::running, "192.168.1.20:7777", "Anyone on your home network.",
                           "Your router did not answer, so friends on the internet cannot get in. Forward port 7777 by "
                           "hand, or meet on a VPN.",
                           true};
}

// clang-format off
inline std::vector<std::pair<std::string, std::function<void(Stage&)>>> scenes() {
    return {
        {"hint", [](Stage& stage) { stage.overlay.show_first_hint(); }},
        {"join-first", [](Stage& stage) { stage.open(); }},
        {"join", [](Stage& stage) {
            stage.facts.clipboard = invite();
            stage.facts.recent_servers = {{"Sam's game", "192.0.2.1"}, {"", "example.org"}, {repeated("W", 64), "::1"}};
            stage.facts.local_servers = {{"Living room", "192.168.1.20", "3 players, password"}};
            stage.open();
        }},
        {"password", [](Stage& stage) {
            stage.facts.session = {Connection::needs_password, "Living room", "192.168.1.20", "That password is wrong."};
            stage.open();
            stage.frame(typing(U"hunter2"));
        }},
        {"host", [](Stage& stage) { stage.open({Key::tab}); }},
        {"hosting", [](Stage& stage) { host(stage, 0), stage.open(); }},
        {"players-1", [](Stage& stage) { host(stage, 1), stage.open(); }},
        {"players-100", [](Stage& stage) {
            host(stage, 100);
            stage.open({Key::page_down, Key::page_down, Key::page_down, Key::page_down});
        }},
        {"players-10", [](Stage& stage) { host(stage, 10), stage.open(), talk(stage); }},
        {"player", [](Stage& stage) {
            host(stage, 2);
            stage.facts.players[1].go_to_refusal = "You cannot travel while enemies are near.";
            stage.open({Key::down, Key::enter, Key::up, Key::up, Key::enter});
        }},
        {"settings", [](Stage& stage) { stage.facts.settings.compass = false, stage.open({Key::tab, Key::tab, Key::tab}); }},
        {"features", [](Stage& stage) {
            stage.facts.features_off = {{"faces", "It crashed the game on the last launch."}, {"aim", "It is off in the config."}};
            stage.facts.settings.text_size = 150;
            stage.open({Key::tab, Key::tab, Key::tab, Key::up});
        }},
        {"world-1", [](Stage& stage) { stage.facts = online(crowd(1)), talk(stage); }},
        {"world-100", [](Stage& stage) {
            stage.facts = online(crowd(100));
            stage.overlay.hear_ping(PlayerId{15}, stage.facts, stage.now);
        }},
        {"chat", [](Stage& stage) {
            stage.facts = online(crowd(10));
            talk(stage);
            stage.overlay.open_chat();
            stage.frame(typing(U"Meet me at the bridge, and bring all the duct tape that you can carry"));
        }},
    };
}
// clang-format on

}  // namespace cwo::overlay::samples
