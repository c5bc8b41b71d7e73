#pragma once

#include "fallout4/engine/table.hpp"

// A save holds exactly the forms that have a change record, deleted ones included.
namespace cwo::fallout4::engine {

// False when this game offers no way to, so that the form may be saved.
bool drop_change_record(FormId form);

bool can_drop_change_records();

// Has the coming load free an actor that was made while the game ran, and says whether it will. The actor may be gone
// when this returns.
bool hand_to_load(Actor* actor);

// The engine crashes on writing out, for a save or an unloading cell, an actor that has a change record and no cell.
void guard_if_adrift(Actor* actor);

}  // namespace cwo::fallout4::engine
