#pragma once

#include "model/ids.hpp"

// A save holds exactly the forms that have a change record, deleted ones included.
namespace cwo::fallout4::engine {

// False when this game offers no way to, so that the form may be saved.
bool drop_change_record(FormId form);

bool can_drop_change_records();

}  // namespace cwo::fallout4::engine
