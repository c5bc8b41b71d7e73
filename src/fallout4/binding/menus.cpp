#include "fallout4/binding/menus.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "fallout4/engine/forms.hpp"
#include "fallout4/engine/locks.hpp"
#include "fallout4/engine/strings.hpp"

namespace cwo::fallout4 {

using namespace engine;

namespace {

// The engine's own test has no known ID after 1.10.163.
bool any_menu_open(std::span<const Str> wanted) {
    Ui* ui = Ui::instance();
    if (ui == nullptr) return false;
    bool open = false;
    const ReadLock lock(Ui::menus_lock());
    Ui::menus(ui).for_each([&](Str name, const MenuEntry& entry) {
        if (entry.menu != nullptr && std::ranges::count(wanted, name) != 0)
            open |= (Menu::flags(entry.menu) & Menu::on_stack) != 0;
    });
    return open;
}

bool menu_open(Str wanted) { return any_menu_open({&wanted, 1}); }

}  // namespace

Scene current_scene() {
    const Running running(Feature::core);
    static const Str main_menu = intern("MainMenu");
    static const Str loading_menu = intern("LoadingMenu");
    if (Ui::instance() == nullptr) return Scene::loading;
    if (menu_open(main_menu)) return Scene::main_menu;
    const bool nowhere = may_read_player() && placed_player() == nullptr;
    return menu_open(loading_menu) || nowhere ? Scene::loading : Scene::playing;
}

bool game_paused() {
    const Running running(Feature::core);
    return Ui::instance() == nullptr || Ui::pause_count(Ui::instance()) != 0;
}

bool in_menu_over_the_world() {
    const Running running(Feature::core);
    static const std::array menus{intern("DialogueMenu"), intern("BarterMenu"),  intern("ContainerMenu"),
                                  intern("TerminalMenu"), intern("ExamineMenu"), intern("LockpickingMenu"),
                                  intern("PipboyMenu"),   intern("SitWaitMenu"), intern("PowerArmorModMenu"),
                                  intern("VATSMenu")};
    return any_menu_open(menus);
}

bool in_dialogue() {
    static const Str dialogue = intern("DialogueMenu");
    return menu_open(dialogue);
}

bool screen_faded() {
    static const Str fader = intern("FaderMenu");
    return menu_open(fader);
}

bool in_pip_boy() {
    static const Str pip_boy = intern("PipboyMenu");
    return menu_open(pip_boy);
}

bool may_quit_to_main_menu() {
    const Running running(Feature::core);
    static const Str pause_menu = intern("PauseMenu");
    return Main::resetting(Main::instance()) || (game_paused() && menu_open(pause_menu));
}

bool in_text_box() {
    const Running running(Feature::typing_check);
    Controls* controls = has(Feature::typing_check) ? Controls::instance() : nullptr;
    return controls != nullptr && Controls::text_boxes(controls) != 0;
}

bool typing() {
    const Running running(Feature::core);
    static const Str console = intern("Console");
    return in_text_box() || menu_open(console);
}

void show_on_hud(const std::string& text) {
    const Running running(Feature::hud);
    if (has(Feature::hud)) Ui::show_message(text.c_str(), nullptr, /*throttle=*/false, /*warning=*/false);
}

}  // namespace cwo::fallout4
