#include "overlay/screens/painter.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "overlay/settings.hpp"

namespace cwo::overlay {
namespace {

constexpr std::string_view dots = "...";

// Broken bytes and what lies beyond the Basic Multilingual Plane give U+FFFD.
char32_t take_character(std::string_view& text) {
    unsigned code = static_cast<unsigned char>(text.front());
    const int bytes = code < 0x80 ? 1 : ImTextCharFromUtf8(&code, text.data(), text.data() + text.size());
    text.remove_prefix(std::clamp<std::size_t>(static_cast<std::size_t>(bytes), 1, text.size()));
    return code;
}

}  // namespace

float scale_for(ImVec2 screen, int text_size) {
    const float natural = std::max(std::min(screen.y / 1080, screen.x / 1440), 0.9F);
    const float wanted = natural * static_cast<float>(std::clamp(text_size, min_text_size, max_text_size)) / 100;
    // Beyond the first two the window would not fit, and beyond the last the atlas would hold too little.
    return std::max(std::min({wanted, screen.x / 800, screen.y / 520, 3.0F}), 0.5F);
}

float Painter::width(std::string_view text, TextSize size, float most) const {
    float whole = 0;
    for (std::string_view rest = text; !rest.empty() && whole <= most;)
        whole += atlas_.glyph(size, take_character(rest)).outline.advance;
    if (whole <= most) return whole;
    const float of_dots = width(dots, size);
    return most < of_dots ? 0 : width(text.substr(0, bytes_within(text, size, most - of_dots)), size) + of_dots;
}

std::size_t Painter::bytes_within(std::string_view text, TextSize size, float most) const {
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t before = text.size() - rest.size();
        most -= atlas_.glyph(size, take_character(rest)).outline.advance;
        if (most < 0) return before;
    }
    return text.size();
}

float Painter::glyphs(ImVec2 at, std::string_view text, TextSize size, ImU32 colour) const {
    const float em = atlas_.em(size);
    const float texel = 1 / static_cast<float>(atlas_.side());
    const float baseline = std::floor(at.y) + std::round(em * 1.05F);
    const float start = std::floor(at.x);
    float pen = start;
    while (!text.empty()) {
        Glyph& glyph = atlas_.glyph(size, take_character(text));
        const Outline& outline = glyph.outline;
        if (glyph.missing) {
            frame({pen + px(2), baseline - std::round(em * 0.7F), pen + outline.advance - px(2), baseline}, colour,
                  px(1));
        } else if (atlas_.hold(glyph)) {
            const ImVec2 corner{pen + static_cast<float>(outline.left), baseline + static_cast<float>(outline.top)};
            const ImVec2 extent{static_cast<float>(outline.width), static_cast<float>(outline.height)};
            const ImVec2 source{static_cast<float>(glyph.x), static_cast<float>(glyph.y)};
            list_.PrimReserve(6, 4);
            list_.PrimRectUV(corner, {corner.x + extent.x, corner.y + extent.y}, {source.x * texel, source.y * texel},
                             {(source.x + extent.x) * texel, (source.y + extent.y) * texel}, colour);
        }
        pen += outline.advance;
    }
    return pen - start;
}

float Painter::text(ImVec2 at, std::string_view text, TextSize size, ImU32 colour, float most) const {
    if (most == FLT_MAX || bytes_within(text, size, most) == text.size()) return glyphs(at, text, size, colour);
    const float room = most - width(dots, size);
    if (room < 0) return 0;
    const float taken = glyphs(at, text.substr(0, bytes_within(text, size, room)), size, colour);
    return taken + glyphs({at.x + taken, at.y}, dots, size, colour);
}

float Painter::text_ending_at(ImVec2 at, std::string_view text, TextSize size, ImU32 colour, float most) const {
    const float taken = width(text, size, most);
    this->text({at.x - taken, at.y}, text, size, colour, most);
    return taken;
}

std::string_view Painter::take_line(std::string_view& text, TextSize size, float most) const {
    std::size_t end = bytes_within(text, size, most);
    // A space that is far back would leave most of the line empty, as it does before Chinese or a long link.
    const std::size_t space = text.rfind(' ', end);
    if (end < text.size() && space != std::string_view::npos && space > end / 2) end = space;
    std::string_view rest = text.substr(end);
    if (end == 0 && !rest.empty()) take_character(rest);
    const std::string_view line = text.substr(0, text.size() - rest.size());
    text = rest.substr(std::min(rest.find_first_not_of(' '), rest.size()));
    return line;
}

float Painter::paragraph_height(std::string_view text, TextSize size, float most) const {
    float height = 0;
    for (; !text.empty(); take_line(text, size, most)) height += line_height(size);
    return height;
}

void Painter::paragraph(ImVec2 at, std::string_view text, TextSize size, ImU32 colour, float most) const {
    for (; !text.empty(); at.y += line_height(size)) glyphs(at, take_line(text, size, most), size, colour);
}

void Painter::field(const Box& box, const TextField& field, std::string_view shown, bool with_cursor) const {
    constexpr TextSize size = TextSize::body;
    const float room = box.right - box.left - px(2);
    const float top = std::floor((box.top + box.bottom - line_height(size)) / 2);
    if (!with_cursor) {
        text({box.left, top}, shown, size, colour::pale, room);
        return;
    }
    float cursor = width(shown.substr(0, field.cursor()), size);
    while (cursor > room && !shown.empty()) cursor -= atlas_.glyph(size, take_character(shown)).outline.advance;
    shown = shown.substr(0, bytes_within(shown, size, room));
    const float bottom = top + line_height(size);
    if (field.all_selected()) fill({box.left, top, box.left + width(shown, size), bottom}, colour::faint);
    glyphs({box.left, top}, shown, size, colour::pale);
    fill({box.left + cursor, top + px(3), box.left + cursor + px(2), bottom - px(3)}, colour::green);
}

void Painter::fill(const Box& box, ImU32 colour) const {
    list_.AddRectFilled({box.left, box.top}, {box.right, box.bottom}, colour);
}

void Painter::frame(const Box& box, ImU32 colour, float thickness) const {
    fill({box.left, box.top, box.right, box.top + thickness}, colour);
    fill({box.left, box.bottom - thickness, box.right, box.bottom}, colour);
    fill({box.left, box.top + thickness, box.left + thickness, box.bottom - thickness}, colour);
    fill({box.right - thickness, box.top + thickness, box.right, box.bottom - thickness}, colour);
}

// The game's own boxes have a line above and below, whose ends turn in.
void Painter::corners(const Box& box, ImU32 colour) const {
    const float line = px(2);
    const float tick = px(10);
    fill({box.left, box.top, box.right, box.top + line}, colour);
    fill({box.left, box.bottom - line, box.right, box.bottom}, colour);
    for (const float x : {box.left, box.right - line}) {
        fill({x, box.top + line, x + line, box.top + tick}, colour);
        fill({x, box.bottom - tick, x + line, box.bottom - line}, colour);
    }
}

void Painter::diamond(ImVec2 centre, float radius, ImU32 colour) const {
    list_.AddQuadFilled({centre.x, centre.y - radius}, {centre.x + radius, centre.y}, {centre.x, centre.y + radius},
                        {centre.x - radius, centre.y}, colour);
}

void Painter::arrow(ImVec2 centre, float radius, float direction, ImU32 colour) const {
    // Clockwise in either direction, as the smoothing of edges needs.
    const float step = radius * direction;
    list_.AddTriangleFilled({centre.x - step * 0.6F, centre.y - step}, {centre.x + step * 0.8F, centre.y},
                            {centre.x - step * 0.6F, centre.y + step}, colour);
}

}  // namespace cwo::overlay
