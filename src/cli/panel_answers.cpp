#include "cli/panel_answers.hpp"

#include <fmt/core.h>

#include "model/limits.hpp"
#include "model/profile.hpp"
#include "model/text.hpp"
#include "store/bans.hpp"
#include "wire/json/node.hpp"

namespace cwo::cli {
namespace {

using wire::Node;

template <typename Read>
auto read_answer(std::string_view answer, Read read) {
    boost::json::value document;
    try {
        if (!wire::parse_document(answer, document)) return read(Node(document, "answer"));
    } catch (const wire::InvalidField&) {
        // As bad as no JSON at all.
    }
    throw std::runtime_error("The answer is not that of a Commonwealth Online panel. Check the address.");
}

std::string text_or_dash(const Node& node, std::string_view key) {
    const auto member = node.find(key);
    return member && !member->text().empty() ? std::string(member->text()) : "-";
}

std::vector<std::string> player_row(const Node& player) {
    const auto ping = player.find("pingMs");
    const auto id = player["playerId"].whole<std::uint32_t>();
    const std::string place = text_or_dash(player, "place");
    return {std::to_string(id),
            display_name(PlayerId{id}, player["name"].text()),
            place == "-" ? text_or_dash(player, "cellId") : place,
            ping ? fmt::format("{:.0f} ms", ping->number(limits::unix_seconds)) : "-",
            text_or_dash(player, "link"),
            text_or_dash(player, "address")};
}

std::string time_left(const Node& ban, Instant now) {
    const auto expires = ban.find("expires");
    if (!expires) return "for ever";
    const auto minutes =
        std::chrono::round<std::chrono::minutes>(from_unix_seconds(expires->number(limits::unix_seconds)) - now);
    if (minutes >= 48h) return fmt::format("{} days", (minutes + 12h) / 24h);
    return minutes >= 2h ? fmt::format("{} hours", (minutes + 30min) / 1h) : fmt::format("{} min", minutes.count());
}

}  // namespace

Rows player_rows(std::string_view answer) {
    Rows rows = read_answer(answer, [](const Node& all) { return all["players"].list(limits::players, player_row); });
    rows.insert(rows.begin(), {"ID", "NAME", "PLACE", "PING", "LINK", "ADDRESS"});
    return rows;
}

Rows ban_rows(std::string_view answer, Instant now) {
    const auto ban_row = [now](const Node& ban) -> std::vector<std::string> {
        return {text_or_dash(ban, "id"), text_or_dash(ban, "name"), text_or_dash(ban, "address"), time_left(ban, now),
                text_or_dash(ban, "reason")};
    };
    Rows rows = read_answer(answer, [&](const Node& all) { return all["bans"].list(store::max_bans, ban_row); });
    rows.insert(rows.begin(), {"ID", "NAME", "ADDRESS", "LEFT", "REASON"});
    return rows;
}

std::uint32_t find_player(std::string_view answer, std::string_view words) {
    Rows players = player_rows(answer);
    players.erase(players.begin());
    // A number is always an ID: else a player named "7" would be put out when player 7 has just left.
    const bool is_id = words.find_first_not_of("0123456789") == std::string_view::npos;
    std::erase_if(players, [&](const auto& row) { return !equal_ignoring_case(row[is_id ? 0 : 1], words); });
    if (players.size() == 1) return static_cast<std::uint32_t>(std::stoul(players[0][0]));
    throw std::runtime_error(fmt::format("{} \"{}\". See cwo admin players, and give an ID.",
                                         players.empty() ? "There is no player" : "Several players are called", words));
}

std::string error_in(std::string_view answer) {
    return read_answer(answer, [](const Node& refusal) { return text_or_dash(refusal, "error"); });
}

std::string message_in(std::string_view answer) {
    return read_answer(answer, [](const Node& done) { return printable(done["message"].text()); });
}

}  // namespace cwo::cli
