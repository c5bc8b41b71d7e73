#pragma once

#include <cstddef>
#include <span>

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

// Null unless the player stands in a cell.
Player* placed_player();

// An interior cell or a worldspace: one of the two is null, or both when the reference is nowhere.
struct Space {
    Cell* interior = nullptr;
    Form* worldspace = nullptr;

    bool operator==(const Space&) const = default;
};
Space space_of(Ref* ref);

Vec3 position_of(Ref* ref);
Float3 to_floats(const Vec3& position);
bool weapon_drawn(Actor* actor);
bool sneaking(Actor* actor);

LoadOrder read_load_order();

// Kept for the life of the process.
Str intern(const char* text);

// Zeroed memory that the engine may resize or free. Throws std::bad_alloc.
void* allocate_bytes(std::size_t size);

template <typename T>
std::span<T> allocate(std::size_t count = 1) {
    return {static_cast<T*>(allocate_bytes(count * sizeof(T))), count};  // NOLINT(bugprone-sizeof-expression)
}

// Keeps an actor in memory. Empty when the handle's actor is gone.
class HeldActor {
public:
    explicit HeldActor(Handle handle);
    ~HeldActor();
    HeldActor(const HeldActor&) = delete;
    HeldActor& operator=(const HeldActor&) = delete;

    Actor* get() const { return as_actor(ref_); }

private:
    Ref* ref_ = nullptr;
};

class ReadLock {
public:
    explicit ReadLock(Lock& lock);
    ~ReadLock();
    ReadLock(const ReadLock&) = delete;
    ReadLock& operator=(const ReadLock&) = delete;

private:
    Lock& lock_;
};

}  // namespace cwo::fallout4::engine
