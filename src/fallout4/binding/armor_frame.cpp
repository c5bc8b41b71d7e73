#include "fallout4/binding/armor_frame.hpp"

#include <fmt/core.h>

#include "fallout4/engine/change_records.hpp"
#include "fallout4/engine/inventory.hpp"
#include "fallout4/engine/strings.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

constexpr double frame_depth = 12'000;

bool is_frame(Form* base) {
    return of_type(base, FormType::furniture) != nullptr &&
           has_keyword(Keywords::of_furniture(base), PowerArmorForms::furniture_keyword);
}

}  // namespace

Form* ArmorFrame::choose_base(Form* wanted) {
    if (is_frame(wanted)) return wanted;
    for (const FormId plain : PowerArmorForms::plain_frames)
        if (Form* base = Form::by_id(plain); is_frame(base)) return base;
    return nullptr;
}

// Under the player, whose cell is sure to be loaded.
std::optional<ArmorFrame> ArmorFrame::place(Form* base, Duration now) {
    Player* player = placed_player();
    if (player == nullptr) return std::nullopt;
    const Handle handle = create_reference(base, space_of(player), position_of(player) - Vec3{0, 0, frame_depth});
    const HeldRef held(handle);
    Ref* frame = held.get();
    if (frame == nullptr) return std::nullopt;
    block_activation(frame);
    return ArmorFrame({handle, {{Form::id(frame), Form::id(base)}, Ref::position(frame)}, ModelWatch(now), base});
}

bool ArmorFrame::tend(Actor* wearer, Duration now) {
    const HeldRef held(spawned_.handle);
    Ref* frame = held.get();
    if (id_of(frame) != spawned_.trace.ids.actor || (Form::flags(frame) & Form::deleted) != 0) return false;
    keep_unsaved_without_cell(frame);
    if (entered()) return worn_frame(wearer).has_value();
    spawned_.model.observe(Ref::model(frame), now);
    return space_of(frame) == space_of(wearer);
}

bool ArmorFrame::enter(Actor* wearer) {
    const HeldRef held(spawned_.handle);
    Ref* frame = held.get();
    if (id_of(frame) != spawned_.trace.ids.actor || worn_frame(wearer)) return false;
    // Else its record's own pieces would move onto the wearer. The line is made of a number alone.
    Console::run(fmt::format("{:08X}.removeallitems", number(Form::id(frame))).c_str());
    // Else a cell that has an owner would raise the alarm for theft.
    Ref::set_owner(frame, Ref::base(wearer));
    Actor::enter_power_armor(wearer, frame, false);
    if (worn_frame(wearer)) spawned_.wearer = Form::id(wearer);
    return entered();
}

bool has_armor_skeleton(Node* model) {
    static const Str node = intern(PowerArmorForms::skeleton_node);
    return model != nullptr && Node::find(model, &node) != nullptr;
}

}  // namespace cwo::fallout4
