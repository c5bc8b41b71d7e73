#include "fallout4/binding/game_sky.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fallout4/engine/forms.hpp"
#include "model/limits.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

constexpr double hours_a_day = 24;
constexpr double just_past_midnight = 24.001;

Calendar* game_calendar() {
    const Running running(Feature::time);
    Calendar* calendar = has(Feature::time) ? Calendar::instance() : nullptr;
    const bool whole =
        calendar != nullptr && Calendar::hour(calendar) != nullptr && Calendar::days_passed(calendar) != nullptr;
    return whole ? calendar : nullptr;
}

Weather* game_weather() {
    const Running running(Feature::weather);
    return has(Feature::weather) ? Weather::get() : nullptr;
}

// Indoors the weather is only the room's lighting.
Weather* weather_outdoors() {
    Player* player = placed_player();
    return player != nullptr && space_of(player).worldspace != nullptr ? game_weather() : nullptr;
}

}  // namespace

std::optional<Sky> GameSky::read_sky() {
    const Running reading_time(Feature::time);
    Calendar* calendar = game_calendar();
    if (calendar == nullptr) return std::nullopt;
    const double hour = Global::value(Calendar::hour(calendar));
    const double days = Global::value(Calendar::days_passed(calendar));
    if (!std::isfinite(hour + days) || hour < 0) return std::nullopt;
    Sky sky{std::fmod(hour + pending_hours_, hours_a_day),
            std::clamp(days + pending_hours_ / hours_a_day, 0.0, limits::game_days)};
    const Running reading_weather(Feature::weather);
    if (Weather* weather = weather_outdoors()) sky.weather = load_order_.describe(id_of(Weather::current(weather)));
    return sky;
}

std::optional<std::int32_t> GameSky::difficulty() {
    Player* player = has(Feature::difficulty) ? placed_player() : nullptr;
    const Running running(Feature::difficulty);
    return player != nullptr ? std::optional(Player::difficulty(player)) : std::nullopt;
}

// Where it cannot be read, the answer is the one that costs the player nothing.
bool GameSky::plays_survival() { return difficulty().value_or(Player::survival) >= Player::old_survival; }

FormId GameSky::held_weather() {
    const Running running(Feature::weather);
    Weather* weather = game_weather();
    return weather != nullptr ? id_of(Weather::held(weather)) : FormId{};
}

void GameSky::pass_hours(double hours) {
    if (hours > 0 && hours < hours_a_day) pending_hours_ = std::fmod(pending_hours_ + hours, hours_a_day);
    add_pending_hours();
}

bool GameSky::force_weather(const FormRef& weather) {
    if (!has(Feature::weather)) return false;
    const Running running(Feature::weather);
    Form* form = find_form(load_order_, weather, FormType::weather);
    if (form == nullptr || game_weather() == nullptr) return false;
    wanted_ = Form::id(form);
    applied_ = false;
    apply_weather();
    return true;
}

void GameSky::release_weather() {
    suspend();
    wanted_ = {};
}

void GameSky::tend() {
    add_pending_hours();
    apply_weather();
}

void GameSky::suspend() {
    applied_ = false;
    // A quest may have put its own weather in place of ours, which is not ours to lift.
    const FormId ours = std::exchange(holding_, {});
    if (ours == FormId{} || held_weather() != ours) return;
    const Running running(Feature::weather);
    Weather* weather = game_weather();
    Weather::flags(weather) |= Weather::release_held;
    Weather::held(weather) = nullptr;
}

void GameSky::forget() {
    pending_hours_ = 0;
    applied_ = false;
    holding_ = {};
}

// The calendar counts days from the hour, and must turn the date itself: so the clock stops just past midnight until
// it has.
void GameSky::add_pending_hours() {
    Calendar* calendar = pending_hours_ > 0 ? game_calendar() : nullptr;
    if (calendar == nullptr) return;
    const Running running(Feature::time);
    float& hour = Global::value(Calendar::hour(calendar));
    if (hour >= hours_a_day) return;
    const double step = std::min(pending_hours_, just_past_midnight - hour);
    hour += static_cast<float>(step);
    pending_hours_ -= step;
}

void GameSky::apply_weather() {
    if (applied_ || wanted_ == FormId{} || !has(Feature::weather)) return;
    const Running running(Feature::weather);
    Weather* weather = weather_outdoors();
    Form* form = find_form(wanted_, FormType::weather);
    if (weather == nullptr || form == nullptr) return;
    Weather::force(weather, form, /*hold=*/true);
    applied_ = true;
    holding_ = wanted_;
}

}  // namespace cwo::fallout4
