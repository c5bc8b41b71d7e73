#include "plugin/player_facts.hpp"

#include "plugin/visit_wording.hpp"

namespace cwo::plugin {
namespace {

overlay::LinkQuality link_quality(const RemotePlayer& player) {
    if (player.pose.stance.weak_connection) return overlay::LinkQuality::poor;
    // Only the secure link carries a velocity, and only it is measured.
    return player.pose.velocity ? overlay::LinkQuality::good : overlay::LinkQuality::unknown;
}

void write_body(overlay::Player& shown, const proxy::View* view, proxy::Viewpoint* viewpoint) {
    const bool has_body =
        viewpoint != nullptr && view != nullptr && view->has_proxy && view->visibility == proxy::Visibility::visible;
    shown.head = has_body ? viewpoint->point_over_head(view->actor) : std::nullopt;
    shown.in_sight = shown.head && viewpoint->can_see(view->actor);
}

}  // namespace

void PlayerFacts::write(overlay::Facts& facts, const game::Tick* tick, proxy::Viewpoint* viewpoint) {
    const LocalPlayer* local = tick != nullptr ? tick->local_player() : nullptr;
    facts.self = local != nullptr ? std::optional(overlay::Self{local->position, local->heading}) : std::nullopt;
    facts.camera = viewpoint != nullptr && local != nullptr ? viewpoint->camera() : std::nullopt;
    facts.in_menu = local != nullptr && (local->stance.in_menu || local->stance.in_pip_boy);
    if (viewpoint != nullptr && viewpoint->in_menu()) facts.in_menu = true;
    if (tick == nullptr) {
        facts.players.clear();
        memories_.clear();
        return;
    }

    const std::vector<RemotePlayer>& players = tick->snapshot().players;
    const auto views = tick->views();
    const bool tags_show = facts.camera && !facts.in_menu;
    align(facts.players, players);
    for (std::size_t index = 0; index < players.size(); ++index) {
        const RemotePlayer& player = players[index];
        overlay::Player& shown = facts.players[index];
        Memory& memory = memories_[index];
        if (std::exchange(memory.name, player.profile.name) != player.profile.name || shown.name.empty())
            shown.name = display_name(player);
        shown.place = player.profile.place_name ? std::string_view(*player.profile.place_name) : "";
        shown.link = link_quality(player);
        shown.dead = player.pose.stance.dead;
        shown.in_menu = player.pose.stance.in_menu || player.pose.stance.in_pip_boy;
        locate(shown, memory, player, local);
        const bool has_view = index < views.size() && views[index].player == player.id;
        write_body(shown, has_view ? &views[index] : nullptr, tags_show ? viewpoint : nullptr);
    }
}

void PlayerFacts::align(std::vector<overlay::Player>& shown, const std::vector<RemotePlayer>& players) {
    for (std::size_t index = 0; index < players.size(); ++index) {
        const RemotePlayer& player = players[index];
        const auto offset = static_cast<std::ptrdiff_t>(index);
        const auto is_in_place = [&] { return index < shown.size() && memories_[index].arrival == player.arrival; };
        while (!is_in_place() && index < shown.size() && shown[index].id <= player.id) {
            shown.erase(shown.begin() + offset);
            memories_.erase(memories_.begin() + offset);
        }
        if (is_in_place()) continue;
        shown.insert(shown.begin() + offset, overlay::Player{.id = player.id});
        memories_.insert(memories_.begin() + offset, Memory{.arrival = player.arrival});
    }
    shown.resize(players.size());
    memories_.resize(players.size());
}

void PlayerFacts::locate(overlay::Player& shown, Memory& memory, const RemotePlayer& player, const LocalPlayer* local) {
    if (player.place.outdoors()) {
        memory.last_outdoors = player.place;
        memory.last_position_outdoors = player.pose.position;
    }
    const bool here = local != nullptr && same_space(local->place, player.place);
    shown.behind_door =
        local != nullptr && !here && memory.last_outdoors.outdoors() && same_space(local->place, memory.last_outdoors);
    shown.position.reset();
    if (here) shown.position = player.pose.position;
    if (shown.behind_door) shown.position = memory.last_position_outdoors;
}

void PlayerFacts::write_refusals(overlay::Facts& facts, const game::Tick& tick, proxy::Travel* travel) {
    const client::Snapshot& snapshot = tick.snapshot();
    const auto own = game::refusal_to_leave(travel, snapshot.link.visits);
    for (std::size_t index = 0; index < facts.players.size(); ++index) {
        const auto refusal = own ? own : game::refusal_to_visit(*travel, snapshot.players[index]);
        facts.players[index].go_to_refusal = refusal ? in_words(*refusal) : "";
    }
}

}  // namespace cwo::plugin
