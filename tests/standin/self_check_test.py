"""The self-check passes a sound game, and names each feature that fails in silence."""

import getpass
import re
import time

import content
from content import BASEMENT, SANCTUARY, VAULT_111
from scene import Scene

from game import ANNIVERSARY, CHECK_KEY, NEXT_GEN, ORIGINAL

LONGEST_CHECK = 240  # Seconds; only a test that fails waits so long.
UNREAD = dict.fromkeys(["activation block", "aim", "HUD"], "cannot be read back")
UNTRIED = dict.fromkeys(["actor release", "door move check", "overlay"], "not tried")

# Each run breaks features that do not need one another.
BREAKS = [
    {
        "player state": ("life_state", 0x14, 2),
        "jumping": ("jump", True),
        "difficulty": ("difficulty", 77),
        "proxy names": ("break", "SetOverrideName"),
        "animation": ("break", "SetGraphVariable"),
        "item mods": ("break", "AddMod"),
        "faces": ("option", "builds_heads", False),
        "player armor": ("break", "ActorInPowerArmor"),
        "shared weather": ("break", "ForceWeather"),
        "camera": ("break", "WorldRootCamera"),
        "line of sight": ("wall", True),
    },
    {
        "player name": ("break", "GetDisplayFullName"),
        "looks": ("break", "Reset3D"),
        "held weapon": ("break", "GetEquippedItem"),
        "player gear": ("break", "BipedAnim"),
        "power armor": ("option", "builds_skeletons", False),
        "gestures": ("break", "SetupSpecialIdle"),
        "actions": ("break", "PerformAction"),
        "record table": ("move_change_table",),
    },
    {
        "player looks": ("look", content.PLAYER_RECORD, "parts"),
        "animation events": ("break", "NotifyAnimationGraph"),
        "gear": ("break", "EquipObject"),
        "record removal": ("break", "ClearChanges"),
        "head position": ("break", "Head"),
        "overlay input": ("ignore_input", 7),
        "travel": ("editor_id", content.COMMONWEALTH, ""),
    },
    {
        "place name": ("place", *VAULT_111),
        "proxies": ("break", "SetPosition"),
        "shared time": ("time_scale", 0),
        "background play": ("hide_setting",),
        "typing check": ("text_box", True),
    },
]


def verdicts(report):
    return dict(re.findall(r"(?m)^(\w[\w ]*): (passed|FAILED|off|not tried|cannot be read back)", report))


class SelfCheck(Scene):
    def offline(self, version, place=SANCTUARY):
        return self.play(version, content.nora(), place, join_on_start=False, server="10.9.8.7", password="radaway")

    def check(self, game):
        before = len(game.hud("The report is in"))
        game.press(CHECK_KEY)
        deadline = time.monotonic() + LONGEST_CHECK
        while len(game.hud("The report is in")) == before and time.monotonic() < deadline:
            time.sleep(0.5)
        game.wait_for_hud(r"The report is in .*CommonwealthOnline.self-check\.txt", times=before + 1)
        return (game.home / "CommonwealthOnline/self-check.txt").read_text(encoding="utf-8")

    def passes(self, version):
        game = self.offline(version)
        game.add_other_mod("Buffout4.dll")
        report = self.check(game)
        found = verdicts(report)
        off = {"door move check": "off"} if version != ANNIVERSARY else {}
        self.assertEqual({name: seen for name, seen in found.items() if seen != "passed"}, UNREAD | UNTRIED | off)
        self.assertEqual(found.keys(), set(re.findall("feature (.+?): o", game.log())))
        self.assertRegex(report, rf"Commonwealth Online \d.* Fallout 4 {version} with F4SE 0\.[67]\.")
        self.assertIn("Buffout4.dll, CommonwealthOnline.dll", report)
        self.assertNotRegex(report, rf"radaway|10\.9\.8\.7|Nora|[\\/]|\b{getpass.getuser()}\b")
        self.assertNotIn("UNFINISHED", report)
        game.wait_for_hud("nothing failed")

        left = game.actors("plugin") + game.frames()
        self.assertEqual([(each["deleted"], each["changed"]) for each in left], [(True, False)] * 2)
        self.assertFalse(game.report()["always_active"])
        self.assertLess(game.report()["hour"], 14)
        game.do("save", "Checked")

    def names(self, breaks):
        game = self.offline(ANNIVERSARY)
        for command in breaks.values():
            game.do(*command)
        report = self.check(game)
        self.assertEqual({name for name, seen in verdicts(report).items() if seen == "FAILED"}, breaks.keys(), report)
        game.wait_for_hud(f"failed at .*; and {len(breaks) - 3} more")

    def test_it_passes_on_each_version_and_names_each_feature_that_is_broken(self):
        def run(case):
            return self.names(BREAKS[case]) if isinstance(case, int) else self.passes(case)

        self.each_at_once(run, [*range(len(BREAKS)), ORIGINAL, NEXT_GEN, ANNIVERSARY], at_once=7)

    def test_a_save_a_load_or_a_door_cuts_it_short_and_leaves_nothing(self):
        game = self.offline(NEXT_GEN, BASEMENT)
        for number, command in enumerate(
            [("save", "Midway"), ("load", "First", 100), ("door", 100, "place", *SANCTUARY)]
        ):
            game.press(CHECK_KEY)
            game.wait("the copy", lambda _: game.in_sight())
            game.do(*command)
            game.wait_for_hud("cut short", times=number + 1)
            game.wait_for_bodies()
            self.assertIn("UNFINISHED", (game.home / "CommonwealthOnline/self-check.txt").read_text())
        game.do("save", "After")
