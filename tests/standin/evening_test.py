"""Two friends in two homes play a whole evening with real keys, on an internet that has no way out.

With CWO_SCREENSHOTS set to a folder, the games are 1280 by 720 and each step leaves a picture there."""

import contextlib
import ctypes
import functools
import os
import re
from pathlib import Path

import content
from content import CONCORD, POWER_TORSO, SANCTUARY
from scene import Scene
from support.internet import INTERNET, InternetTest, Router, isolated

from game import ANNIVERSARY, ORIGINAL, near, wait_until

SCREENSHOTS = os.environ.get("CWO_SCREENSHOTS")
SIZE = (1280, 720) if SCREENSHOTS else (640, 360)


@contextlib.contextmanager
def working_at(computer):
    """Whatever is started meanwhile is on that computer's network."""

    def enter(network):
        if ctypes.CDLL(None).setns(network.fileno(), 0) != 0:
            raise OSError(f"cannot enter {network.name}")

    with open("/proc/self/ns/net") as own, open(f"/proc/{computer.pid}/ns/net") as other:
        enter(other)
        try:
            yield
        finally:
            enter(own)


def green_share(picture, left, top, right, bottom):
    """How much of that part of the picture is green. The edges are shares too."""
    width, height = SIZE
    columns, rows = range(int(left * width), int(right * width)), range(int(top * height), int(bottom * height))
    pixels = [picture[at : at + 3] for at in ((y * width + x) * 3 for x in columns for y in rows)]
    return sum(green > max(150, red + 60, blue + 60) for red, green, blue in pixels) / len(pixels)


def shows_compass(picture):
    return green_share(picture, 0.2, 0, 0.8, 0.12) > 0


def offers_invite(picture):
    """A button with the focus is filled. The join page has none until the plugin has got at the clipboard."""
    return any(green_share(picture, 0.6, top / 100, 0.7, top / 100 + 0.03) > 0.9 for top in range(15, 50))


def shows_name_tag(picture):
    """The chat is green too, and reaches as far, so it must have faded."""
    return green_share(picture, 0.45, 0.3, 0.55, 0.5) > 0 and green_share(picture, 0, 0.3, 0.2, 0.75) == 0


class Evening(InternetTest, Scene):
    def setUp(self):
        InternetTest.setUp(self)
        Scene.setUp(self)

    def first_launch(self, router, version, character, place):
        computer = router.computer(20)
        with working_at(computer):
            desktop = self.desktop()
            desktop.run = functools.partial(desktop.run, *computer.inside)
            game = self.install(version, screen=(desktop, *SIZE))
        game.settings = game.home / "CommonwealthOnline/settings.toml"
        game.settings.parent.mkdir()
        game.settings.write_text('log_level = "debug"  # For chat.\n')
        self.enter(game, character, place)
        game.send("power_armor", content.CONCORD_FRAME)
        game.do("wear", POWER_TORSO)
        wait_until("the hint", game.present, lambda inside: inside["draws"] > 0)
        return game

    def opens(self, game, key, *then):
        game.wait("the game to have its keys", lambda report: not report["ignores_input"])
        game.keys(key)
        game.wait("the overlay to have the keys", lambda report: report["ignores_input"])
        game.keys(*then)

    def says(self, game, text):
        self.opens(game, "F2")
        game.type(text)
        game.keys("Return")

    def sees(self, game, test):
        wait_until(test.__name__, lambda: test(game.screenshot("rgb:-")), bool)

    def copied_invite(self, game):
        """Wine's clipboard manager may hold the clipboard for longer than the plugin tries. A player copies again."""
        if re.search("not be copied|copy it again", game.log()):
            game.keys("Return")
        return game.clipboard()

    def picture(self, game, name):
        if SCREENSHOTS:
            game.screenshot(Path(SCREENSHOTS, f"{name}.png"))

    def test_they_host_join_chat_and_meet_in_power_armor(self):
        home = Router(self, 1, "PCP")
        nate = self.first_launch(home, ANNIVERSARY, content.nate(), CONCORD)
        nora = self.first_launch(Router(self, 2), ORIGINAL, content.nora(), SANCTUARY)
        self.picture(nate, "hint")
        self.assertEqual((home.mappings(), re.findall("Joining", nate.log() + nora.log())), ([], []))

        self.opens(nate, "F6", "Tab", "Return")
        line = wait_until(
            "the invite", lambda: self.copied_invite(nate), lambda text: "anywhere on the internet" in (text or "")
        )
        password = re.search(rf"cwo://:(\w{{16}})@{INTERNET}\.1:7777#\S{{43}}$", line)[1]
        self.picture(nate, "host")
        nate.keys("F6")

        nora.set_clipboard(f"Nate, today at 19:02: {line}")
        self.opens(nora, "F6")
        self.sees(nora, offers_invite)
        self.picture(nora, "join")
        nora.keys("Return")
        nora.wait_for_log("Shown: Press F2 to talk")
        nate.wait_for_log("Shown: Nora joined")

        self.says(nora, "Where are you? Q&A <3")
        nate.wait_for_log(r"Heard: Nora: Where are you\? Q&A <3")
        self.says(nate, "/w Nora Музей свободы")
        nora.wait_for_log("Heard: Nate whispers: Музей свободы")
        self.assertEqual(nora.in_sight(), [])
        self.sees(nora, shows_compass)
        self.picture(nora, "compass")

        self.opens(nora, "F6")
        self.picture(nora, "players")
        nora.keys("Return")
        self.picture(nora, "player")
        nora.keys("Return")
        nora.wait_for_log("Shown: You have arrived")
        self.assertTrue(near(CONCORD[1:], 11)(nora.player()["position"]), nora.player()["position"])
        nate.wait_for_proxy("Nora", in_armor=True)
        cell, x, y, z = CONCORD
        nate.door((cell, x, y + 330, z))
        nora.wait_for_proxy("Nate", in_armor=True, position=near((x, y + 330, z)))
        self.sees(nora, shows_name_tag)
        self.opens(nora, "F2")
        self.picture(nora, "together")
        nora.keys("Escape")
        # This comes last, since a name tag has another colour for as long as its player's ping lasts.
        nate.wait("the game to have its keys", lambda report: not report["ignores_input"])
        nate.keys("F4")
        nora.wait_for_log("Heard: Nate asks you to come")

        for game, hotkeys in [(nate, {0x71, 0x73, 0x75}), (nora, {0x71, 0x75})]:
            report = game.wait("no key to be held", lambda seen: not seen["keys_held"] and not seen["ignores_input"])
            self.assertEqual(set(report["keys_acted_on"]), hotkeys)
            self.assertNotIn(password, game.log())
        nate.quit()
        self.assertEqual(home.mappings(), [])
        nora.wait_for_log("Shown: Lost the connection")


load_tests = isolated(__name__, Evening)
