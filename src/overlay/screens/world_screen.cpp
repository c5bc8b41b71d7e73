#include <algorithm>
#include <array>
#include <ranges>

#include "overlay/players.hpp"
#include "overlay/screens/screens.hpp"

namespace cwo::overlay {
namespace {

constexpr std::size_t max_compass_labels = 4;
constexpr std::string_view ping_words = "Come here";

ImU32 mark_colour(const Player& player, bool pinging) {
    if (pinging) return colour::amber;
    return player.dead ? colour::dim : colour::green;
}

// A name, with a note after it, on a plate that keeps it legible against a bright sky.
class Label {
public:
    Label(const Painter& painter, const Player& player, std::string_view note, float widest_name)
        : painter_(painter), note_(note), name_(player.name) {
        if (name_.find_first_not_of(' ') == std::string_view::npos) name_ = fallback_name_ = shown_name("", player.id);
        name_width_ = painter.width(name_, TextSize::minor, painter.px(widest_name));
    }
    Label(const Label&) = delete;
    Label& operator=(const Label&) = delete;

    static float height(const Painter& painter) { return painter.line_height(TextSize::minor) + painter.px(2); }

    float width() const {
        const float note = note_.empty() ? 0 : gap() + painter_.width(note_, TextSize::minor);
        return name_width_ + note + 2 * gap();
    }

    void draw(const Box& box, ImU32 colour) const {
        painter_.fill({box.left, box.top, box.right, box.bottom - painter_.px(2)}, colour::plate);
        const float left = box.left + gap();
        painter_.text({left, box.top}, name_, TextSize::minor, colour, name_width_);
        painter_.text({left + name_width_ + gap(), box.top}, note_, TextSize::minor, colour::pale);
    }

private:
    float gap() const { return painter_.px(7); }

    const Painter& painter_;
    std::string_view note_;
    std::string_view name_;
    std::string fallback_name_;
    float name_width_ = 0;
};

void draw_compass_scale(const Painter& painter, const Box& strip, float reach, double heading) {
    const float centre = (strip.left + strip.right) / 2;
    painter.fill(strip, colour::plate);
    painter.fill({strip.left, strip.bottom - painter.px(2), strip.right, strip.bottom}, colour::green);
    for (const float x : {strip.left, strip.right - painter.px(2)})
        painter.fill({x, strip.bottom - painter.px(10), x + painter.px(2), strip.bottom}, colour::green);
    constexpr int ticks = 24;
    for (int tick = 0; tick < ticks; ++tick) {
        const double direction = full_turn * tick / ticks;
        const auto across = static_cast<float>(turn_between(heading, direction) / (full_turn / 4));
        if (std::abs(across) > 0.97F) continue;
        const float x = std::round(centre + across * reach);
        if (tick % (ticks / 4) == 0) {
            const std::string_view point = compass_point(direction);
            painter.text({x - painter.width(point, TextSize::minor) / 2, strip.top}, point, TextSize::minor,
                         colour::pale);
        } else {
            painter.fill({x, strip.bottom - painter.px(8), x + painter.px(1), strip.bottom - painter.px(2)},
                         colour::dim);
        }
    }
}

}  // namespace

float draw_compass(const Painter& painter, const std::vector<CompassMark>& marks, const Facts& facts, Instant now) {
    if (marks.empty()) return 0;
    const float centre = std::floor(ImGui::GetIO().DisplaySize.x / 2);
    const float reach = painter.px(270);
    const float half = reach + painter.px(14);
    const float top = painter.px(12);
    const Box strip{centre - half, top, centre + half, top + painter.line_height(TextSize::minor) + painter.px(2)};
    draw_compass_scale(painter, strip, reach, view_heading(facts));

    const auto beat = static_cast<float>(std::sin(to_seconds(now.time_since_epoch() % 1500ms) / 1.5 * full_turn));
    // The most important is drawn last, on top.
    for (const CompassMark& mark : std::views::reverse(marks)) {
        const ImVec2 at{centre + mark.across * reach, (strip.top + strip.bottom - painter.px(2)) / 2};
        const float radius = painter.px(7) * (mark.pinging ? 1.25F + beat / 4 : 1);
        const ImU32 colour = mark_colour(*mark.player, mark.pinging);
        if (mark.behind) {
            painter.arrow(at, radius, mark.across, colour);
        } else {
            painter.diamond(at, radius + painter.px(2), colour::ink);
            painter.diamond(at, radius, colour);
        }
    }

    const float label_top = strip.bottom + painter.px(4);
    const float bottom = label_top + Label::height(painter);
    std::array<Box, max_compass_labels> labels{};
    std::size_t count = 0;
    for (const CompassMark& mark : marks) {
        const float x = centre + mark.across * reach;
        const auto covers_a_label = [&](float left, float right) {
            const Box box{left - painter.px(4), label_top, right + painter.px(4), bottom};
            return std::ranges::any_of(labels, [&](const Box& other) { return other.overlaps(box); });
        };
        if (count == labels.size() || covers_a_label(x, x)) continue;
        const std::string note = distance_words(mark.metres) + (mark.player->behind_door ? ", indoors" : "");
        const Label label(painter, *mark.player, note, 130);
        const float left = std::floor(x - label.width() / 2);
        if (covers_a_label(left, left + label.width())) continue;
        labels.at(count) = {left, label_top, left + label.width(), bottom};
        label.draw(labels.at(count++), mark_colour(*mark.player, mark.pinging));
    }
    return bottom + painter.px(2);
}

void draw_name_tags(const Painter& painter, std::vector<NameTag>& tags, float top, const Box& chat) {
    constexpr float widest_name = 200;
    for (NameTag& tag : tags)
        if (tag.pinging) tag.note = std::string(ping_words) + (tag.note.empty() ? "" : ", ") + tag.note;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float gap = painter.px(2);
    place_name_tags(tags, {0, top, screen.x, screen.y}, screen.y, Label::height(painter), [&](const NameTag& tag) {
        return Label(painter, *tag.player, tag.note, widest_name).width() + gap;
    });
    for (const NameTag& tag : tags) {
        const Box& box = tag.box;
        if (box.overlaps(chat)) continue;
        const ImU32 colour = mark_colour(*tag.player, tag.pinging);
        Label(painter, *tag.player, tag.note, widest_name)
            .draw({box.left, box.top, box.right - gap, box.bottom}, colour);
        if (!tag.pinging) continue;
        const ImVec2 under{tag.point.x * screen.x, box.bottom + painter.px(8)};
        painter.diamond(under, painter.px(10), colour::ink);
        painter.diamond(under, painter.px(7), colour::amber);
    }
}

void draw_hint(const Painter& painter, const KeyNames& keys) {
    constexpr std::string_view title = "COMMONWEALTH ONLINE";
    const std::string text = "Press " + keys.window + " to join a friend or to host.";
    const float pad = painter.px(18);
    const float width = std::max(painter.width(text, TextSize::body), painter.width(title, TextSize::minor)) + 2 * pad;
    const float right = ImGui::GetIO().DisplaySize.x - painter.px(40);
    const float top = painter.px(90);
    const float second_line = top + painter.px(12) + painter.line_height(TextSize::minor);
    const Box box{right - width, top, right, second_line + painter.line_height(TextSize::body) + painter.px(12)};
    painter.fill(box, colour::panel);
    painter.corners(box, colour::green);
    painter.text({box.left + pad, top + painter.px(12)}, title, TextSize::minor, colour::dim);
    painter.text({box.left + pad, second_line}, text, TextSize::body, colour::green);
}

}  // namespace cwo::overlay
