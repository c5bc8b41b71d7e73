"""Fallout 4's records, with the fields and their order as xEdit's Core/wbDefinitionsFO4.pas gives them."""

from itertools import groupby
from typing import Iterator

from esp.container import Chunk, GroupType, field, group, record, text_field, top_group
from esp.description import OWN_INDEX, Actor, Cell, Plugin, Reference

LIGHT_PLUGIN = 0x200

INTERIOR = 0x1
CAN_TRAVEL_FROM_HERE = 0x4
INHERIT_ALL_LIGHTING = 0x7FF

AUTO_CALC_STATS = 0x10
IGNORED_BY_STEALTH_METER = 0x40
NO_ACTIVATION_OR_HELLOS = 0x80_0000
INVULNERABLE = 0x8000_0000
TEMPLATE_TRAITS_AND_STATS = 0x3

UNAGGRESSIVE = 0
FOOLHARDY = 4
NORMAL_SOUND_LEVEL = 1


def form_field(signature: bytes, form_id: int) -> bytes:
    return field(signature, "I", form_id)


def actor_record(actor: Actor) -> Chunk:
    flags = AUTO_CALC_STATS | IGNORED_BY_STEALTH_METER | NO_ACTIVATION_OR_HELLOS | INVULNERABLE
    level, energy = 1, 50
    fields = [
        text_field(b"EDID", actor.editor_id),
        field(b"OBND", "12x"),
        field(b"ACBS", "I2xh6xH4x", flags, level, TEMPLATE_TRAITS_AND_STATS),
        form_field(b"TPLT", actor.template),
        field(b"TPTA", "II44x", actor.template, actor.template),  # Traits and stats, of thirteen parts.
        form_field(b"RNAM", actor.race),
        field(b"AIDT", "BBB21x", UNAGGRESSIVE, FOOLHARDY, energy),
        form_field(b"PKID", actor.package),
        form_field(b"CNAM", actor.npc_class),
        text_field(b"FULL", actor.name),
        field(b"DATA", ""),
        field(b"NAM5", "H", 255),  # Required, of unknown meaning; this is xEdit's default for the earlier games.
        field(b"NAM6", "f", 1),  # Least height.
        field(b"NAM7", "f", 0),  # Required, unused.
        field(b"NAM4", "f", 1),  # Greatest height.
        field(b"NAM8", "I", NORMAL_SOUND_LEVEL),
        form_field(b"DOFT", actor.outfit),
    ]
    return record(b"NPC_", actor.form_id, fields)


def reference_record(reference: Reference) -> Chunk:
    placement = field(b"DATA", "6f", *reference.position, 0, 0, reference.heading_radians)
    signature = b"ACHR" if reference.is_actor else b"REFR"
    return record(signature, reference.form_id, [form_field(b"NAME", reference.base), placement])


def inherited_lighting() -> bytes:
    """The first 88 bytes come from the template. The height fog after them has no flag, and is left neutral."""
    height_mid_and_range = (0, 10_000)
    scales = [1] * 5
    return field(b"XCLL", "88xI2f8x5f2f", INHERIT_ALL_LIGHTING, *height_mid_and_range, *scales, *height_mid_and_range)


def cell_with_children(cell: Cell) -> Iterator[Chunk]:
    fields = [
        text_field(b"EDID", cell.editor_id),
        text_field(b"FULL", cell.name),
        field(b"DATA", "H", INTERIOR | CAN_TRAVEL_FROM_HERE),
        inherited_lighting(),
        form_field(b"LTMP", cell.lighting),
    ]
    yield record(b"CELL", cell.form_id, fields)
    placed = group(GroupType.TEMPORARY_CHILDREN, cell.form_id, [*map(reference_record, cell.references)])
    yield group(GroupType.CELL_CHILDREN, cell.form_id, [placed])


# An interior is filed under the last decimal digit of its ID, then under the digit before that.
def block(cell: Cell) -> int:
    return (cell.form_id - OWN_INDEX) % 10


def sub_block(cell: Cell) -> int:
    return (cell.form_id - OWN_INDEX) // 10 % 10


def cell_blocks(cells: list[Cell]) -> Iterator[Chunk]:
    for label, in_block in groupby(sorted(cells, key=lambda cell: (block(cell), sub_block(cell))), block):
        sub_blocks = [
            group(GroupType.INTERIOR_SUB_BLOCK, sub_label, [part for cell in same for part in cell_with_children(cell)])
            for sub_label, same in groupby(in_block, sub_block)
        ]
        yield group(GroupType.INTERIOR_BLOCK, label, sub_blocks)


def plugin_file(plugin: Plugin) -> bytes:
    contents = {b"NPC_": [*map(actor_record, plugin.actors)], b"CELL": [*cell_blocks(plugin.cells)]}
    groups = [top_group(signature, children) for signature, children in contents.items() if children]
    fields = [
        field(b"HEDR", "fII", 1.0, sum(top.count for top in groups), plugin.next_id),
        text_field(b"CNAM", plugin.author),
        text_field(b"SNAM", plugin.description),
        text_field(b"MAST", "Fallout4.esm"),
        field(b"DATA", "8x"),
        field(b"INCC", "I", len(plugin.cells)),
    ]
    return b"".join(chunk.data for chunk in [record(b"TES4", 0, fields, LIGHT_PLUGIN), *groups])
