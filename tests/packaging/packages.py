"""Makes this build tree's packages in a scratch folder."""

import os
import subprocess
import tempfile
from pathlib import Path

from support.processes import ProcessTest

BINARY_DIR = Path(os.environ["CWO_BINARY_DIR"])
VERSION = os.environ["CWO_VERSION"]


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


class PackageTest(ProcessTest):
    @classmethod
    def setUpClass(cls):
        cls.packages = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        output("cpack", "--config", BINARY_DIR / "CPackConfig.cmake", "-B", cls.packages, umask=0o022)

    def assert_credits(self, notices, *more_holders):
        """One copyright holder stands for each library's notice."""
        holders = ["Frank Denis", "G-Truc", "Victor Zverovich", "Gabi Melman", "University of Cincinnati"]
        holders += ["Bernard", "Digital_Utopia"]
        for text in [VERSION, "Boost Software License", *holders, "Mark Gillard", "Agafonkin", *more_holders]:
            self.assertTrue(text in notices, text)

    def assert_serves(self, program, config):
        server = self.serve("--config", config, program=program)
        self.assertEqual(self.connect(server).welcome["type"], "welcome")
