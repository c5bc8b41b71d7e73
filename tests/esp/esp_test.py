"""Reads the generated plugin back with a parser that shares no code with the generator."""

import math
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

DESCRIPTION = (Path(os.environ["CWO_SOURCE_DIR"]) / "esp/CommonwealthOnline.toml").read_text()
COC_MARKER, FLOOR_TILE, LIGHTS = 0x32, 0x394D5, (0x517B0, 0x560DC)

# `path` holds the (type, label) of each group that the record is in, outermost first.
Record = namedtuple("Record", "signature flags form_id version fields path")
Group = namedtuple("Group", "path")


def generate(description):
    with tempfile.TemporaryDirectory() as folder:
        source, plugin = Path(folder, "in.toml"), Path(folder, "out.esp")
        source.write_text(description)
        done = subprocess.run([sys.executable, "-m", "esp", source, plugin], capture_output=True, text=True)
        return done, plugin.read_bytes() if plugin.exists() else None


def take(data, size):
    assert size <= len(data), "a length runs past its container"
    return data[:size], data[size:]


def parse_fields(data):
    while data:
        signature, size = struct.unpack_from("<4sH", data)
        value, data = take(data[6:], size)
        yield signature.decode(), value


def parse(data, path=()):
    while data:
        signature, size, first, second, _, version = struct.unpack_from("<4sIIIIH", data)
        if signature == b"GRUP":
            body, data = take(data[24:], size - 24)
            yield Group(path)
            yield from parse(body, (*path, (second, first)))
        else:
            body, data = take(data[24:], size)
            yield Record(signature.decode(), first, second, version, dict(parse_fields(body)), path)


def number(data):
    return int.from_bytes(data, "little")


def placement(record):
    return struct.unpack("<6f", record.fields["DATA"])


class Plugin(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        done, data = generate(DESCRIPTION)
        assert done.returncode == 0, done.stderr
        cls.header, *cls.chunks = parse(data)
        cls.records = [chunk for chunk in cls.chunks if isinstance(chunk, Record)]
        cls.named = {r.fields["EDID"].rstrip(b"\0").decode(): r for r in cls.records if "EDID" in r.fields}

    def placed(self, cell_name, *bases):
        cell = self.named[cell_name]
        path = (*cell.path, (6, cell.form_id), (9, cell.form_id))
        return [r for r in self.records if r.path == path and number(r.fields["NAME"]) in bases]

    def test_is_a_light_plugin_of_fallout4_esm(self):
        self.assertEqual((self.header.signature, self.header.flags), ("TES4", 0x200))
        self.assertEqual(self.header.fields["MAST"], b"Fallout4.esm\0")
        self.assertEqual({record.version for record in [self.header, *self.records]}, {131})

    def test_header_counts_what_follows(self):
        version, count, next_id = struct.unpack("<fII", self.header.fields["HEDR"])
        self.assertEqual((version, count), (1.0, len(self.chunks)))
        self.assertEqual(next_id, max(record.form_id & 0xFFFFFF for record in self.records) + 1)
        self.assertEqual(number(self.header.fields["INCC"]), 2)

    def test_every_record_is_new_and_has_a_light_id_of_its_own(self):
        ids = [record.form_id for record in self.records]
        self.assertEqual(len(set(ids)), len(ids))
        for form_id in ids:
            self.assertIn(form_id, range(0x01000800, 0x01001000))

    def test_published_ids_stay(self):
        ids = {name: record.form_id for name, record in self.named.items()}
        self.assertEqual(ids, {"F4TTestCell01": 0x01000800, "COVault109": 0x01000801, "COPlaceholder": 0x01000802})

    def test_cells_are_filed_by_the_decimal_digits_of_their_ids(self):
        top = (0, number(b"CELL"))
        self.assertEqual(self.named["F4TTestCell01"].path, (top, (2, 8), (3, 4)))  # 0x800 is 2048.
        self.assertEqual(self.named["COVault109"].path, (top, (2, 9), (3, 4)))

    def test_fields_have_the_order_and_sizes_of_the_format(self):
        layouts = {
            "TES4": "HEDR:12 CNAM SNAM MAST DATA:8 INCC:4",
            "CELL": "EDID FULL DATA:2 XCLL:136 LTMP:4",
            "REFR": "NAME:4 DATA:24",
            "ACHR": "NAME:4 DATA:24",
            "NPC_": "EDID OBND:12 ACBS:20 TPLT:4 TPTA:52 RNAM:4 AIDT:24 PKID:4 CNAM:4 FULL DATA:0 NAM5:2 NAM6:4 "
            "NAM7:4 NAM4:4 NAM8:4 DOFT:4",
        }
        for record in [self.header, *self.records]:
            layout = [entry.partition(":") for entry in layouts[record.signature].split()]
            self.assertEqual(list(record.fields), [name for name, _, _ in layout])
            for name, _, size in layout:
                value = record.fields[name]
                self.assertEqual(len(value), int(size) if size else value.index(0) + 1, name)

    def test_each_cell_is_a_lit_interior_with_its_arrival_marker_over_the_floor(self):
        for name in ("F4TTestCell01", "COVault109"):
            with self.subTest(name):
                cell = self.named[name]
                self.assertTrue(number(cell.fields["DATA"]) & 1)
                self.assertEqual(number(cell.fields["XCLL"][88:92]), 0x7FF)
                self.assertEqual(number(cell.fields["LTMP"]), 0x300E2)
                self.assertTrue(self.placed(name, *LIGHTS))
                [(x, y, z, *_)] = map(placement, self.placed(name, COC_MARKER))
                tiles = map(placement, self.placed(name, FLOOR_TILE))
                self.assertTrue(any(abs(x - t[0]) <= 256 and abs(y - t[1]) <= 256 and z > t[2] for t in tiles))

    def test_the_test_rooms_floor_has_no_gap(self):
        steps = range(-1024, 1025, 512)
        tiles = [placement(tile)[:3] for tile in self.placed("F4TTestCell01", FLOOR_TILE)]
        self.assertCountEqual(tiles, [(x, y, 0) for x in steps for y in steps])

    def test_a_harmless_placeholder_stands_in_the_test_room_alone(self):
        actor = self.named["COPlaceholder"]
        flags, template_parts = struct.unpack_from("<I10xH", actor.fields["ACBS"])
        self.assertTrue(flags & 0x80000000, "invulnerable")
        self.assertFalse(flags & 0x20, "unique")
        self.assertEqual(template_parts, 3)
        self.assertEqual(struct.unpack("<13I", actor.fields["TPTA"]), (0x20A57B,) * 2 + (0,) * 11)
        self.assertEqual(number(actor.fields["RNAM"]), 0x13746)
        self.assertEqual(actor.fields["AIDT"][0], 0, "unaggressive")

        [standing] = self.placed("F4TTestCell01", actor.form_id)
        self.assertEqual(standing.signature, "ACHR")
        self.assertAlmostEqual(placement(standing)[5], math.pi, places=6)
        self.assertEqual(self.placed("COVault109", actor.form_id), [])


class Mistakes(unittest.TestCase):
    def test_each_is_named_and_writes_no_plugin(self):
        for right, wrong, message in [
            ("id = 0x801", "id = 0x800", "COVault109: ID 800 already belongs to F4TTestCell01"),
            ("id = 0x802", "id = 0x7FF", "COPlaceholder: ID 7FF is outside"),
            ("= 0xA00", "= 0xFFE", "COVault109, object 2: ID 1000 is outside"),
            ("= 0xA00", "= 0x910", "ID 910 already belongs to F4TTestCell01, object 2"),
            ('race = "HumanRace"', 'race = "Human"', "COPlaceholder: 'Human' is in neither"),
            ("heading =", "haeding =", "F4TTestCell01, object 4: unknown key 'haeding'"),
            ('name = "Vault 109"', "", "COVault109: 'name' is missing"),
            (", spacing = 1024", "", "object 3: a grid needs"),
            ("[base_game]", "[base_game", "line 7"),
        ]:
            with self.subTest(wrong):
                done, plugin = generate(DESCRIPTION.replace(right, wrong))
                self.assertEqual((done.returncode, plugin), (1, None))
                self.assertIn(message, done.stderr)
                self.assertNotIn("Traceback", done.stderr)
