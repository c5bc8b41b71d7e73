#include "host/sky_orders.hpp"

#include <fmt/core.h>

#include <array>

#include "model/text.hpp"

namespace cwo::host {
namespace {

struct NamedWeather {
    std::string_view name;
    FormId id;
};

constexpr std::array<NamedWeather, 4> named_weathers{{{"clear", FormId{0x0002B52A}},
                                                      {"rain", FormId{0x001CA7E4}},
                                                      {"fog", FormId{0x001C3473}},
                                                      {"radstorm", FormId{0x001C3D5E}}}};

FormRef parse_weather(std::string_view word) {
    for (const NamedWeather& named : named_weathers) {
        if (equal_ignoring_case(named.name, word)) return {named.id, base_game()};
    }
    const auto id = parse_form_id(word);
    if (id && *id != FormId{}) return {*id};
    throw Refusal(Refusal::Kind::invalid, "The weather must be clear, rain, fog, radstorm, auto or a form ID in hex.");
}

std::optional<int> number_below(std::string_view digits, unsigned limit) {
    const unsigned value = parse_number<unsigned>(digits).value_or(limit);
    if (value >= limit) return std::nullopt;
    return static_cast<int>(value);
}

int parse_minute_of_day(std::string text) {
    if (text.find(':') == std::string::npos) text = text.size() <= 2 ? text + ":00" : text.insert(text.size() - 2, ":");
    const std::size_t colon = text.find(':');
    const auto hour = number_below(text.substr(0, colon), 24);
    const auto minute = number_below(text.substr(colon + 1), 60);
    if (hour && minute && text.size() == colon + 3) return *hour * 60 + *minute;
    throw Refusal(Refusal::Kind::invalid, "The time must be from 00:00 to 23:59.");
}

void impose(const RelayAccess& access, const SkyOverride& sky) {
    if (access.ask([sky](relay::Relay& relay, Instant now) { return relay.override_sky(sky, now); })) return;
    throw Refusal(
        Refusal::Kind::conflict,
        "This server does not share time and weather. Start it with --share-sky, or share_sky = true in its config.");
}

}  // namespace

std::string weather_name(const FormRef& weather) {
    for (const NamedWeather& named : named_weathers) {
        if (named.id == weather.id) return std::string(named.name);
    }
    return to_hex(weather.id);
}

std::string set_time(const RelayAccess& access, std::string_view time) {
    const int minute = parse_minute_of_day(std::string(time));
    const auto sky = access.ask([](relay::Relay& relay, Instant) { return relay.sky(); });
    if (sky.shared && sky.leader == PlayerId{})
        throw Refusal(Refusal::Kind::conflict, "No game is on, so there is no clock to move.");
    impose(access, {.minute_of_day = minute});
    const std::string clock = fmt::format("{:02}:{:02}", minute / 60, minute % 60);
    if (sky.leader_has_clock) return fmt::format("Moved the time on to {}.", clock);
    return fmt::format(
        "Sent {} to those who are on, but no game has reported a clock, so no time is known to have changed.", clock);
}

std::string set_weather(const RelayAccess& access, std::string_view word) {
    const FormRef weather = equal_ignoring_case(word, "auto") ? FormRef{} : parse_weather(word);
    impose(access, {.weather = weather});
    const bool seen = access.ask([](relay::Relay& relay, Instant) { return relay.sky().leader_has_clock; });
    if (!weather) return seen ? "The weather follows the leading player again." : "No weather is held any more.";
    if (seen) return fmt::format("Set the weather to {}.", weather_name(weather));
    return fmt::format("The weather is held at {} from now on. No game that shares its sky is on yet.",
                       weather_name(weather));
}

}  // namespace cwo::host
