"""The binding draws over a real swap chain and takes real keys, and the game is none the worse."""

import os

import content
from scene import Scene

from game import ANNIVERSARY, NEXT_GEN, ORIGINAL, Fault, wait_until

KEY_DOWN, KEY_UP, CHARACTER, POINTER, BUTTON_DOWN, BUTTON_UP, WHEEL = range(7)
LEFT_BUTTON, ESCAPE, F6, W, X = 0x01, 0x1B, 0x75, ord("W"), ord("X")
SKY, GREEN, RED_OVER_SKY = (102, 102, 102), (0, 255, 0), (179, 51, 51)


class OnADesktop(Scene):
    def windowed(self, version, desktop=None):
        return self.drive(version, screen=(desktop or self.desktop(), 320, 180))

    def has_size(self, game, size):
        wait_until(f"a picture of {size}", lambda: game.ask("size"), lambda seen: seen == size)

    def shows(self, game, drawn):
        """Looks inside the driver's green quarter, past its edge, and at both halves of its clipped red square."""
        width, height = game.size
        points = [(width // 2 - 2, height // 2 - 2), (width // 2 + 2, 5), (width - 30, 5), (width - 10, 5)]
        expected = [GREEN, SKY, RED_OVER_SKY, SKY] if drawn else [SKY] * 4

        def fits(seen):
            return all(abs(a - b) <= 2 for pair in zip(seen, expected) for a, b in zip(*pair))

        wait_until(f"the colours {expected}", lambda: game.pixels(*points), fits)
        inside = game.present()
        self.assertEqual((inside["draws"], inside["target_changes"] != 0), (2, True) if drawn else (0, False))


class Drawing(OnADesktop):
    def test_it_draws_only_when_asked_and_through_resizes_and_new_devices(self):
        game = self.windowed(ORIGINAL)
        self.has_size(game, [320, 180])
        self.shows(game, False)
        game.ask("show", 1)
        self.shows(game, True)
        game.resize(400, 240)
        self.has_size(game, [400, 240])
        self.shows(game, True)
        game.do("graphics", "refuse_a_shader")
        game.do("graphics", "new_device")
        self.has_size(game, None)
        self.shows(game, False)
        game.wait_for_hud("cannot draw its window: CreatePixelShader failed with 8007000E")
        game.do("graphics", "new_device")
        self.shows(game, True)
        game.do("graphics", "wrap")
        self.shows(game, True)
        game.do("menu", "LoadingMenu", True)
        self.shows(game, False)
        game.do("menu", "LoadingMenu", False)
        self.shows(game, True)
        game.door(content.SANCTUARY)
        self.shows(game, True)
        game.ask("show", 0)
        self.shows(game, False)

        game.do("graphics", "pause", True)
        self.has_size(game, None)
        game.do("graphics", "pause", False)
        self.has_size(game, [400, 240])

    def test_other_mods_hooks_and_wrappers_work_on_either_side_of_ours(self):
        game = self.install(NEXT_GEN, screen=(self.desktop(), 320, 180), plugin=os.environ["STANDIN_DRIVER"])
        game.start(content.nate(), content.LoadOrder())
        game.do("graphics", "hook")
        game.do("new_game", "place", *content.BASEMENT)
        game.ask("show", 1)
        self.shows(game, True)
        game.do("graphics", "hook")
        before = game.present()
        self.shows(game, True)
        after = game.present()
        presents = 2 * (after["presents"] - before["presents"])  # Each has a test before it.
        self.assertEqual([a - b for a, b in zip(after["other_hooks"], before["other_hooks"])], [presents] * 2)

        # The first mod drops our hook along with its own, and what it puts back is not known to be safe to hook.
        game.do("graphics", "unhook")
        self.shows(game, True)
        game.do("graphics", "unhook")
        self.has_size(game, None)
        game.do("graphics", "wrap")
        self.shows(game, True)

    def test_after_a_crash_in_drawing_or_pasting_the_next_launch_plays_on_without(self):
        game = self.windowed(ANNIVERSARY)
        game.do("graphics", "crash_in_drawing")
        with self.assertRaisesRegex(Fault, "crash"):
            game.ask("show", 1)
            self.shows(game, True)
        self.assertIn("in feature overlay, calling Direct3D", game.log())

        self.relaunch(game).do("graphics", "crash_in_drawing")
        game.ask("show", 1)
        self.shows(game, False)
        self.assertEqual((game.ask("size"), game.features_off()), (None, {"overlay"}))
        game.wait_for_hud("The game crashed in this part of the mod.*: drawing the window")

        game.do("crash_in_pasting")
        with self.assertRaisesRegex(Fault, "crash"):
            wait_until("the clipboard to be free", lambda: game.ask("paste"), bool)
        self.assertIn("in feature clipboard", game.log())
        self.relaunch(game).do("crash_in_pasting")
        self.assertEqual((game.ask("paste"), game.features_off()), (None, {"overlay", "clipboard"}))


class Typing(OnADesktop):
    def events(self, game, *kinds):
        return [event[:2] for event in game.ask("events") if event[0] in kinds]

    def typed(self, game):
        return "".join(chr(code) for _, code in self.events(game, CHARACTER))

    def game_has(self, game, **expected):
        game.wait(f"{expected}", lambda report: all(report[key] == value for key, value in expected.items()))

    def test_the_game_gets_no_key_while_the_player_types_and_none_stays_held(self):
        desktop = self.desktop()
        game = self.windowed(ANNIVERSARY, desktop)
        game.xdotool("keydown", "w")
        game.keys("F6")
        game.type("Q&A <3")
        self.game_has(game, keys_held=[W], ignores_input=False)
        game.xdotool("keyup", "w")
        self.game_has(game, keys_held=[], ignores_input=True)
        game.type(" Привет 你好 😀")
        self.assertEqual(self.typed(game), "Q&A <3 Привет 你好 😀")

        # The picture is twice the window's size, and the pointer is in the picture's pixels.
        game.do("graphics", "resize_buffers", 640, 360)
        self.has_size(game, [640, 360])
        game.click(100, 50)
        game.xdotool("click", 4)
        events = game.ask("events")
        self.assertIn([POINTER, 0, 200, 100], events)
        clicks = [[BUTTON_DOWN, 0, 0, 0], [BUTTON_UP, 0, 0, 0], [WHEEL, 0, 0, 1]]
        self.assertEqual([event for event in events if event[0] != POINTER], clicks)

        # A cursor that the game holds in a small box still moves the pointer.
        game.do("pin_cursor")
        game.settle()
        game.ask("events")
        game.do("move_mouse", 5000, 5000)
        game.settle()
        self.assertIn([POINTER, 0, 638, 358], game.ask("events"))

        # These two come up only after the game has its keyboard back.
        game.xdotool("keydown", "x", "keydown", "Escape")
        self.game_has(game, ignores_input=False)
        game.xdotool("keyup", "x", "keyup", "Escape")
        self.game_has(game, keys_acted_on=[W, F6], keys_held=[])
        game.keys("x")
        game.click(10, 10)
        self.game_has(game, keys_acted_on=[W, F6, X, LEFT_BUTTON], keys_held=[])

        game.keys("F6", "F6")
        self.assertEqual(game.ask("hotkeys"), 2)
        self.game_has(game, ignores_input=False)

        # A key that is released in another window, and a clipboard that both share.
        game.keys("F6")
        game.ask("events")
        game.xdotool("keydown", "x")
        other = self.windowed(ORIGINAL, desktop)
        other.xdotool("keyup", "x")
        game.settle()
        self.assertEqual(self.events(game, KEY_DOWN, KEY_UP), [[KEY_DOWN, X], [KEY_UP, X]])
        wait_until("the copy", lambda: game.ask("copy", "cwo://пример 你好"), bool)
        self.assertEqual(other.clipboard(), "cwo://пример 你好")
        self.assertEqual(wait_until("the paste", lambda: game.ask("paste"), bool), "cwo://пример 你好")
        other.set_clipboard("a" * 4095 + "😀 and more")
        self.assertEqual(wait_until("the paste", lambda: game.ask("paste"), bool), "a" * 4095)

        # A window that gets no key messages still has its hotkeys, but nothing can be typed in it.
        other.do("raw_input_alone")
        other.xdotool("keydown", "F6")
        other.xdotool("keyup", "F6")
        self.assertEqual((other.ask("hotkeys"), other.ask("has_input")), (1, False))

    def test_a_save_in_the_middle_of_a_word_loses_no_letter(self):
        game = self.drive(ANNIVERSARY)
        game.press(F6)
        self.game_has(game, ignores_input=True)
        game.send("input_method", "éф")
        game.do("save", "Autosave")
        self.assertEqual(self.typed(game), "éф")

    def test_the_game_gets_its_keys_back_whatever_ends_the_typing(self):
        def ended_by(ending):
            game = self.drive(NEXT_GEN)
            game.do("key", F6)
            self.game_has(game, ignores_input=True)
            game.send(*ending)
            self.game_has(game, ignores_input=False)

        self.each_at_once(ended_by, [("quit_to_menu",), ("menu", "LoadingMenu", True), ("ask", "throw")])

    def test_another_mods_hold_on_the_keys_is_left_as_it_was(self):
        game = self.drive(ORIGINAL)
        game.do("ignore_input", True)
        game.press(F6)
        game.ask("hotkeys")  # The answer waits for a frame of the plugin, which can fall behind those of the game.
        game.press(ESCAPE)
        self.assertEqual(self.events(game, KEY_DOWN), [[KEY_DOWN, ESCAPE]])
        self.assertTrue(game.report()["ignores_input"])

        # This time the other mod lets go first.
        game.press(F6)
        game.do("ignore_input", False)
        self.game_has(game, ignores_input=True)
        game.press(ESCAPE)
        self.game_has(game, ignores_input=False)


class WithoutAWindow(Scene):
    def test_there_is_no_overlay_and_the_hud_shows_text_as_it_is(self):
        game = self.drive(ANNIVERSARY)
        game.ask("say", "Q&A <3 <img src='x'> &lt; {1} $5 Привет 你好")
        self.assertEqual(game.wait_for_hud("Q"), "Q&A <3 <img src='x'> &lt; {1} $5 Привет 你好")
        self.assertIsNone(game.ask("size"))

    def test_a_name_tag_is_over_the_head_and_knows_of_walls_and_menus(self):
        def tag_on(version):
            game = self.drive(version, (content.BASEMENT[0], 0, 0, 0))

            def becomes(**expected):
                wait_until(f"{expected}", lambda: game.ask("tag"), lambda seen: seen | expected == seen)

            wait_until("a spawn", lambda: game.ask("spawn", 100, 400, 0), bool)
            # The eyes are 120 up, and the picture is 1 / 1.2 of the depth wide to each side and 9 / 16 of that high.
            becomes(height=137, at=[0.65, 0.455], seen=True, in_menu=False)
            wait_until("a crouch", lambda: game.ask("sneak"), bool)
            becomes(height=97)
            game.do("camera_port", 0.5, 1, 1, 0.5)
            becomes(at=[0.825, 0.281])
            game.do("face", 3)
            game.do("wall", True)
            game.do("menu", "DialogueMenu", True)
            game.do("break", "Head")
            becomes(height=140, at=None, seen=False, in_menu=True)

        self.each_at_once(tag_on, [ORIGINAL, NEXT_GEN, ANNIVERSARY])
