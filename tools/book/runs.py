"""Run a lesson for the book, and keep its outputs and frames in build/runs/NAME."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode

from ..notebooks import ROOT, execute, read, stand_in_data
from ..refresh import make_static

RUNS = ROOT / "build" / "runs"


class Run(NamedTuple):
    notebook: NotebookNode
    sliders: list[dict[str, Any]]  # in the order of the notebook, as `frames.save` describes them
    frames: list[Path]


def run_lesson(name: str, notebook: NotebookNode) -> str:
    """Run it on stand-in data and in an empty folder, so that nothing of the user's gets in."""
    shutil.rmtree(folder := RUNS / name, ignore_errors=True)
    (frames := folder / "frames").mkdir(parents=True)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    code = f"__import__('sys').path.append({str(ROOT)!r}); import tools.book.frames as _frames"
    notebook.cells.append(
        nbformat.v4.new_code_cell(f"{code}; _frames.save_all({prose!r}, {str(frames)!r})")
    )
    with stand_in_data(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        execute(notebook, Path(empty), timeout=1200)  # that one cell draws thousands of frames
    notebook.cells.pop()
    make_static(notebook)
    nbformat.write(notebook, folder / "lesson.ipynb")
    return f"{name}: {len(list(frames.iterdir())):,} frames"


def last_run(name: str, lesson: NotebookNode) -> Run:
    """The lesson's latest run or, if it has had none, the lesson without outputs."""
    folder = RUNS / name
    if not (folder / "lesson.ipynb").exists():
        for cell in lesson.cells:
            cell.get("outputs", []).clear()
        return Run(lesson, [], [])
    sliders = json.loads((folder / "sliders.json").read_bytes())
    return Run(read(folder / "lesson.ipynb"), sliders, list((folder / "frames").iterdir()))
