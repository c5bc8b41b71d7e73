"""The binding takes the player to any place that this game has, and never strands or kills them."""

import content
from content import BASEMENT, COMMONWEALTH, CONCORD, SANCTUARY, VAULT_111
from scene import Scene, beside

from game import ANNIVERSARY, NEXT_GEN, ORIGINAL, Fault, near, wait_until

DESTINATIONS = ["reachable", "unknown place", "unnamed place", "prologue", "memory", "bad position"]
RESULTS = ["arrived", "no ground", "never left", "interrupted", "not back"]
TIES = ["dead", "dialogue", "scene", "furniture", "combat", "survival", "prologue", "memory", "forbidden"]
TIES += ["menu", "air"]
INTERIORS = [BASEMENT[0], VAULT_111[0], content.KELLOGGS_MEMORY]


def raised(place, height):
    return *place[:3], place[3] + height


class Travel(Scene):
    def set_out(self, game, place, worldspace=None):
        cell, *position = place
        worldspace = worldspace if worldspace is not None else 0 if cell in INTERIORS else COMMONWEALTH
        game.wait("the player's 3D", lambda report: report["actors"][0]["has_model"])
        destination, began = game.ask("travel go", cell, worldspace, *position)
        self.assertEqual(began, DESTINATIONS[destination] == "reachable")
        return DESTINATIONS[destination]

    def ends(self, game, result, place):
        seen = wait_until("the trip's end", lambda: game.ask("travel result"), lambda seen: seen is not None)
        player = game.player()
        self.assertEqual((RESULTS[seen], player["cell"], player["life_state"]), (result, place[0], 0))
        self.assertTrue(near(place[1:], 11)(player["position"]), player["position"])

    def goes(self, game, place):
        self.assertEqual(self.set_out(game, place), "reachable")
        self.ends(game, "arrived", place)

    def test_it_goes_near_far_indoors_and_back_with_proxies_around(self):
        def tour(version):
            game = self.drive(version, SANCTUARY)
            self.goes(game, beside(SANCTUARY, 500))
            self.assertEqual(game.report()["console"], [])
            wait_until("a spawn", lambda: game.ask("spawn", *SANCTUARY[1:]), bool)
            self.goes(game, CONCORD)
            self.goes(game, BASEMENT)
            self.assertTrue(game.ask("travel back"))
            self.ends(game, "arrived", CONCORD)
            lines = ["cow Commonwealth -15 17", "coc SanctuaryBasementJahani", "cow Commonwealth -15 17"]
            self.assertEqual(game.report()["console"], lines)
            self.assertFalse(game.ask("travel back"))
            self.goes(game, BASEMENT)
            game.do("save", "Arrived")
            game.load("First")
            self.assertFalse(game.ask("travel back"))

        self.each_at_once(tour, [ORIGINAL, NEXT_GEN, ANNIVERSARY])

    def test_a_fade_to_black_that_nothing_ends_is_lifted(self):
        game = self.drive(ANNIVERSARY, SANCTUARY)
        game.do("menu", "FaderMenu", True)
        self.goes(game, BASEMENT)
        # Only played time counts, which a busy machine stretches.
        for _ in range(4):
            end = game.report()["frame"] + 200
            game.wait("some frames", lambda report: report["frame"] >= end or not report["faded"])
        game.wait("the picture", lambda report: not report["faded"])

    def test_from_a_place_with_no_ground_the_player_comes_back_unhurt(self):
        def lured_to(place):
            game = self.drive(ANNIVERSARY, SANCTUARY)
            self.assertEqual(self.set_out(game, place), "reachable")
            self.ends(game, "no ground", SANCTUARY)

        void = (1, 300_000, 300_000, 0)
        self.each_at_once(lured_to, [raised(SANCTUARY, 9000), raised(CONCORD, 50_000), raised(BASEMENT, -500), void])

    def test_a_short_drop_does_no_harm_and_a_load_ends_the_trip(self):
        game = self.drive(NEXT_GEN, SANCTUARY)
        self.set_out(game, raised(BASEMENT, 300))
        self.ends(game, "arrived", BASEMENT)
        game.do("break", "coc")
        self.set_out(game, CONCORD)
        game.load("First")
        self.ends(game, "interrupted", SANCTUARY)

    def test_what_this_game_lacks_or_cannot_name_safely_is_refused(self):
        game = self.drive(ANNIVERSARY, SANCTUARY)
        game.do("editor_id", VAULT_111[0], "Vault111; player.kill")
        for place, worldspace, refusal in [
            ((0x123456, 0, 0, 0), 0, "unknown place"),
            (CONCORD, 0, "unknown place"),
            (CONCORD, content.PISTOL, "unknown place"),
            (VAULT_111, 0, "unnamed place"),
            (CONCORD, content.BEFORE_THE_WAR, "prologue"),
            ((content.KELLOGGS_MEMORY, 0, 0, 0), 0, "memory"),
            ((1, 500_000, 0, 0), COMMONWEALTH, "bad position"),
            ((BASEMENT[0], 0, 0, 5e6), 0, "bad position"),
            ((BASEMENT[0], "nan", 0, 0), 0, "bad position"),
        ]:
            self.assertEqual(self.set_out(game, place, worldspace), refusal, place)
        game.do("in_air", True)
        self.assertEqual(game.ask("travel go", BASEMENT[0], 0, *BASEMENT[1:]), [0, False])
        self.assertEqual((game.report()["console"], game.player()["cell"]), ([], SANCTUARY[0]))

    def test_each_tie_is_read_alone(self):
        game = self.drive(ORIGINAL, SANCTUARY)
        game.wait("the player's 3D", lambda report: report["actors"][0]["has_model"])

        def ties():
            return {name for name, holds in zip(TIES, game.ask("travel ties"), strict=True) if holds}

        game.do("location", content.PROLOGUE_LOCATIONS[1])
        for tie, command, on, off in [
            ("dead", ("life_state", 0x14), 2, 0),
            ("dialogue", ("menu", "DialogueMenu"), True, False),
            ("scene", ("scene",), True, False),
            ("furniture", ("sit",), 3, 0),
            ("combat", ("combat",), True, False),
            ("survival", ("difficulty",), 6, 4),
            ("prologue", ("stage", content.OUT_OF_TIME), 9, 10),
            ("forbidden", ("fast_travel",), False, True),
            ("menu", ("menu", "PipboyMenu"), True, False),
            ("air", ("in_air",), True, False),
        ]:
            game.do(*command, on)
            self.assertEqual(ties(), {tie})
            game.do(*command, off)

        # An alternate start never runs the quest, and the game may count power armor as furniture.
        game.do("stage", content.OUT_OF_TIME, 0)
        game.do("location", content.SANCTUARY_HILLS)
        game.do("power_armor", content.PLAIN_FRAME)
        game.do("sit", 3)
        self.assertEqual(ties(), set())
        game.do("place", content.KELLOGGS_MEMORY, 0, 0, 0)
        self.assertEqual(ties(), {"memory"})

    def test_a_crash_in_the_loading_that_follows_costs_one_launch(self):
        game = self.drive(ANNIVERSARY, SANCTUARY)
        game.do("crash_building", "cell")
        with self.assertRaisesRegex(Fault, "crash"):
            self.goes(game, CONCORD)
        self.assertIn("with travel on trial", game.log())
        self.relaunch(game).wait_for_hud("off until you restart: going to a friend")

    def test_a_crash_in_the_move_turns_travel_off(self):
        game = self.drive(ANNIVERSARY, SANCTUARY)
        game.do("crash_in", "ExecuteConsoleCommand")
        with self.assertRaisesRegex(Fault, "crash"):
            self.goes(game, CONCORD)
        self.assertEqual(self.relaunch(game).features_off(), {"travel"})
