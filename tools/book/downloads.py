"""A lesson's notebook, for the reader to take away."""

import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers.workspace.short_cells import shortened

LINKS = """
<p class="download"><a href="notebooks/{0}.ipynb" download>Download this notebook</a>
(or <a href="notebooks/short/{0}.ipynb" download>its short form</a>, for VS Code) to have your own
code checked. It needs <a href="install.html">the package</a>.</p>
"""


def write(notebook: NotebookNode, path: Path) -> None:
    """Write the file, and beside it the script that docs/_static/downloads.js needs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = nbformat.writes(notebook) + "\n"
    path.write_text(text, encoding="utf-8")
    script = f"document.currentScript.notebook = {json.dumps(text)};"
    path.with_suffix(".ipynb.js").write_text(script, encoding="utf-8")


def offer(name: str, notebook: NotebookNode, site: Path) -> str:
    """Put both forms into the site, and return the paragraph that links to them."""
    short = shortened(notebook)
    for cell in short.cells:
        cell.get("outputs", []).clear()  # a second set of pictures would be a tenth of the site
    write(notebook, site / "notebooks" / f"{name}.ipynb")
    write(short, site / "notebooks" / "short" / f"{name}.ipynb")
    return LINKS.format(name)
