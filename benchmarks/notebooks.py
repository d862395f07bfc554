"""Whole notebooks, each in a fresh kernel, their update, and the import of the package."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from helpers.workspace.history import cells_of
from tools.notebooks import NOTEBOOKS, ROOT, execute, read

from .measure import figure, header, row, timed


def seconds_to_update() -> float:
    """The whole command, on the notebooks of the first release."""
    with tempfile.TemporaryDirectory() as folder:
        for name in cells_of("0.1.0"):
            show = ["git", "show", f"c4a45df:notebooks/{name}.ipynb"]
            Path(folder, f"{name}.ipynb").write_bytes(subprocess.check_output(show, cwd=ROOT))
        command = [sys.executable, "-m", "helpers.cli", "update", folder]
        return timed(partial(subprocess.check_output, command), budget=1e-9)[0]


def main() -> None:
    header("Job", "Seconds")
    total = 0.0
    for path in NOTEBOOKS:
        seconds = timed(partial(execute, read(path)))[0]
        total += seconds
        row(f"`{path.stem}`", figure(seconds))
    row("**all notebooks**", f"**{figure(total)}**")
    row("`update`, on ten notebooks of 0.1.0", figure(seconds_to_update()))
    for code in "pass", "import helpers", "from helpers import ridge", "from helpers import *":
        start = partial(subprocess.run, [sys.executable, "-c", code], check=True)
        row(f'`python -c "{code}"`', figure(timed(start, 2)[0]))
