"""One run of a checking program."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence


@dataclass(frozen=True)
class Job:
    name: str
    command: Sequence[str | Path]
    folder: Path

    def findings(self) -> str:
        """What the program has to complain of; empty when it is content."""
        # A Node.js that is not Debian's does not look where Debian keeps ESLint's modules.
        environment = os.environ | {"NODE_PATH": "/usr/share/nodejs"}
        done = subprocess.run(
            self.command, cwd=self.folder, env=environment, capture_output=True, text=True, errors="replace"
        )
        if done.returncode == 0:
            return ""
        return (done.stdout + done.stderr).strip() or f"exited with {done.returncode}"
