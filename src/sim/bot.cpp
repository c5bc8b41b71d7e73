#include "sim/bot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/character.hpp"

namespace cwo::sim {
namespace {

using Activity = Bot::Activity;

constexpr std::array bot_routine{Activity::aim,         Activity::emote, Activity::swim, Activity::pip_boy,
                                 Activity::enter_armor, Activity::aim,   Activity::menu, Activity::leave_armor,
                                 Activity::emote,       Activity::die};

constexpr Duration activity_length = 3s;
constexpr Duration time_to_stop = 1s;
constexpr Duration time_to_draw = 600ms;
constexpr Duration time_aiming = 2200ms;
constexpr double careful_pace = 80;
constexpr double widest_aim = 40;  // Degrees up and down.

constexpr auto chat_lines = std::to_array<std::string_view>({
    "Anyone else {}?",
    "I am {}. Come and find me.",
    "Nothing but radroaches {} today.",
    "Does anyone {} have a spare fusion core?",
    "Meet me {} and we can head for Concord.",
});

bool is_in_armor_before(std::size_t step) {
    const auto position = [](Activity activity) {
        return static_cast<std::size_t>(std::ranges::find(bot_routine, activity) - bot_routine.begin());
    };
    return step > position(Activity::enter_armor) && step <= position(Activity::leave_armor);
}

}  // namespace

Bot::Bot(const WandererOptions& options, bool keeps_profile)
    : wanderer_(options),
      random_(options.seed ^ 0xB07U),
      keeps_profile_(keeps_profile),
      armor_(share(random_power_armor(random_))),
      next_activity_(options.seed % bot_routine.size()) {
    player_.profile.power_armor = is_in_armor_before(next_activity_) ? armor_ : no_armor_;
}

const LocalPlayer* Bot::read_player(Instant now) {
    last_frame_ = now;
    if (!next_change_) next_change_ = now + random_.between(4s, 8s);
    if (now >= *next_change_) activity_ == Activity::none ? begin_activity(now) : end_activity(now);

    const LocalPlayer& walker = *wanderer_.read_player(now);
    const bool changed_place = player_.place != walker.place;
    player_.place = walker.place;
    player_.position = walker.position;
    player_.heading = walker.heading;
    player_.stance = walker.stance;
    player_.aim_pitch = 0;
    player_.profile.merge(walker.profile);
    if (!player_.profile.place_name || (changed_place && !keeps_profile_)) name_place();
    act_out(now);
    return &player_;
}

void Bot::name_place() { player_.profile.place_name = share(std::string(catalog::place_name(player_.place))); }

void Bot::begin_activity(Instant now) {
    activity_ = bot_routine.at(next_activity_);
    next_activity_ = (next_activity_ + 1) % bot_routine.size();
    began_ = now;
    next_change_ = now + activity_length;
    wanderer_.limit_pace(activity_ == Activity::aim || activity_ == Activity::swim ? careful_pace : 0);
    if (activity_ == Activity::aim) {
        gesture_ = proxy::Gesture::reload;
        gesture_due_ = now + time_aiming;
    } else if (activity_ == Activity::emote) {
        gesture_ = static_cast<proxy::Gesture>(1 + random_.below(proxy::gesture_names.size() - 1));
        gesture_due_ = now + time_to_stop;
    }
}

void Bot::end_activity(Instant now) {
    if (!keeps_profile_ && (activity_ == Activity::enter_armor || activity_ == Activity::leave_armor))
        player_.profile.power_armor = activity_ == Activity::enter_armor ? armor_ : no_armor_;
    activity_ = Activity::none;
    next_change_ = now + random_.between(4s, 8s);
    wanderer_.limit_pace(std::nullopt);
}

void Bot::act_out(Instant now) {
    if (activity_ == Activity::none) return;
    const Duration elapsed = now - began_;
    const bool stopped = elapsed >= time_to_stop;
    player_.stance = {.jumping = player_.stance.jumping,
                      .weapon_drawn = activity_ == Activity::aim,
                      .aiming = activity_ == Activity::aim && elapsed >= time_to_draw && elapsed < time_aiming,
                      .swimming = activity_ == Activity::swim,
                      .dead = activity_ == Activity::die && stopped,
                      .in_pip_boy = activity_ == Activity::pip_boy && stopped,
                      .in_menu = activity_ == Activity::menu && stopped,
                      // These two are set only so that they can be seen without a game.
                      .no_visits = activity_ == Activity::menu,
                      .weak_connection = activity_ == Activity::pip_boy};
    if (activity_ == Activity::aim)
        player_.aim_pitch = widest_aim * std::sin(full_turn * to_seconds(elapsed) / to_seconds(activity_length));
}

std::optional<proxy::Gesture> Bot::take_gesture() {
    return last_frame_ >= gesture_due_ ? std::exchange(gesture_, std::nullopt) : std::nullopt;
}

std::optional<std::string> Bot::take_chat_line(Instant now) {
    if (!next_chat_) next_chat_ = now + random_.between(1s, 8s);
    if (now < *next_chat_) return std::nullopt;
    next_chat_ = now + random_.between(20s, 40s);
    std::string place = catalog::describe_place(player_.place, player_.position);
    if (place.empty()) place = "these parts";
    return fmt::format(fmt::runtime(random_.pick(chat_lines)), catalog::with_preposition(place));
}

}  // namespace cwo::sim
