// What the stand-in's Address Library lists.

#include "world.hpp"

namespace standin {
namespace {

BSTArray<Address> addresses;

// A pointer to a member function starts with the address of its code.
template <class Pointer>
void list(const char* name, u32 original, u32 next_gen, u32 anniversary, Pointer pointer) {
    const void* where = nullptr;
    memcpy(&where, &pointer, sizeof where);
    addresses.push({name, original, next_gen, anniversary, where});
}

void list_vtable(const char* name, u32 id, const void* vtable) { list(name, id, id, id, vtable); }

#define LIST(symbol, ...) list(#symbol, __VA_ARGS__, &symbol)

void list_variables() {
    LIST(the_main, 756304, 2698043, 2698043);
    LIST(the_ui, 548587, 2689028, 4796314);
    LIST(the_menu_map_lock, 578487, 2707105, 2707105);
    LIST(the_control_map, 325206, 2692014, 4799307);
    LIST(the_data_handler, 711558, 2688883, 4796135);
    LIST(the_player, 303410, 2690919, 4798212);
    LIST(the_equip_manager, 1174340, 2690994, 4798287);
    LIST(the_calendar, 1444952, 2689092, 4796378);
    LIST(the_save_load_game, 177947, 2697789, 2697789);
}

void list_functions() {
    LIST(host_on_idle, 633524, 2228917, 2228917);
    LIST(host_position_player, 0, 0, 2228998);
    LIST(MemoryManager::GetSingleton, 343176, 2193197, 4471522);
    LIST(MemoryManager::Allocate, 652767, 2267872, 2267872);
    LIST(GetStringEntry, 507142, 2268729, 2268729);
    LIST(BSReadWriteLock::lock_read, 1573164, 2267897, 2267897);
    LIST(BSReadWriteLock::lock_write, 336186, 2267898, 2267898);
    LIST(TESForm::GetFormByNumericID, 796114, 2193092, 2193092);
    LIST(TESDataHandler::CreateReferenceAtLocation, 500304, 2192301, 2192301);
    LIST(TESObjectREFR::GetHandle, 901626, 2188676, 2188676);
    LIST(TESObjectREFR::GetSmartPointer, 967277, 2188681, 2188681);
    LIST(TESObjectREFR::GetDisplayFullName, 1212056, 2201126, 2201126);
    LIST(TESObjectREFR::MoveRefToNewSpace, 629658, 2201149, 2201149);
    LIST(Actor::IsJumping, 1041558, 2229640, 2229640);
    LIST(Actor::InPowerArmor, 1176757, 2219437, 2219437);
    LIST(Actor::GetEquippedItem, 1318331, 2231089, 2231089);
    LIST(Actor::InitiateDoNothingPackage, 89993, 2229807, 2229807);
    LIST(Actor::SetHeading, 353571, 2229625, 2229625);
    LIST(Actor::Reset3D, 302888, 2229913, 2229913);
    LIST(IAnimationGraphManagerHolder::SetGraphVariableFloat, 27400, 2214545, 2214545);
    LIST(IAnimationGraphManagerHolder::SetGraphVariableInt, 732926, 2214544, 2214544);
    LIST(IAnimationGraphManagerHolder::SetGraphVariableBool, 1437197, 2214543, 2214543);
    LIST(ActorEquipManager::EquipObject, 988029, 2231392, 2231392);
    LIST(ActorEquipManager::UnequipObject, 1292493, 2231395, 2231395);
    LIST(AIProcess::RequestLoadAnimationsForWeaponChange, 666002, 2231758, 2231758);
    LIST(ExtraDataList::Construct, 1329859, 2190088, 2190088);
    LIST(ExtraDataList::CreateInstanceData, 1280130, 2190185, 2190185);
    LIST(ExtraDataList::SetOverrideName, 222303, 2190167, 2190167);
    LIST(ExtraDataList::SetFlags, 723287, 2190560, 2190560);
    LIST(BGSObjectInstanceExtra::Construct, 1222521, 2189015, 2189015);
    LIST(BGSObjectInstanceExtra::AddMod, 1191757, 2189025, 2189025);
    LIST(BGSSaveLoadGame::ClearChanges, 0, 0, 2227903);
    LIST(BGSSaveLoadGame::HasChanges, 0, 0, 2227913);
    LIST(BGSSaveLoadGame::ReleaseCreatedReference, 0, 0, 2227909);
    LIST(ShowHUDMessage, 1163005, 2222440, 2222440);
    LIST(Sky::GetSingleton, 484694, 2192448, 2192448);
    LIST(Sky::ForceWeather, 698558, 2208861, 2208861);
    LIST(Sky::ResetWeather, 6511, 2208860, 2208860);
}

void list_vtables() {
    list_vtable("Actor", 1455516, vtable_of(Actor()));
    list_vtable("NEW_REFR_DATA", 1139812, vtable_of(NEW_REFR_DATA{}));
    list_vtable("MaskTint", 1524934, vtable_of(MaskTint{}));
    list_vtable("PaletteTint", 115170, vtable_of(PaletteTint{}));
    list_vtable("TextureSetTint", 287808, vtable_of(TextureSetTint{}));
    list_vtable("MaskTemplate", 195034, tint_template_vtable(TintType::mask));
    list_vtable("PaletteTemplate", 1511232, tint_template_vtable(TintType::palette));
    list_vtable("TextureSetTemplate", 1245133, tint_template_vtable(TintType::texture_set));
}

}  // namespace

extern "C" const Address* engine_addresses(u32* count) {
    if (addresses.count == 0) {
        list_variables();
        list_functions();
        list_vtables();
    }
    *count = addresses.count;
    return addresses.data;
}

}  // namespace standin
