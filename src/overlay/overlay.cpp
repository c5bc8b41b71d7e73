#include "overlay/overlay.hpp"

#include <optional>

#include "overlay/screens/canvas.hpp"
#include "overlay/view_model.hpp"

namespace cwo::overlay {

struct Overlay::Parts {
    std::vector<std::filesystem::path> font_folders;
    ViewModel model;
    std::optional<Canvas> canvas;  // Made when there is first something to show.
    std::vector<Order> given;
};

Overlay::Overlay(std::vector<std::filesystem::path> font_folders) : parts_(std::make_unique<Parts>()) {
    parts_->font_folders = std::move(font_folders);
}

Overlay::~Overlay() = default;

void Overlay::toggle_window() { parts_->model.toggle_window(); }
void Overlay::open_chat() { parts_->model.open_chat(); }
void Overlay::close() { parts_->model.close(); }
void Overlay::show_first_hint() { parts_->model.show_first_hint(); }
void Overlay::hear(const ChatLine& line, Instant now) { parts_->model.log.hear(line, now); }

void Overlay::hear_ping(PlayerId player, const Facts& facts, Instant now) {
    parts_->model.log.hear_ping(player, facts, now);
}

bool Overlay::muted(PlayerId player) const { return parts_->model.log.muted(player); }
bool Overlay::captures_input() const { return parts_->model.captures_input(); }
bool Overlay::window_open() const { return parts_->model.window.is_open(); }

std::span<const Order> Overlay::frame(const Facts& facts, std::span<const proxy::InputEvent> input, Instant now,
                                      proxy::Screen& screen) {
    auto& [font_folders, model, canvas, given] = *parts_;
    model.advance(facts, input, now);
    const auto size = screen.size();
    if (!size || size->width <= 0 || size->height <= 0) {
        // What cannot be seen must not hold the keyboard.
        model.close();
    } else if (model.has_something_to_show(facts, now)) {
        if (!canvas) canvas.emplace(font_folders);
        canvas->draw(model, facts, input, now, screen, *size);
    }
    given.clear();
    given.swap(model.orders);
    return given;
}

}  // namespace cwo::overlay
