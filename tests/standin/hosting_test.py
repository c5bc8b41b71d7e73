"""`host = true` and `server = "auto"`. The search is a broadcast, so these run in a network of their own."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import content
from content import BASEMENT
from scene import Scene, beside

from game import ANNIVERSARY, NEXT_GEN, ORIGINAL, TOGGLE_KEY, near, wait_until

ISOLATE = ["unshare", "--map-root-user", "--net"]
ISOLATED = "STANDIN_ISOLATED"
WINE_PREFIX = Path(os.environ.get("CWO_WINEPREFIX", Path(os.environ["CWO_SOURCE_DIR"], "build/wine")))


def load_tests(loader, _tests, _pattern):
    return loader.loadTestsFromTestCase(Hosting if ISOLATED in os.environ else Isolation)


class Isolation(unittest.TestCase):
    def test_hosting_in_a_network_namespace(self):
        if subprocess.run([*ISOLATE, "true"], check=False).returncode != 0:
            self.skipTest("this machine allows no network namespace")
        subprocess.run([os.environ["WINE"], "cmd", "/c", "exit"], check=True)
        wait_until("Wine to write its registry", (WINE_PREFIX / "system.reg").exists, bool)
        command = [*ISOLATE, sys.executable, "-m", "unittest", "--verbose", __name__]
        subprocess.run(command, env=os.environ | {ISOLATED: "1"}, check=True)


class Hosting(Scene):
    @classmethod
    def setUpClass(cls):
        if [name for _, name in socket.if_nameindex()] != ["lo"]:
            raise RuntimeError("this is not a network of its own")
        subprocess.run([shutil.which("ip", path="/usr/sbin:/usr/bin"), "link", "set", "lo", "up"], check=True)

        # It is Wine's server that makes the sockets, and each prefix has its own: this one's starts in here.
        prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()), "wine")
        shutil.copytree(WINE_PREFIX, prefix, symlinks=True, ignore=shutil.ignore_patterns("drive_c", "wineserver"))
        (prefix / "drive_c").symlink_to(WINE_PREFIX / "drive_c")
        cls.enterClassContext(mock.patch.dict(os.environ, CWO_WINEPREFIX=str(prefix), WINEPREFIX=str(prefix)))
        cls.addClassCleanup(subprocess.run, ["/usr/lib/wine/wineserver64", "--kill"], check=False)

    def host(self, **settings):
        game = self.play(ANNIVERSARY, content.nora(), beside(BASEMENT), host=True, **settings)
        game.wait_for_hud("Connected")
        # Only a socket of this namespace can answer, so no game's broadcast can leave it.
        socket.create_connection(("127.0.0.1", settings["port"])).close()
        return game

    def test_a_friend_joins_a_hosting_game_by_its_invite_and_plays_on_while_the_host_loads(self):
        host = self.host(port=7001, bind="0.0.0.0", public_address="127.0.0.1", password="minutemen")
        invite = (host.home / "CommonwealthOnline/invite.txt").read_text().strip()
        friend = self.play(ORIGINAL, server=invite, password="minutemen")
        friend.wait_for_proxy("Nora", position=near(beside(BASEMENT)[1:]))
        host.wait_for_proxy("Nate")
        host.load("First", 1000)
        host.wait_for_proxy("Nate")
        self.assertEqual(friend.hud("Lost"), [])
        host.quit()
        friend.wait_for_hud("Lost the connection")
        friend.wait_for_nobody_in_sight()

    def test_auto_finds_a_hosting_game_and_keeps_looking_until_there_is_a_server(self):
        host = self.host(port=7002)
        host.wait_for_hud("friends cannot join.*bind")
        seeker = self.play(NEXT_GEN, server="auto")
        seeker.wait_for_proxy("Nora")
        seeker.press(TOGGLE_KEY)
        host.quit()
        seeker.press(TOGGLE_KEY)
        seeker.wait_for_hud("No server has answered")
        self.serve(port=7003, findable=True)
        seeker.wait_for_hud("Connected.*127.0.0.1:7003")

    def test_a_port_in_use_is_named_on_the_hud(self):
        self.serve(port=7004)
        game = self.play(ORIGINAL, host=True, port=7004)
        game.wait_for_hud("7004.* in use")
        self.assertEqual(game.hud("Connected"), [])
