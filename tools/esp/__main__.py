"""Makes a light Fallout 4 plugin from its description."""

import argparse
import struct
import sys
from pathlib import Path

from esp import description, records


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m esp", description=__doc__)
    parser.add_argument("description", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    try:
        plugin = description.read(arguments.description.read_text(encoding="utf-8-sig"))
        arguments.output.write_bytes(records.plugin_file(plugin))
    except (description.DescriptionError, OSError, ValueError, TypeError, struct.error) as error:
        sys.exit(f"{arguments.description}: {error}")


if __name__ == "__main__":
    main()
