#pragma once

#include <optional>

#include "fallout4/engine/table.hpp"

// A save holds exactly the forms that have a change record, deleted ones included.
namespace cwo::fallout4::engine {

// False when this game offers no way to, so that the form may be saved.
bool drop_change_record(FormId form);

bool can_drop_change_records();

// Whether the table of changes, the second way to drop one, has proved to be where it is believed to be.
bool change_table_proven();

// Asks the table where it can, since that checks the engine's own calls. Empty when nothing can tell.
std::optional<bool> has_change_record(FormId form);

// Has the coming load free a reference that was made while the game ran, and says whether it will. It may be gone
// when this returns.
bool hand_to_load(Ref* ref);

// The engine crashes on writing out, for a save or an unloading cell, an actor that has a change record and no cell.
void keep_unsaved_without_cell(Ref* ref);

}  // namespace cwo::fallout4::engine
