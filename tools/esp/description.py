"""Reads and checks a plugin's description, and gives every record its form ID."""

import itertools
import math
from dataclasses import dataclass
from typing import Any, Iterator

import tomllib

Table = dict[str, Any]

# The top byte of an ID in a file counts its masters; one past them is the file itself.
OWN_INDEX = 1 << 24
# What every version of the game accepts in a light plugin.
LIGHT_IDS = range(0x800, 0x1000)


class DescriptionError(Exception):
    pass


@dataclass(frozen=True)
class Actor:
    form_id: int
    editor_id: str
    name: str
    template: int
    race: int
    npc_class: int
    outfit: int
    package: int


@dataclass(frozen=True)
class Reference:
    form_id: int
    base: int
    is_actor: bool
    position: tuple[float, float, float]
    heading_radians: float


@dataclass(frozen=True)
class Cell:
    form_id: int
    editor_id: str
    name: str
    lighting: int
    references: list[Reference]


@dataclass(frozen=True)
class Plugin:
    author: str
    description: str
    actors: list[Actor]
    cells: list[Cell]
    next_id: int


def check_keys(where: str, table: Table, required: str, optional: str = "") -> None:
    if unknown := sorted(table.keys() - {*required.split(), *optional.split()}):
        raise DescriptionError(f"{where}: unknown key '{unknown[0]}'")
    if missing := [key for key in required.split() if key not in table]:
        raise DescriptionError(f"{where}: '{missing[0]}' is missing")


class Reader:
    def __init__(self, base_game: dict[str, int]) -> None:
        self.base_game = base_game
        self.actors: dict[str, int] = {}
        self.owners: dict[int, str] = {}

    def claim(self, where: str, local_id: int) -> int:
        if local_id not in LIGHT_IDS:
            raise DescriptionError(f"{where}: ID {local_id:X} is outside a light plugin's 800 to FFF")
        if local_id in self.owners:
            raise DescriptionError(f"{where}: ID {local_id:X} already belongs to {self.owners[local_id]}")
        self.owners[local_id] = where
        return OWN_INDEX | local_id

    def find(self, where: str, editor_id: str) -> int:
        if (form_id := self.actors.get(editor_id, self.base_game.get(editor_id))) is None:
            raise DescriptionError(f"{where}: '{editor_id}' is in neither [base_game] nor [actors]")
        return form_id

    def actor(self, editor_id: str, table: Table) -> Actor:
        check_keys(editor_id, table, "id name template race class outfit package")
        forms = [self.find(editor_id, table[key]) for key in ("template", "race", "class", "outfit", "package")]
        self.actors[editor_id] = self.claim(editor_id, table["id"])
        return Actor(self.actors[editor_id], editor_id, table["name"], *forms)

    def references(self, where: str, table: Table, ids: Iterator[int]) -> Iterator[Reference]:
        check_keys(where, table, "base at", "heading grid spacing")
        base = self.find(where, table["base"])
        x, y, z = table["at"]
        side, spacing = table.get("grid", 1), table.get("spacing", 0)
        if side < 1 or (side > 1 and spacing <= 0):
            raise DescriptionError(f"{where}: a grid needs a size and a spacing above 0")
        offsets = [(step - (side - 1) / 2) * spacing for step in range(side)]
        heading = math.radians(table.get("heading", 0))
        for dx, dy in itertools.product(offsets, offsets):
            form_id = self.claim(where, next(ids))
            yield Reference(form_id, base, table["base"] in self.actors, (x + dx, y + dy, z), heading)

    def cell(self, editor_id: str, table: Table) -> Cell:
        check_keys(editor_id, table, "id name lighting first_object_id objects")
        form_id = self.claim(editor_id, table["id"])
        ids = itertools.count(table["first_object_id"])
        references = [
            reference
            for number, placed in enumerate(table["objects"], start=1)
            for reference in self.references(f"{editor_id}, object {number}", placed, ids)
        ]
        return Cell(form_id, editor_id, table["name"], self.find(editor_id, table["lighting"]), references)


def read(text: str) -> Plugin:
    table = tomllib.loads(text)
    check_keys("top level", table, "author description base_game actors cells")
    reader = Reader(table["base_game"])
    actors = [reader.actor(*item) for item in table["actors"].items()]
    cells = [reader.cell(*item) for item in table["cells"].items()]
    return Plugin(table["author"], table["description"], actors, cells, max(reader.owners) + 1)
