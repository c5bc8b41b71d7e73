#include "fallout4/binding/menus.hpp"

#include "fallout4/engine/forms.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

// The engine's own test has no known ID after 1.10.163.
bool menu_open(Ui* ui, Str wanted) {
    bool open = false;
    const ReadLock lock(Ui::menus_lock());
    Ui::menus(ui).for_each([&](Str name, const MenuEntry& entry) {
        if (name == wanted && entry.menu != nullptr) open = (Menu::flags(entry.menu) & Menu::on_stack) != 0;
    });
    return open;
}

}  // namespace

Scene current_scene() {
    static const Str main_menu = intern("MainMenu");
    static const Str loading_menu = intern("LoadingMenu");
    Ui* ui = Ui::instance();
    if (ui == nullptr) return Scene::loading;
    if (menu_open(ui, main_menu)) return Scene::main_menu;
    return menu_open(ui, loading_menu) || placed_player() == nullptr ? Scene::loading : Scene::playing;
}

bool game_paused() { return Ui::instance() == nullptr || Ui::pause_count(Ui::instance()) != 0; }

bool in_pause_menu() {
    static const Str pause_menu = intern("PauseMenu");
    return Ui::instance() != nullptr && game_paused() && menu_open(Ui::instance(), pause_menu);
}

bool typing() {
    static const Str console = intern("Console");
    Controls* controls = has(Feature::typing_check) ? Controls::instance() : nullptr;
    if (controls != nullptr && Controls::text_boxes(controls) != 0) return true;
    return Ui::instance() != nullptr && menu_open(Ui::instance(), console);
}

void show_on_hud(const std::string& text) {
    if (has(Feature::hud)) Ui::show_message(text.c_str(), nullptr, /*throttle=*/false, /*warning=*/false);
}

}  // namespace cwo::fallout4
