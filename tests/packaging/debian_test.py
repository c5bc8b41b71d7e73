import os
import re
from pathlib import Path

from packages import BINARY_DIR, VERSION, PackageTest, output

CONFIG = "etc/commonwealth-online/server.toml"
UNIT = "lib/systemd/system/commonwealth-online.service"


class DebianPackage(PackageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        [cls.deb] = cls.packages.glob(f"commonwealth-online_{VERSION}_*.deb")
        cls.root = cls.packages / "root"
        output("dpkg-deb", "--raw-extract", cls.deb, cls.root)

    def test_its_program_serves_with_its_config(self):
        self.assertEqual(output(self.root / "usr/bin/cwo", "--version").strip(), f"cwo {VERSION}")
        self.assert_serves([self.root / "usr/bin/cwo"], self.root / CONFIG)

    def test_it_depends_on_the_libraries_that_it_loads(self):
        depends = {entry.split()[0] for entry in output("dpkg-deb", "--field", self.deb, "Depends").split(",")}
        needed = re.findall(r"NEEDED +(\S+)", output("objdump", "-p", self.root / "usr/bin/cwo"))
        self.assertIn("libsodium.so.23", needed)
        for library in needed:
            owners = re.findall(r"^([^:]+):", output("dpkg-query", "--search", f"*-linux-gnu/{library}"), re.M)
            names = output("dpkg-query", "--show", "--showformat", "${Package} ${Provides} ", *owners)
            self.assertTrue(depends.intersection(re.split("[ ,]", names)), library)

    def test_the_config_is_private_and_survives_an_upgrade(self):
        self.assertRegex(output("dpkg-deb", "--contents", self.deb), rf"-rw------- root/root .* \./{CONFIG}")
        self.assertEqual((self.root / "DEBIAN/conffiles").read_text(), f"/{CONFIG}\n")

    def test_the_unit_names_the_installed_files(self):
        unit = (self.root / "usr" / UNIT).read_text()
        self.assertIn('ExecStart="/usr/bin/cwo" serve', unit)
        self.assertIn(f"LoadCredential=server.toml:/{CONFIG}\n", unit)

    def test_it_credits_its_libraries(self):
        docs = self.root / "usr/share/doc/commonwealth-online"
        self.assertIn("MIT License", (docs / "copyright").read_text())
        self.assert_credits((docs / "THIRD-PARTY-NOTICES.txt").read_text())

    def test_installing_under_a_prefix_keeps_the_operators_config(self):
        prefix = Path(self.folder, "my prefix")
        # A component of its own gets a manifest of its own, which leaves that of a real installation alone.
        install = ["cmake", "--install", BINARY_DIR, "--prefix", prefix, "--component", "Unspecified"]
        output(*install)
        self.assertTrue(os.access(prefix / "bin/cwo", os.X_OK))
        self.assertIn(f'ExecStart="{prefix}/bin/cwo"', (prefix / UNIT).read_text())
        self.assertIn("#password", (prefix / CONFIG).read_text())

        (prefix / CONFIG).write_text("port = 7000\n")
        output(*install)
        self.assertEqual((prefix / CONFIG).read_text(), "port = 7000\n")
