#include "fallout4/binding/actor_world.hpp"

#include <algorithm>
#include <utility>

#include "fallout4/binding/menus.hpp"
#include "fallout4/game_text.hpp"
#include "model/log.hpp"

namespace cwo::fallout4 {

using namespace engine;
using proxy::ActorId;

namespace {

// A longer gap between frames was a save, a loading screen or a stall, in which the engine's own work stood still.
constexpr Duration longest_frame = 250ms;

FormType type_for(proxy::FormKind kind) {
    switch (kind) {
        case proxy::FormKind::apparel:
            return FormType::armor;
        case proxy::FormKind::weapon:
            return FormType::weapon;
        case proxy::FormKind::item_mod:
            return FormType::item_mod;
        case proxy::FormKind::head_part:
            return FormType::head_part;
        case proxy::FormKind::hair_color:
            return FormType::color;
        case proxy::FormKind::complexion:
            break;
    }
    return FormType::texture_set;
}

}  // namespace

ActorWorld::ActorWorld(const LoadOrder& load_order, std::function<bool()> may_spawn,
                       std::function<void(std::string_view)> warn)
    : load_order_(load_order), may_spawn_(std::move(may_spawn)), warn_(std::move(warn)) {}

template <typename Use>
void ActorWorld::with(ActorId id, Use use) {
    const auto found = proxies_.find(id);
    if (found == proxies_.end()) return;
    const Running running(Feature::proxies);
    const Spawned& spawned = found->second.spawned();
    const HeldRef held(spawned.handle);
    if (id_of(held.actor()) == spawned.trace.ids.actor) use(found->second, held.actor());
}

bool ActorWorld::inspect(ActorId id, const std::function<bool(const ProxyActor&, Actor*)>& test) {
    bool passed = false;
    with(id, [&](ProxyActor& proxy, Actor* actor) { passed = test(proxy, actor); });
    return passed;
}

void ActorWorld::begin_frame(Instant now) {
    if (!game_paused()) running_time_ += std::clamp(now - last_frame_, Duration{}, longest_frame);
    last_frame_ = now;
    Player* player = placed_player();
    player_space_ = player != nullptr ? space_of(player) : Space{};

    const bool may_quit = may_quit_to_main_menu();
    for (auto next = proxies_.begin(); next != proxies_.end();) {
        const ActorId id = (next++)->first;
        bool fit = false;
        with(id, [&](ProxyActor& proxy, Actor* actor) { fit = proxy.tend(actor, running_time_, may_quit); });
        if (!fit) remove(id);
    }
    graveyard_.tend(running_time_, may_quit);
    heads_.tend(running_time_);

    if (trials_of_removed_.any() && !graveyard_.awaits_model()) trials_of_removed_.reset();
    FeatureSet on_trial = trials_of_removed_;
    for (const auto& [id, proxy] : proxies_) on_trial |= proxy.on_trial();
    marks().set_trials(on_trial);
}

std::optional<ActorId> ActorWorld::spawn(bool female, const Vec3& position) {
    // In a paused game its 3D might never come, nor could it be removed.
    if (!has(Feature::proxies) || player_space_ == Space{} || game_paused() || graveyard_.full() || !may_spawn_())
        return std::nullopt;
    const Running running(Feature::proxies);
    const auto record = pool_.take(female);
    const auto turn_proxies_off = [this] {
        const std::string reason = fmt::format("a mod has changed or removed the settlers {} and {}",
                                               to_hex(Npc::female_settler), to_hex(Npc::male_settler));
        switches().turn_off(Feature::proxies, reason);
        warn_("Other players cannot be shown, because " + reason);
    };
    if (!record) {
        turn_proxies_off();
        return std::nullopt;
    }
    auto proxy = ProxyActor::create(*record, player_space_, position, heads_, graveyard_, running_time_);
    if (!proxy) {
        pool_.give_back(*record);
        return std::nullopt;
    }
    // The engine has swapped the record for one of its own. The actor goes in the next frame, as would each after it.
    if (proxy->spawned().record_address != record->npc()) turn_proxies_off();
    log::debug("Spawned proxy {}", to_hex(proxy->spawned().trace.ids.actor));
    return proxies_.emplace(ActorId{++last_id_}, std::move(*proxy)).first->first;
}

void ActorWorld::remove(ActorId id) {
    const auto node = proxies_.extract(id);
    if (!node) return;
    trials_of_removed_ |= node.mapped().on_trial();
    graveyard_.bury(node.mapped().spawned(), running_time_);
    if (const Spawned* frame = node.mapped().frame()) graveyard_.bury(*frame, running_time_);
}

proxy::ActorStatus ActorWorld::status(ActorId id) {
    proxy::ActorStatus status;
    with(id, [&](ProxyActor& proxy, Actor* actor) { status = proxy.status(actor, player_space_, running_time_); });
    return status;
}

void ActorWorld::transfer(ActorId id, const Vec3& position) {
    if (player_space_ == Space{}) return;
    with(id, [&](ProxyActor& proxy, Actor* actor) { proxy.transfer(actor, player_space_, position, running_time_); });
}

void ActorWorld::move(ActorId id, const Vec3& position, double heading) {
    with(id, [&](ProxyActor& proxy, Actor* actor) { proxy.move(actor, position, heading, running_time_); });
}

void ActorWorld::set_name(ActorId id, std::string_view name) {
    if (!has(Feature::proxy_names)) return;
    with(id, [&](ProxyActor&, Actor* actor) {
        const Running running(Feature::proxy_names);
        if (Ref::extras(actor) != nullptr) ExtraList::set_name(Ref::extras(actor), menu_text(name).c_str());
    });
}

std::optional<FormId> ActorWorld::resolve(const FormRef& form, proxy::FormKind kind) {
    const bool worn =
        kind == proxy::FormKind::apparel || kind == proxy::FormKind::weapon || kind == proxy::FormKind::item_mod;
    const Feature user = worn ? Feature::gear : Feature::looks;
    if (!has(user)) return std::nullopt;
    const Running running(user);
    Form* found = find_form(load_order_, form, type_for(kind));
    return found != nullptr && !is_frame_item(found) ? std::optional(Form::id(found)) : std::nullopt;
}

bool ActorWorld::is_armor_piece(FormId apparel) {
    const Running running(Feature::gear);
    return has(Feature::gear) && engine::is_armor_piece(find_form(apparel, FormType::armor));
}

bool ActorWorld::has_plugin(const PluginName& plugin) {
    return std::ranges::count(load_order_.full, plugin) + std::ranges::count(load_order_.light, plugin) != 0;
}

void ActorWorld::set_locomotion(ActorId id, const proxy::Locomotion& locomotion) {
    with(id, [&](ProxyActor& proxy, Actor* actor) { proxy.set_locomotion(actor, locomotion); });
}

bool ActorWorld::animate(ActorId id, proxy::AnimationEvent event) {
    bool taken = false;
    with(id, [&](ProxyActor& proxy, Actor* actor) { taken = proxy.animate(actor, event); });
    return taken;
}

void ActorWorld::draw_weapon(ActorId id, bool drawn) {
    with(id, [&](ProxyActor& proxy, Actor* actor) { proxy.draw_weapon(actor, drawn, running_time_); });
}

void ActorWorld::list_worn(ActorId id, std::vector<FormId>& forms) {
    forms.clear();
    if (!has(Feature::gear)) return;
    with(id, [&](ProxyActor&, Actor* actor) {
        const Running running(Feature::gear);
        ProxyInventory::list_worn(actor, forms);
    });
}

void ActorWorld::equip(ActorId id, const proxy::Item& item) {
    with(id, [&](ProxyActor& proxy, Actor* actor) { proxy.equip(actor, item, running_time_); });
}

void ActorWorld::unequip(ActorId id, FormId form) {
    with(id, [&](ProxyActor& proxy, Actor* actor) { proxy.unequip(actor, form); });
}

void ActorWorld::aim(ActorId id, std::optional<float> pitch) {
    if (const auto found = proxies_.find(id); found != proxies_.end()) found->second.aim(pitch);
}

bool ActorWorld::act(ActorId id, proxy::Action action) {
    bool taken = false;
    with(id, [&](ProxyActor& proxy, Actor* actor) { taken = proxy.act(actor, action, running_time_); });
    return taken;
}

bool ActorWorld::perform(ActorId id, proxy::Gesture gesture) {
    bool taken = false;
    with(id, [&](ProxyActor& proxy, Actor* actor) { taken = proxy.perform(actor, gesture, running_time_); });
    return taken;
}

bool ActorWorld::place_frame(ActorId id, const FormRef& base) {
    // A frame that could be activated is not placed at all, and one without its pieces would be no use.
    if (!has(Feature::power_armor) || !has(Feature::activation_block) || !has(Feature::gear) || graveyard_.full())
        return false;
    bool placed = false;
    with(id, [&](ProxyActor& proxy, Actor*) {
        const Running running(Feature::power_armor);
        placed = proxy.place_frame(ArmorFrame::choose_base(find_form(load_order_, base, FormType::furniture)));
    });
    return placed;
}

bool ActorWorld::enter_frame(ActorId id) {
    bool entered = false;
    with(id, [&](ProxyActor& proxy, Actor* actor) { entered = proxy.enter_frame(actor, running_time_); });
    return entered;
}

void ActorWorld::remove_frame(ActorId id) {
    with(id, [&](ProxyActor& proxy, Actor*) { proxy.remove_frame(running_time_); });
}

void ActorWorld::set_appearance(ActorId id, const Appearance& appearance) {
    with(id, [&](ProxyActor& proxy, Actor* actor) {
        // A proxy keeps the settler's race, which another race's head does not fit.
        Npc* record = as_npc(Ref::base(actor));
        if (record == nullptr) return;
        const bool same_race =
            !appearance.race || find_form(load_order_, *appearance.race, FormType::race) == Npc::race(record);
        proxy.set_appearance(actor, appearance, same_race, running_time_);
    });
}

void ActorWorld::remove_all() {
    while (!proxies_.empty()) remove(proxies_.begin()->first);
}

bool ActorWorld::clear_away() {
    remove_all();
    return !graveyard_.awaits_model();
}

void ActorWorld::list_proxies(std::vector<ProxyForm>& proxies) const {
    proxies.clear();
    for (const auto& [id, proxy] : proxies_) proxies.push_back({id, proxy.spawned().trace.ids.actor});
    graveyard_.list_actors(proxies);
}

std::vector<Trace> ActorWorld::before_save() {
    remove_all();
    return graveyard_.before_save(running_time_);
}

void ActorWorld::before_load() {
    remove_all();
    graveyard_.before_load(running_time_);
    marks().set_trials(trials_of_removed_.reset());  // A load has many ways to crash that are not ours.
}

void ActorWorld::forget() {
    for (const auto& [id, proxy] : std::exchange(proxies_, {})) {
        graveyard_.suspect(proxy.spawned());
        if (proxy.frame() != nullptr) graveyard_.suspect(*proxy.frame());
    }
    marks().set_trials(trials_of_removed_.reset());
    graveyard_.forget();
    player_space_ = {};
}

}  // namespace cwo::fallout4
