#pragma once

#include "fallout4/engine/table.hpp"
#include "model/load_order.hpp"
#include "model/pose.hpp"

namespace cwo::fallout4::engine {

// Made while the game runs, so that its ID means something else in any other game or after a load.
constexpr bool is_created(FormId id) { return number(id) >> 24U == 0xFF; }

inline FormId id_of(Form* form) { return form != nullptr ? Form::id(form) : FormId{}; }

// Each of these is null when there is no form, or it is of another type.
Form* of_type(Form* form, FormType type);
Form* find_form(FormId id, FormType type);
Form* find_form(const LoadOrder& load_order, const FormRef& foreign, FormType type);
Npc* as_npc(Form* form);
Actor* as_actor(Form* form);
Ref* as_ref(Form* form);  // An actor too.
bool has_keyword(Keywords& keywords, FormId keyword);

// Until this is called there is no placed player, so that a game which never goes online is left alone.
void allow_reading_player();
bool may_read_player();

// Null unless the player stands in a cell.
Player* placed_player();

// An interior cell or a worldspace: one of the two is null, or both when the reference is nowhere.
struct Space {
    Cell* interior = nullptr;
    Form* worldspace = nullptr;

    bool operator==(const Space&) const = default;
};
Space space_of(Ref* ref);

// None when the engine made none.
Handle create_reference(Form* base, const Space& space, const Vec3& position);
void block_activation(Ref* ref);

Vec3 position_of(Ref* ref);
Float3 to_floats(const Vec3& position);
LoadOrder read_load_order();

// Keeps a reference in memory. Empty when the handle's reference is gone.
class HeldRef {
public:
    explicit HeldRef(Handle handle);
    ~HeldRef();
    HeldRef(const HeldRef&) = delete;
    HeldRef& operator=(const HeldRef&) = delete;

    Ref* get() const { return ref_; }
    Actor* actor() const { return as_actor(ref_); }

private:
    Ref* ref_ = nullptr;
};

}  // namespace cwo::fallout4::engine
