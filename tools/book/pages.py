"""Turn a lesson that has been run into a page for someone who has no kernel."""

import re
import shutil
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output

from helpers.teaching.sliders import WAKE
from helpers.workspace.merge import tags

from .downloads import offer
from .figures import slider_figure, still_figure
from .runs import Run

LIVE_TAGS = {"live-only", "answer", "results", "settings", "own-data"}
LIVE_TEXT = re.compile(r"<!-- live -->.*?<!-- /live -->", re.DOTALL)
NOT_ATTEMPTED = "○"  # how the checker's verdict on a stub begins


def outputs_for_reading(
    cell: NotebookNode, sliders: Iterator[dict[str, Any]], folder: Path
) -> Iterator[NotebookNode]:
    """A slider's outputs are a note, which stands for its controls, and then its picture."""
    outputs = iter(cell.outputs)
    for output in outputs:
        data = output.get("data", {})
        if data.get("text/plain") == WAKE:
            html = slider_figure(next(outputs), next(sliders), folder)
            yield new_output("display_data", {"text/html": html})
        elif "image/png" in data:
            yield new_output("display_data", {"text/html": still_figure(output, folder)})
        elif not data.get("text/plain", "").startswith(NOT_ATTEMPTED):
            yield output


def page(name: str, run: Run, site: Path) -> NotebookNode:
    """The notebook for Sphinx to render. Its pictures and downloads go straight into `site`."""
    (folder := site / "figures" / name).mkdir(parents=True)
    for frame in run.frames:
        shutil.copyfile(frame, folder / frame.name)
    notebook, sliders = deepcopy(run.notebook), iter(run.sliders)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LIVE_TEXT.sub("", cell.source)
        else:
            cell.source = cell.source.replace("# @title ", "# ", 1)
            cell.outputs = list(outputs_for_reading(cell, sliders, folder))
        if "setup" in tags(cell):
            cell.metadata.tags = [*tags(cell), "hide-input"]
        elif "solution" in tags(cell):  # its output is the fold; its input only asks for that
            cell.metadata.tags = ["remove-input"]
    notebook.cells = [c for c in notebook.cells if c.source.strip() and not LIVE_TAGS & {*tags(c)}]
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n{offer(name, run.notebook, site)}{rest}"
    return notebook
