"""What the checks against real frameworks share: running pglass and reporting."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SAMPLES = PROJECT / "resources" / "samples"
CORPUS = PROJECT.parent / "shared" / "corpus"


def pglass(*arguments: str | Path) -> bytes:
    """Run the pglass that the command line names, and give its output."""
    done = subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode())
    return done.stdout


def run(*checks: Callable[[Path], str]) -> None:
    """Run each check in a folder of its own, or those that are named after the program."""
    if len(sys.argv) < 2:
        sys.exit(f"usage: {sys.argv[0]} PGLASS [CHECK...]")
    for check in checks:
        if check.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            with tempfile.TemporaryDirectory() as folder:
                print(f"{check.__name__}: {check(Path(folder))}", flush=True)
