#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "overlay/chat_log.hpp"
#include "overlay/facts.hpp"
#include "overlay/orders.hpp"

// Each page of the window as a list of rows, made anew from the facts.
namespace cwo::overlay {

enum class Tab : std::uint8_t { join, host, players, settings };
inline constexpr auto tab_names = std::to_array<std::string_view>({"JOIN", "HOST", "PLAYERS", "SETTINGS"});

enum class Field : std::uint8_t { address, password, server_name, name };

struct ShowPlayer {
    PlayerId player;  // None for the list.
};

struct WhisperTo {
    PlayerId player;
};

struct ToggleMute {
    PlayerId player;
};

using Action = std::variant<std::monostate, Order, Field, ShowPlayer, WhisperTo, ToggleMute>;

struct Row {
    enum class Kind : std::uint8_t { heading, note, warning, button, field, toggle, text_size, player };

    Kind kind{};
    std::string id{};  // The focus stays with it while rows come and go. Empty for a row that takes none.
    std::string label{};
    std::string detail{};    // Under the label. For a player, their place.
    std::string value{};     // At the right. For a field, what it shows while empty.
    Action action{};         // None greys a button out.
    std::string question{};  // Unless empty, the first press only shows this, and a second one acts.
    bool on = false;
    std::string state{};  // Of a player.
    LinkQuality link = LinkQuality::unknown;
};

struct Page {
    std::vector<Row> rows;
    std::string first_focus{};  // Empty for the first row that takes it.

    void add_text(Row::Kind kind, std::string text) {
        if (!text.empty()) rows.push_back({.kind = kind, .label = std::move(text)});
    }
};

std::string player_row_id(PlayerId player);

Page join_page(const Facts& facts);
Page host_page(const Facts& facts);
Page players_page(const Facts& facts, const ChatLog& log);
Page player_page(const Facts& facts, const ChatLog& log, const Player& player);
Page settings_page(const Facts& facts);

// For the window's corner, such as "Online, 24 ms: Sanctuary".
std::string status_words(const Facts& facts);

}  // namespace cwo::overlay
