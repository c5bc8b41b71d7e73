"""The stand-in catches what would break the game, so that its silence in the other tests means something."""

import os

import content
from scene import Scene

from game import ORIGINAL, Fault, wait_until


class ProbeMistakes(Scene):
    def start_probe(self, mistake):
        game = self.install(ORIGINAL, plugin=os.environ["STANDIN_PROBE"], environment={"PROBE_MISTAKE": mistake})
        game.do("option", "saves_temporary_forms", False)
        return game, game.start(content.nate(), content.LoadOrder())

    def play_probe(self, mistake):
        game, outcome = self.start_probe(mistake)
        self.assertEqual(outcome, "loaded")
        game.do("new_game", "place", *content.BASEMENT)
        game.do("key", ord("1"))
        game.wait_for_proxy("Settler")
        game.do("key", ord("2"))
        game.door(content.BASEMENT, 0)
        game.wait_for_proxy("Settler", position=lambda at: at[1:] == [200, 300], mortal=False)
        game.do("key", ord("3"))
        game.wait_for_no_bodies()
        game.do("key", ord("4"))
        wait_until("the deletion", lambda: game.actors("plugin"), lambda seen: seen[0]["deleted"])
        game.do("save", "Probe")
        game.load("Probe", 0)
        game.do("key", ord("5"))
        game.play(2)
        self.assertEqual(game.actors("plugin", "stray"), [])

    def test_a_plugin_that_makes_no_mistake_passes(self):
        self.play_probe("")

    def test_each_mistake_is_caught_and_named(self):
        for mistake, fault in {
            "offset": "wrong offset",
            "slot": "wrong slot.*slot_CB",
            "thread": "wrong thread: SetPosition",
            "id": "wrong ID",
            "leak": "leaked reference",
            "own_actor": "not the plugin's: SetPosition",
            "nested_pump": "wrong time: .* inside the player's move",
            "early_delete": "delete during a 3D load",
            "hasty_delete": "delete too soon",
            "save": "proxy in a save",
            "stale_handle": "stale handle",
        }.items():
            with self.subTest(mistake), self.assertRaisesRegex(Fault, fault):
                self.play_probe(mistake)

    def test_a_plugin_that_gives_no_name_is_not_loaded(self):
        self.assertEqual(self.start_probe("nameless")[1], "reported as incompatible")
