#pragma once

#include <windows.h>

// Which keys were pressed in the game's window. For the main thread.
namespace cwo::fallout4::hotkeys {

// For each of the window's messages. `kept` says that the overlay took it from the game.
void note_message(UINT message, WPARAM detail, LPARAM flags, bool kept);

// Whether a key, by its Windows virtual-key code, was pressed in the game since the last call.
bool take_press(unsigned key);

// False once a key has been pressed in a window that has never had a key message. Nothing can be typed there.
bool come_as_messages();

}  // namespace cwo::fallout4::hotkeys
