import os
import re
from zipfile import ZipFile

from packages import VERSION, PackageTest, output

TEXTS = {"README.txt", "LICENSE.txt", "THIRD-PARTY-NOTICES.txt"}
SYSTEM_DLLS = set("advapi32 bcrypt iphlpapi kernel32 msvcrt mswsock ole32 shell32 user32 version winmm ws2_32".split())


def binutils(tool, *arguments):
    return output(f"x86_64-w64-mingw32-{tool}", *arguments)


def files_in(folder):
    return {str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file()}


class WindowsPackages(PackageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.mod, cls.cells, cls.server, cls.symbols = map(cls.unpack, ["", "-TestCells", "-Server", "-Symbols"])
        cls.dll = cls.mod / "F4SE/Plugins/CommonwealthOnline.dll"
        cls.exe = cls.server / "CommonwealthOnline-Server/cwo.exe"

    @classmethod
    def unpack(cls, suffix):
        folder = cls.packages / f"unpacked{suffix}"
        with ZipFile(cls.packages / f"CommonwealthOnline{suffix}-{VERSION}.zip") as archive:
            archive.extractall(folder)
        return folder

    def test_the_mods_are_laid_out_as_the_games_data_folder(self):
        plugin = {"F4SE/Plugins/CommonwealthOnline.dll", "F4SE/Plugins/CommonwealthOnline.example.toml"}
        self.assertEqual({file for file in files_in(self.mod) if not file.startswith("Docs/")}, plugin)
        self.assertEqual((self.cells / "CommonwealthOnline.esp").read_bytes()[:4], b"TES4")
        self.assertEqual(files_in(self.mod) & files_in(self.cells), set(), "a mod manager would report a conflict")

    def test_the_mod_has_the_players_page_alone_which_needs_no_other(self):
        [page] = self.mod.rglob("*.md")
        self.assertEqual(page.name, "playing.md")
        self.assertEqual(re.findall(r"\]\((?!#|https://)[^)]*", page.read_text()), [])

    def test_each_has_its_version_and_credits(self):
        for folder in (self.mod, self.cells, self.server, self.symbols):
            with self.subTest(folder.name):
                texts = {file.name: file.read_text() for file in folder.rglob("*.txt")}
                self.assertEqual(texts.keys(), TEXTS)
                self.assertIn(VERSION, texts["README.txt"])
                self.assert_credits(texts["THIRD-PARTY-NOTICES.txt"], "Lockless Inc.", "Omar Cornut", "Tristan Grimmer")

    def test_the_mod_has_the_header_for_other_plugins(self):
        self.assertIn("cwo_get_api", (self.mod / "Docs/CommonwealthOnline/commonwealth_online.h").read_text())

    def test_the_server_runs_from_its_folder_and_an_update_leaves_its_settings_alone(self):
        program, config = [os.environ["WINE"], self.exe], self.exe.with_name("server.toml")
        self.assertFalse(config.exists())
        self.assert_serves(program, config)
        self.assertEqual(config.read_bytes(), self.exe.with_name("server.example.toml").read_bytes())

        config.write_text('name = "Ours"\n')
        self.unpack("-Server")
        self.assert_serves(program, config)
        self.assertEqual(config.read_text(), 'name = "Ours"\n')

    def test_the_programs_need_only_windows_and_carry_no_symbols(self):
        for program in (self.dll, self.exe):
            with self.subTest(program.name):
                headers = binutils("objdump", "--private-headers", "--section-headers", program)
                imports = set(re.findall(r"dll name: (\S+)\.dll", headers.lower()))
                self.assertIn("kernel32", imports)
                self.assertLessEqual(imports, SYSTEM_DLLS)
                self.assertFalse(".debug_" in headers)

    def test_the_symbols_name_the_source_of_an_offset_in_the_shipped_dll(self):
        headers = binutils("objdump", "--private-headers", self.dll)
        base = int(re.search(r"ImageBase\s+(\w+)", headers)[1], 16)
        index = re.search(r"\[ *(\d+)\] F4SEPlugin_Load", headers)[1]
        offset = int(re.search(rf"\[ *{index}\] \+base\[ *\d+\] (\w+) Export RVA", headers)[1], 16)
        [symbols] = self.symbols.rglob("CommonwealthOnline.dll.debug")
        place = binutils("addr2line", "-Cfip", "-e", symbols, hex(base + offset))
        self.assertRegex(place, r"F4SEPlugin_Load at \S*src/plugin/\S+\.cpp:\d+")
