#include <algorithm>
#include <cmath>
#include <memory>

#include "fallout4/binding/acting.hpp"
#include "fallout4/binding/animation.hpp"
#include "fallout4/binding/self_check.hpp"
#include "fallout4/engine/actor_state.hpp"
#include "fallout4/engine/change_records.hpp"

// The checks that are made on the copy of the player.
namespace cwo::fallout4 {

using namespace engine;
using proxy::AnimationEvent;

namespace {

constexpr Duration time_to_look = 1s;
constexpr Duration time_to_load = 12s;
constexpr double copy_distance = 180;
constexpr std::string_view copy_name = "Self-check";

const std::vector<proxy::Item>& known_items() {
    static const std::vector<proxy::Item> items{{ItemForms::vault_suit}, {ItemForms::pistol, true}};
    return items;
}

std::vector<proxy::Item> known_pieces() {
    std::vector<proxy::Item> pieces;
    pieces.reserve(PowerArmorForms::t45.size());
    for (const FormId piece : PowerArmorForms::t45) pieces.push_back({piece});
    return pieces;
}

bool lists(const Equipment& equipment, FormId form) {
    return std::ranges::any_of(equipment, [&](const EquippedItem& item) { return item.form.id == form; });
}

std::array<const void*, 2> model_parts(Actor* actor) { return {Ref::model(actor), Actor::biped(actor)}; }

bool stack_has_mods(const ItemStack& stack, const std::vector<ItemMod>& wanted) {
    std::vector<ItemMod> mods;
    read_mods(stack.extras, mods);
    return std::ranges::all_of(wanted, [&](const ItemMod& mod) {
        return std::ranges::any_of(mods, [&](const ItemMod& has) { return has.form.id == mod.form.id; });
    });
}

}  // namespace

void SelfCheck::try_on_copy(Feature feature, std::string expectation, std::vector<Feature> needs,
                            const std::function<bool()>& attempt, const std::function<bool(Actor*)>& result,
                            Duration patience) {
    needs.insert(needs.begin(), {Feature::player, Feature::proxies});
    const auto accepted = std::make_shared<bool>(false);
    const auto holds = [=, this] {
        *accepted = *accepted || !attempt || attempt();
        return *accepted && (!result || copy_is(feature, result));
    };
    checks_.add({feature,
                 std::move(expectation),
                 std::move(needs),
                 {},
                 holds,
                 {},
                 attempt ? time_to_look : Duration{},
                 patience});
}

bool SelfCheck::copy_is(Feature reading, const std::function<bool(Actor*)>& test) {
    return world_.status(copy_).model != 0 && world_.inspect(copy_, [&](const ProxyActor&, Actor* actor) {
        const Running running(reading);
        return test(actor);
    });
}

// In front of the player, and facing them.
bool SelfCheck::spawn_copy() {
    const auto& look = player_->profile.appearance;
    copy_position_ =
        player_->position + copy_distance * Vec3{std::sin(player_->heading), std::cos(player_->heading), 0};
    copy_heading_ = wrapped_heading(player_->heading + full_turn / 2);
    copy_ = world_.spawn(look && look->female.value_or(false), copy_position_).value_or(proxy::ActorId{});
    return world_.inspect(copy_, [this](const ProxyActor& proxy, Actor*) {
        made_.push_back(proxy.spawned().trace.ids.actor);
        record_ = proxy.spawned().trace.ids.record;
        return true;
    });
}

void SelfCheck::add_motion_checks() {
    try_on_copy(
        Feature::proxies, "a copy of you gets its 3D in your cell", {}, [this] { return spawn_copy(); },
        [this](Actor* copy) { return space_of(copy) == space_; }, time_to_load);
    add_name_tag_checks();
    const auto step_aside = [this] {
        copy_position_ += 40.0 * Vec3{std::cos(copy_heading_), -std::sin(copy_heading_), 0};
        world_.move(copy_, copy_position_, copy_heading_);
        return true;
    };
    try_on_copy(Feature::proxies, "it stands and faces where it is put, and stays there", {}, step_aside,
                [this](Actor* copy) {
                    // Only over the ground, since the game may set it on the floor.
                    return ground_length(position_of(copy) - copy_position_) < 10 &&
                           std::abs(turn_between(Ref::angle(copy)[2], copy_heading_)) < 0.1;
                });
    checks_.let_others_follow_last();
    checks_.add({Feature::activation_block, "you could not talk to the copy", {Feature::player, Feature::proxies}});
    try_on_copy(
        Feature::proxy_names, "it has the name that it is given", {Feature::player_name},
        [this] {
            world_.set_name(copy_, copy_name);
            return true;
        },
        [](Actor* copy) {
            const Running running(Feature::player_name);
            const char* name = Ref::display_name(copy);
            return name != nullptr && name == copy_name;
        });

    const auto change = [this](const proxy::Locomotion& locomotion, AnimationEvent event) {
        return [=, this] {
            world_.set_locomotion(copy_, locomotion);
            return world_.animate(copy_, event);
        };
    };
    const auto event = [&](std::string expectation, const proxy::Locomotion& locomotion, AnimationEvent sent) {
        try_on_copy(Feature::animation_events, std::move(expectation), {}, change(locomotion, sent));
    };
    const proxy::Locomotion sideways{80, 0.25F, proxy::Gait::walk};
    event("its graph takes a walk", sideways, AnimationEvent::move_start);
    try_on_copy(
        Feature::animation, "its graph has the speed and direction of that walk", {},
        [=, this] {
            world_.set_locomotion(copy_, sideways);
            return true;
        },
        [=](Actor* copy) {
            return std::abs(graph_speed(copy).value_or(0) - sideways.speed) < 20 &&
                   std::abs(graph_direction(copy).value_or(0) - sideways.direction) < 0.1;
        });
    event("a sprint", {500, 0, proxy::Gait::sprint}, AnimationEvent::sprint_start);
    event("the end of the sprint", {300, 0, proxy::Gait::run}, AnimationEvent::sprint_stop);
    event("a stop", {}, AnimationEvent::move_stop);
    event("a crouch", {.sneaking = true}, AnimationEvent::sneak_start);
    event("standing up", {}, AnimationEvent::sneak_stop);
    event("a jump", {.airborne = true}, AnimationEvent::jump_start);
    event("a landing", {}, AnimationEvent::jump_land);
}

// The new 3D may get the old one's address, so each frame is watched.
bool SelfCheck::has_been_rebuilt() {
    rebuilt_ = rebuilt_ || world_.inspect(copy_, [this](const ProxyActor&, Actor* copy) {
        return model_parts(copy) != old_model_;
    });
    return rebuilt_ && world_.status(copy_).model != 0;
}

void SelfCheck::add_look_checks() {
    const auto give_look = [this] {
        world_.inspect(copy_, [this](const ProxyActor&, Actor* copy) {
            old_model_ = model_parts(copy);
            return true;
        });
        world_.set_locomotion(copy_, {});
        world_.set_appearance(copy_, *player_->profile.appearance);
    };
    const std::vector needs{Feature::player, Feature::proxies, Feature::player_looks, Feature::looks};
    checks_.add({Feature::looks,
                 "its 3D is built again with your build",
                 needs,
                 give_look,
                 [this] { return has_been_rebuilt(); },
                 {},
                 time_to_look,
                 6s});

    const auto has_head = [this] {
        return world_.status(copy_).model != 0 && world_.inspect(copy_, [](const ProxyActor& proxy, Actor* copy) {
            const Running running(Feature::faces);
            return proxy.has_own_head() && Ref::face_node(copy) != nullptr;
        });
    };
    const auto other_race = [this]() -> std::string_view {
        const bool same = copy_is(Feature::faces, [this](Actor* copy) {
            return id_of(Npc::race(as_npc(Ref::base(copy)))) == player_->profile.appearance->race->id;
        });
        return same ? "" : "you are not of the settlers' race";
    };
    checks_.add({Feature::faces,
                 "the game builds it a head from your parts",
                 needs,
                 {},
                 has_head,
                 other_race,
                 time_to_look,
                 4s});
}

bool SelfCheck::put_on(const std::vector<proxy::Item>& items) {
    if (world_.status(copy_).model == 0) return false;
    for (const proxy::Item& item : items) world_.equip(copy_, item);
    return true;
}

bool SelfCheck::wears(const std::vector<proxy::Item>& items, bool with_mods) {
    return copy_is(Feature::gear, [&](Actor* copy) {
        std::vector<ItemStack> worn;
        for_each_stack(copy, [&](const ItemStack& stack) {
            if (stack.equipped) worn.push_back(stack);
        });
        return std::ranges::all_of(items, [&](const proxy::Item& item) {
            return std::ranges::any_of(worn, [&](const ItemStack& stack) {
                return Form::id(stack.form) == item.form && (!with_mods || stack_has_mods(stack, item.mods));
            });
        });
    });
}

std::vector<proxy::Item> SelfCheck::players_items() const {
    std::vector<proxy::Item> items;
    if (!player_ || !player_->profile.equipment) return items;
    for (const EquippedItem& worn : *player_->profile.equipment)
        if (worn.form.id != FormId{} && std::ranges::count(items, worn.form.id, &proxy::Item::form) == 0)
            items.push_back({worn.form.id, worn.slot == weapon_slot, worn.mods});
    return items;
}

// The readers of the player are tried on the copy, since what it wears is known.
Profile SelfCheck::read_copys_gear() {
    Profile profile{.equipment = share(Equipment{}), .power_armor = share(PowerArmor{})};
    copy_is(Feature::player_gear, [&](Actor* copy) {
        GearReader(load_order_).read(copy, profile);
        return true;
    });
    return profile;
}

void SelfCheck::add_gear_checks() {
    try_on_copy(
        Feature::gear, "it puts on a vault suit and a pistol", {}, [this] { return put_on(known_items()); },
        [this](Actor*) { return wears(known_items(), false); });
    try_on_copy(Feature::player_gear, "that suit is read back", {Feature::gear}, {},
                [this](Actor*) { return lists(*read_copys_gear().equipment, ItemForms::vault_suit); });
    try_on_copy(Feature::held_weapon, "that pistol is read back", {Feature::gear}, {},
                [](Actor* copy) { return id_of(held_weapon(copy)) == ItemForms::pistol; });
    try_on_copy(
        Feature::gear, "it puts on what you wear", {Feature::gear, Feature::player_gear},
        [this] { return put_on(players_items()); }, [this](Actor*) { return wears(players_items(), false); });
    checks_.let_others_follow_last();
    const auto no_mods = [this]() -> std::string_view {
        const auto modded = [](const proxy::Item& item) { return !item.mods.empty(); };
        return std::ranges::any_of(players_items(), modded) ? "" : "nothing that you wear or hold has a mod";
    };
    checks_.add({Feature::item_mods,
                 "its items have the mods of yours",
                 {Feature::player, Feature::proxies, Feature::gear, Feature::player_gear},
                 {},
                 [this] { return wears(players_items(), true); },
                 no_mods});
}

void SelfCheck::add_acting_checks() {
    const auto draw = [this](bool drawn) {
        return [=, this] {
            world_.draw_weapon(copy_, drawn);
            return true;
        };
    };
    const auto act = [this](proxy::Action action) { return [=, this] { return world_.act(copy_, action); }; };
    try_on_copy(
        Feature::gear, "it draws the pistol", {Feature::gear},
        [=, this] { return put_on({known_items().back()}) && draw(true)(); }, weapon_drawn);
    checks_.add({Feature::aim,
                 "the copy pointed its pistol at the sky",
                 {Feature::player, Feature::proxies, Feature::gear},
                 [this] { world_.aim(copy_, -45.0F); },
                 {},
                 {},
                 2 * time_to_look});
    try_on_copy(Feature::actions, "it raises its sights", {Feature::gear}, act(proxy::Action::raise_sights), aiming);
    try_on_copy(Feature::actions, "it lowers them", {Feature::gear}, act(proxy::Action::lower_sights),
                [](Actor* copy) { return !aiming(copy); });
    try_on_copy(Feature::actions, "its graph takes a reload", {Feature::gear},
                [this] { return world_.perform(copy_, proxy::Gesture::reload); });
    try_on_copy(
        Feature::gear, "it puts the pistol away", {Feature::gear},
        [=, this] {
            world_.aim(copy_, std::nullopt);
            return draw(false)();
        },
        [](Actor* copy) { return !weapon_drawn(copy); }, 6s);
    checks_.let_others_follow_last();
    try_on_copy(
        Feature::gestures, "it cheers", {}, [this] { return world_.perform(copy_, proxy::Gesture::cheer); },
        [](Actor* copy) {
            MiddleHigh* process = middle_high_of(copy);
            return process != nullptr && (id_of(MiddleHigh::current_idle(process)) == IdleForms::cheer ||
                                          id_of(MiddleHigh::last_idle(process)) == IdleForms::cheer);
        });
    try_on_copy(Feature::gestures, "it looks at its Pip-Boy", {}, [=] {
        act(proxy::Action::stop_idle)();
        return act(proxy::Action::glance_at_pip_boy)();
    });
}

void SelfCheck::add_armor_checks() {
    const std::vector needs{Feature::gear, Feature::activation_block, Feature::power_armor};
    const auto frame_is = [this](proxy::FrameState state) {
        return [=, this](Actor*) { return world_.status(copy_).frame == state; };
    };
    const auto place = [this] {
        world_.act(copy_, proxy::Action::stop_idle);
        return world_.place_frame(copy_, {});
    };
    try_on_copy(Feature::power_armor, "a frame is placed out of sight", needs, place,
                frame_is(proxy::FrameState::ready), time_to_load);
    try_on_copy(
        Feature::power_armor, "the copy enters it and gets its skeleton", needs,
        [this] { return world_.enter_frame(copy_); }, frame_is(proxy::FrameState::worn), 6s);
    try_on_copy(
        Feature::power_armor, "it puts on a T-45", needs, [this] { return put_on(known_pieces()); },
        [this](Actor*) { return wears(known_pieces(), false); });
    auto walking_needs = needs;
    walking_needs.push_back(Feature::animation_events);
    try_on_copy(Feature::power_armor, "its graph takes a walk in the armor", walking_needs, [this] {
        world_.set_locomotion(copy_, {80, 0, proxy::Gait::walk});
        return world_.animate(copy_, AnimationEvent::move_start);
    });
    auto reading_needs = needs;
    reading_needs.push_back(Feature::player_gear);
    try_on_copy(Feature::player_armor, "that frame and its pieces are read back", reading_needs, {}, [this](Actor*) {
        const PowerArmor armor = *read_copys_gear().power_armor;
        return armor.in_frame && armor.frame.id != FormId{} && armor.pieces.size() == known_pieces().size();
    });
}

void SelfCheck::add_removal_checks() {
    const auto no_copy = [this]() -> std::string_view { return made_.empty() ? "there was no copy" : ""; };
    const auto remove = [this] {
        world_.inspect(copy_, [this](const ProxyActor& proxy, Actor*) {
            if (proxy.frame() != nullptr) made_.push_back(proxy.frame()->trace.ids.actor);
            return true;
        });
        world_.remove(copy_);
    };
    const auto deleted = [this] {
        const Running running(Feature::proxies);
        return std::ranges::all_of(made_, [](FormId id) {
            Form* form = Form::by_id(id);
            return form == nullptr || (Form::flags(form) & Form::deleted) != 0;
        });
    };
    checks_.add({Feature::proxies,
                 "the copy and its frame are deleted",
                 {},
                 remove,
                 deleted,
                 no_copy,
                 {},
                 ModelWatch::patience + 3s});

    const auto unsaved = [this] {
        const auto clear = [](FormId id) { return has_change_record(id) == false; };
        return std::ranges::all_of(made_, clear) && clear(record_);
    };
    const std::string nothing_left = "no change record is left, so nothing of the copy can reach a save";
    checks_.add({Feature::record_removal, nothing_left, {}, {}, unsaved, no_copy});
    checks_.add({Feature::record_table, "the table of changes is where it is expected", {}, {}, change_table_proven});
    if (!has(Feature::record_removal)) checks_.add({Feature::record_table, nothing_left, {}, {}, unsaved, no_copy});
    checks_.add({.feature = Feature::actor_release, .expectation = "a deleted copy is freed", .obstacle = [] {
                     return "that takes a load";
                 }});
}

}  // namespace cwo::fallout4
