"""The three things that a plugin file is made of: fields, records and groups. All numbers are little-endian."""

import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import Sequence

FORM_VERSION = 131
HEADER_BYTES = 24


class GroupType(IntEnum):
    TOP = 0
    INTERIOR_BLOCK = 2
    INTERIOR_SUB_BLOCK = 3
    CELL_CHILDREN = 6
    TEMPORARY_CHILDREN = 9


@dataclass(frozen=True)
class Chunk:
    """A record or a group."""

    data: bytes
    count: int  # Of records and groups, itself included.


def field(signature: bytes, layout: str, *values: float | bytes) -> bytes:
    data = struct.pack(f"<{layout}", *values)
    return struct.pack("<4sH", signature, len(data)) + data


def text_field(signature: bytes, text: str) -> bytes:
    data = text.encode("cp1252") + b"\0"
    return field(signature, f"{len(data)}s", data)


def record(signature: bytes, form_id: int, fields: Sequence[bytes], flags: int = 0) -> Chunk:
    data = b"".join(fields)
    return Chunk(struct.pack("<4sIII4xH2x", signature, len(data), flags, form_id, FORM_VERSION) + data, 1)


def group(kind: GroupType, label: int, children: Sequence[Chunk]) -> Chunk:
    data = b"".join(child.data for child in children)
    header = struct.pack("<4sIIi8x", b"GRUP", HEADER_BYTES + len(data), label, kind)
    return Chunk(header + data, 1 + sum(child.count for child in children))


def top_group(signature: bytes, children: Sequence[Chunk]) -> Chunk:
    return group(GroupType.TOP, int.from_bytes(signature, "little"), children)
