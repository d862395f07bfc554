"""Every lesson and its sliders alone, and while another program keeps each other core busy."""

import json
from pathlib import Path
from time import perf_counter

from nbformat.v4 import new_code_cell

from helpers.teaching.sliders import ON_SHOW, Explorer
from tools.notebooks import NOTEBOOKS, ROOT, execute, read

from .measure import figure, header, row, verdict
from .shared import TARGET, other_cores_busy

MOST_POSITIONS = 20  # of one control


def sweep(explorer: Explorer) -> float:
    """The seconds that the kernel takes to answer each control from end to end."""
    start = perf_counter()
    for control in explorer.controls.values():
        home, count = control.index, len(control.options)
        for index in [*range(0, count, 1 + count // MOST_POSITIONS), home]:
            control.index = index
    return perf_counter() - start


def print_sweeps() -> None:
    """This runs in the lesson's kernel, after its last cell."""
    print(json.dumps([sweep(explorer) for explorer in ON_SHOW]))


def seconds(path: Path) -> list[float]:
    """The time of a lesson and then of each of its figures, in a kernel that has cached nothing."""
    notebook, start = read(path), perf_counter()
    code = f"import sys; sys.path.append({str(ROOT)!r}); import {__name__} as b; b.print_sweeps()"
    notebook.cells.append(cell := new_code_cell(code))
    execute(notebook)
    sweeps = json.loads(cell.outputs[-1].text)
    return [perf_counter() - start - sum(sweeps), *sweeps]


def main() -> None:
    ratios = "Sliders, shared ÷ alone", "Whole lesson"
    header("Lesson", "Sweeps alone (s)", *ratios, f"Target {TARGET}×")
    for path in NOTEBOOKS:
        alone = seconds(path)
        with other_cores_busy():
            whole, *sliders = (shared / own for shared, own in zip(seconds(path), alone))
        cells = figure(sum(alone[1:])), ", ".join(f"{r:.2f}×" for r in sliders), f"{whole:.2f}×"
        row(path.name[:2], *cells, verdict(max(whole, *sliders) <= TARGET))
