"""A lesson as it was released, whatever has since been typed into its file."""

from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.workspace.history import cells_of
from helpers.workspace.merge import originals_of, tags
from helpers.workspace.stills import OURS

from ..notebooks import read
from ..release import VERSION

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}


def pristine(path: Path) -> NotebookNode:
    """The cells of this version's record. The file gives only their tags, which it lacks."""
    saved, released = read(path).cells, cells_of(VERSION).get(path.stem)
    if released is None:
        raise ValueError(f"{path.name} is not part of version {VERSION}")
    pairs = zip(saved, originals_of(saved, released))
    tags_of = {original.id: tags(cell) for cell, original in pairs if original}
    cells = []
    for cell in released:
        if cell.id not in tags_of:
            raise ValueError(f"{path.name} has lost its cell {cell.id!r} of version {VERSION}")
        kinds = tags_of[cell.id]
        metadata = ({"tags": kinds} if kinds else {}) | (FOLDED if "hide-input" in kinds else {})
        new = new_code_cell if cell.cell_type == "code" else new_markdown_cell
        cells.append(new(cell.source, id=cell.id, metadata=metadata))
    stamp = {"lesson": path.stem, "version": VERSION}
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL, OURS: stamp})
