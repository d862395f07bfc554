"""Build the static site in build/book from the stored notebooks and the manual."""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from sphinx.cmd.build import main as sphinx

from .notebooks import NOTEBOOKS, ROOT, read


def jupyter_anchor(title: str) -> str:
    """The anchor that JupyterLab gives a heading, so that one link works there and in the book."""
    return title.replace(" ", "-")


def with_alt_texts(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """Move each picture's alt text to its cell's metadata, where myst-nb looks for it."""
    for cell in notebook.cells:
        pictures = [o.get("metadata", {}).get("image/png") for o in cell.get("outputs", [])]
        if any(pictures):
            cell.metadata.mystnb = {"image": {"alt": " ".join(p["alt"] for p in pictures if p)}}
    return notebook


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(shutil.copytree(ROOT / "docs", Path(scratch) / "source"))
        for path in NOTEBOOKS:
            nbformat.write(with_alt_texts(read(path)), source / path.name)
        site = Path(scratch) / "site"
        failed = sphinx(
            ["-q", "-W", "-d", str(Path(scratch) / "cache"), str(source), str(site / "book")]
        )
        if not failed:
            shutil.rmtree(ROOT / "build" / "book", ignore_errors=True)
            shutil.copytree(site / "book", ROOT / "build" / "book")
            print(f"Open {ROOT / 'build' / 'book' / 'index.html'}")
    return failed


if __name__ == "__main__":
    sys.exit(main())
