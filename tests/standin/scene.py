"""What the tests share: games and servers that are cleaned up after them."""

import itertools
import tempfile
import unittest
from pathlib import Path

from game import Game


class Scene(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self._numbers = itertools.count(1)

    def install(self, version, omitted=(), **options):
        game = Game(self.folder / f"game{next(self._numbers)}", version, **options)
        self.addCleanup(self._finish, game)
        game.do("write_library", *omitted)
        return game

    def _finish(self, game):
        if game.running():
            game.quit()
