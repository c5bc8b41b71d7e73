#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "overlay/facts.hpp"
#include "overlay/orders.hpp"
#include "proxy/input.hpp"
#include "proxy/screen.hpp"

namespace cwo::overlay {

// All that the player sees and types. For the game's thread.
class Overlay {
public:
    // Fonts are looked for by name in `font_folders`, when they are first needed. Without any, a built-in one shows
    // Latin letters.
    explicit Overlay(std::vector<std::filesystem::path> font_folders);
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    // The hotkeys, which the caller watches. While input is captured, Escape and the window's key close the overlay.
    void toggle_window();
    void open_chat();
    void close();

    // Says which key opens the window, until it has been opened or half a minute of play has passed.
    void show_first_hint();

    // A muted player's lines and pings are dropped.
    void hear(const ChatLine& line, Instant now);
    // That player, or with no ID the local one, asks the others to come. It adds a line, and marks them on the compass
    // and in the world.
    void hear_ping(PlayerId player, const Facts& facts, Instant now);
    bool muted(PlayerId player) const;

    // Takes the input since the last frame, and draws on the screen if there is anything to show. The orders last
    // until the next frame. On Windows a broken assertion of Dear ImGui's throws, after which this must not be used.
    std::span<const Order> frame(const Facts& facts, std::span<const proxy::InputEvent> input, Instant now,
                                 proxy::Screen& screen);

    // While true, the game must get no keys, and no hotkey that types a character counts.
    bool captures_input() const;
    bool window_open() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace cwo::overlay
