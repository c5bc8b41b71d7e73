#include "fallout4/trip.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>
#include "model/world_units.hpp"

namespace cwo::fallout4 {

using proxy::TripResult;

namespace {

// Only the nine cells around the player are sure to have their ground.
bool is_loaded(const Spot& spot, FormId space, const Vec3& player) {
    return spot.space == space && (!spot.outdoors || cells_apart(spot.position, player) <= 1);
}

bool is_plain_word(std::string_view text) {
    constexpr std::size_t longest = 128;
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    return !text.empty() && text.size() <= longest && text.find_first_not_of(letters) == std::string_view::npos;
}

}  // namespace

bool is_sane(const Vec3& position) {
    constexpr double farthest = 1'000'000;  // Beyond it a float is too coarse for the game's physics.
    return length(position) <= farthest;
}

std::string console_line_to(const Spot& spot) {
    if (!is_plain_word(spot.editor_id) || !is_sane(spot.position)) return {};
    if (!spot.outdoors) return "coc " + spot.editor_id;
    return fmt::format("cow {} {} {}", spot.editor_id, static_cast<int>(cell_number(spot.position.x)),
                       static_cast<int>(cell_number(spot.position.y)));
}

bool Trip::begin(const Spot& from, const Spot& to) {
    if (under_way() || !is_sane(from.position) || !is_sane(to.position)) return false;
    const bool named = !console_line_to(to).empty() && !console_line_to(from).empty();
    if (!named && !is_loaded(to, from.space, from.position)) return false;
    to_ = to;
    from_ = from;
    returning_ = asked_to_return_ = false;
    enter(Stage::starting);
    return true;
}

bool Trip::go_back() {
    if (under_way() || !way_back_) return false;
    to_ = *way_back_;
    returning_ = asked_to_return_ = true;
    enter(Stage::starting);
    return true;
}

void Trip::before_save(FormId space) {
    if (stage_ != Stage::landing || returning_ || space != to_.space) return;
    mover_.put_player(put_down_from_);
    mover_.forget_fall();
    enter(Stage::starting);
}

void Trip::run(const Footing& footing, Duration step) {
    watch_fade(footing.faded, step);
    if (under_way() && !footing.alive) finish(TripResult::interrupted);
    in_stage_ += step;
    if (stage_ == Stage::starting) {
        if (is_loaded(to_, footing.space, footing.position))
            put_down(footing);
        else if (console_line_to(to_).empty())
            finish(returning_ ? TripResult::not_back : TripResult::never_left);
        else
            enter(Stage::clearing);
    } else if (stage_ == Stage::loading) {
        wait_for_cell(footing);
    } else if (stage_ == Stage::landing) {
        land(footing, step);
    }
    // A player who is falling cannot wait.
    const bool falling = returning_ && !footing.supported;
    if (stage_ == Stage::clearing && (mover_.put_proxies_away() || falling || in_stage_ >= clearing_patience)) {
        enter(Stage::loading);
        mover_.run_console(console_line_to(to_));
    }
}

void Trip::wait_for_cell(const Footing& footing) {
    if (returning_) mover_.forget_fall();
    if (is_loaded(to_, footing.space, footing.position) && footing.has_model) {
        put_down(footing);
    } else if (in_stage_ >= loading_patience) {
        const bool stayed = is_loaded(from_, footing.space, footing.position);
        if (!returning_ && !stayed) way_back_ = from_;
        finish(returning_ ? TripResult::not_back : stayed ? TripResult::never_left : TripResult::interrupted);
    }
}

void Trip::put_down(const Footing& footing) {
    put_down_from_ = footing.position;
    enter(Stage::landing);
    mover_.put_player(to_.position + Vec3{0, 0, lift});
    mover_.forget_fall();
}

void Trip::land(const Footing& footing, Duration step) {
    if (footing.space != to_.space) {
        if (!returning_) way_back_ = from_;
        finish(TripResult::interrupted);
        return;
    }
    mover_.forget_fall();
    if (footing.supported) {
        stood_ += step;
        ++frames_stood_;
    }
    const bool dropped = !(footing.position.z >= to_.position.z - longest_drop);
    if (!dropped && stood_ >= time_to_stand && frames_stood_ >= frames_to_stand) {
        if (!returning_) way_back_ = from_;
        if (asked_to_return_) way_back_.reset();
        finish(returning_ && !asked_to_return_ ? TripResult::no_ground : TripResult::arrived);
    } else if (dropped || in_stage_ >= landing_patience) {
        if (std::exchange(returning_, true)) {
            finish(TripResult::not_back);
            return;
        }
        to_ = from_;
        enter(Stage::starting);
    }
}

// Arriving can start a quest's fade to black, which only the quest's own way in would have ended.
void Trip::watch_fade(bool faded, Duration step) {
    if (under_way()) fade_watch_left_ = fade_window;
    faded_for_ = faded ? faded_for_ + step : Duration{};
    if (!faded) fade_watch_left_ -= step;
    if (faded_for_ < longest_fade) return;
    faded_for_ = fade_watch_left_ = {};
    mover_.run_console(std::string(fade_in_line));
}

void Trip::enter(Stage stage) {
    stage_ = stage;
    in_stage_ = stood_ = {};
    frames_stood_ = 0;
}

void Trip::finish(TripResult result) {
    enter(Stage::idle);
    result_ = result;
}

void Trip::forget() {
    if (under_way()) finish(TripResult::interrupted);
    way_back_.reset();
    faded_for_ = fade_watch_left_ = {};
}

std::optional<TripResult> Trip::take_result() { return std::exchange(result_, std::nullopt); }

}  // namespace cwo::fallout4
