#include "fallout4/engine/change_records.hpp"

#include "fallout4/engine/forms.hpp"
#include "fallout4/engine/locks.hpp"

namespace cwo::fallout4::engine {
namespace {

// One source gives this table's place, and a mistake would damage saves. So it counts only if it proves itself, by
// giving up the record that every game has: the player's.
ChangeTable* proven_change_table() {
    const Running running(Feature::record_table);
    SaveLoad* saves = has(Feature::record_table) ? SaveLoad::instance() : nullptr;
    ChangeTable* table = saves != nullptr ? SaveLoad::changes(saves) : nullptr;
    static ChangeTable* proven = nullptr;
    if (table == proven) return table;
    if (!is_readable(table, ChangeTable::size) || !ChangeTable::records(table).plausible()) return nullptr;

    const ReadLock lock(ChangeTable::lock(table));
    const auto& records = ChangeTable::records(table);
    if (!is_readable(records.entries, records.capacity * sizeof *records.entries)) return nullptr;
    std::uint32_t used = 0;
    records.for_each([&](std::uint32_t, const ChangeRecord&) { ++used; });
    if (used + records.free_count != records.capacity || records.find(number(Player::form_id)) == nullptr)
        return nullptr;
    return proven = table;
}

SaveLoad* record_remover() { return has(Feature::record_removal) ? SaveLoad::instance() : nullptr; }

}  // namespace

bool drop_change_record(FormId form) {
    if (!is_created(form)) return false;
    if (SaveLoad* saves = record_remover()) {
        const Running running(Feature::record_removal);
        if (SaveLoad::has_changes(saves, form)) SaveLoad::clear_changes(saves, form);
        return true;
    }
    ChangeTable* table = proven_change_table();
    if (table == nullptr) return false;
    const Running running(Feature::record_table);
    // The buffer of a form that was unloaded is left unfreed: no source says which heap it is on.
    const WriteLock lock(ChangeTable::lock(table));
    ChangeTable::records(table).erase(number(form));
    return true;
}

// A load frees what has a change record, and the engine gives none to an actor that is flagged as deleted.
bool hand_to_load(Ref* ref) {
    const std::uint32_t deleted = Form::flags(ref) & Form::deleted;
    if (deleted != 0 && has(Feature::actor_release) && SaveLoad::instance() != nullptr) {
        drop_change_record(Form::id(ref));
        const Running running(Feature::actor_release);
        SaveLoad::release(SaveLoad::instance(), ref);
        return true;
    }
    Form::flags(ref) &= ~deleted;
    const bool taken = Form::add_change(ref, Form::flags_changed);
    Form::flags(ref) |= deleted;
    return taken;
}

void keep_unsaved_without_cell(Ref* ref) {
    if (Ref::cell(ref) == nullptr) drop_change_record(Form::id(ref));
}

bool can_drop_change_records() { return record_remover() != nullptr || proven_change_table() != nullptr; }

bool change_table_proven() { return proven_change_table() != nullptr; }

std::optional<bool> has_change_record(FormId form) {
    if (ChangeTable* table = proven_change_table()) {
        const Running running(Feature::record_table);
        const ReadLock lock(ChangeTable::lock(table));
        return ChangeTable::records(table).find(number(form)) != nullptr;
    }
    const Running running(Feature::record_removal);
    SaveLoad* saves = record_remover();
    return saves != nullptr ? std::optional(SaveLoad::has_changes(saves, form)) : std::nullopt;
}

}  // namespace cwo::fallout4::engine
