#include "fallout4/engine/forms.hpp"

#include <algorithm>
#include <atomic>

#include <span>
#include "fallout4/game_text.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"

namespace cwo::fallout4::engine {
namespace {

void enter_plugin(std::vector<PluginName>& plugins, std::size_t index, File* file) {
    const auto& name = File::name(file);
    const std::string_view text(name.begin(), std::ranges::find(name, '\0'));
    if (plugins.size() <= index) plugins.resize(index + 1);
    plugins[index] = PluginName(clipped_utf8(utf8_from_game(text), limits::plugin_name_bytes));
}

constinit std::atomic<bool> player_readable = false;

}  // namespace

Form* of_type(Form* form, FormType type) { return form != nullptr && Form::type(form) == type ? form : nullptr; }
Form* find_form(FormId id, FormType type) { return id != FormId{} ? of_type(Form::by_id(id), type) : nullptr; }

Form* find_form(const LoadOrder& load_order, const FormRef& foreign, FormType type) {
    const auto id = load_order.resolve(foreign);
    return id && !is_created(*id) ? find_form(*id, type) : nullptr;
}

Npc* as_npc(Form* form) { return static_cast<Npc*>(of_type(form, FormType::npc)); }
Actor* as_actor(Form* form) { return static_cast<Actor*>(of_type(form, FormType::actor)); }

Ref* as_ref(Form* form) {
    return as_actor(form) != nullptr ? as_actor(form) : static_cast<Ref*>(of_type(form, FormType::reference));
}

bool has_keyword(Keywords& keywords, FormId keyword) {
    Form** list = Keywords::list(&keywords);
    return list != nullptr && std::ranges::count(std::span(list, Keywords::count(&keywords)), keyword, id_of) != 0;
}

void allow_reading_player() { player_readable = true; }
bool may_read_player() { return player_readable && has(Feature::player); }

Player* placed_player() {
    if (!may_read_player()) return nullptr;
    const Running running(Feature::player);
    Player* player = Player::instance();
    return id_of(player) == Player::form_id && space_of(player) != Space{} ? player : nullptr;
}

Space space_of(Ref* ref) {
    Cell* cell = Ref::cell(ref);
    if (cell == nullptr) return {};
    if ((Cell::cell_flags(cell) & Cell::interior) != 0) return {.interior = cell};
    return {.worldspace = Cell::worldspace(cell)};
}

Handle create_reference(Form* base, const Space& space, const Vec3& position) {
    NewRef request{.vtable = DataHandler::new_ref_vtable.address(),
                   .position = to_floats(position),
                   .base = base,
                   .interior = space.interior,
                   .worldspace = space.worldspace};
    Handle handle{};
    DataHandler::create_reference(DataHandler::instance(), &handle, &request);
    return handle;
}

void block_activation(Ref* ref) {
    const Running running(Feature::activation_block);
    if (has(Feature::activation_block) && Ref::extras(ref) != nullptr)
        ExtraList::set_flags(Ref::extras(ref), ExtraList::block_activation, true);
}

Vec3 position_of(Ref* ref) {
    const auto [x, y, z] = Ref::position(ref);
    return {x, y, z};
}

Float3 to_floats(const Vec3& position) {
    return {static_cast<float>(position.x), static_cast<float>(position.y), static_cast<float>(position.z)};
}

LoadOrder read_load_order() {
    constexpr std::size_t full_indexes = 0xFE;
    constexpr std::size_t light_indexes = 0x1000;
    LoadOrder order;
    DataHandler* data = DataHandler::instance();
    if (data == nullptr) return order;
    for (File* file : DataHandler::full_plugins(data).items())
        if (file != nullptr && File::index(file) < full_indexes) enter_plugin(order.full, File::index(file), file);
    for (File* file : DataHandler::light_plugins(data).items())
        if (file != nullptr && File::light_index(file) < light_indexes)
            enter_plugin(order.light, File::light_index(file), file);
    return order;
}

HeldRef::HeldRef(Handle handle) {
    if (handle != Handle{}) Ref::from_handle(&handle, &ref_);
}

HeldRef::~HeldRef() {
    if (ref_ == nullptr) return;
    Counted* counted = &Ref::counted(ref_);
    if ((--std::atomic_ref(Counted::references(counted)) & Counted::count_bits) == 0) Counted::destroy(counted);
}

}  // namespace cwo::fallout4::engine
