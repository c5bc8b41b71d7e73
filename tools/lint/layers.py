"""Checks the includes of src/ against src/layers.toml."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Iterable, Iterator

import tomllib

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def reachable(table: dict[str, list[str]]) -> dict[str, set[str]]:
    """Each folder, with itself and all that it may include directly or through others."""
    allowed: dict[str, set[str]] = {}
    for folder in TopologicalSorter(table).static_order():
        allowed[folder] = {folder}.union(*(allowed[used] for used in table.get(folder, [])))
    return allowed


def findings(root: Path, files: Iterable[Path]) -> Iterator[str]:
    source = root / "src"
    try:
        allowed = reachable(tomllib.loads((source / "layers.toml").read_text()))
    except CycleError as cycle:
        yield f"src/layers.toml: folders depend on each other: {' <- '.join(cycle.args[1])}"
        return

    for file in files:
        if not file.is_relative_to(source):
            continue
        folder = file.relative_to(source).parts[0]
        if folder not in allowed:
            yield f"{file.relative_to(root)}: {folder} is not in src/layers.toml"
            continue
        for number, line in enumerate(file.read_text().splitlines(), start=1):
            if not (include := INCLUDE.match(line)):
                continue
            parts = include[1].split("/")
            where = f"{file.relative_to(root)}:{number}"
            if ".." in parts:
                yield f"{where}: name the header from src/, without '..'"
            elif (source / parts[0]).is_dir() and parts[0] not in allowed[folder]:
                yield f"{where}: {folder} may not include {parts[0]} (see src/layers.toml)"
