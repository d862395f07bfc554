"""Run the project's notebooks without a browser."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))


def read(path: Path) -> nbformat.NotebookNode:
    return nbformat.read(path, as_version=4)


@contextmanager
def stand_in_data() -> Iterator[None]:
    """Point the loaders, and those of any kernel started meanwhile, at an empty folder."""
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, COURSE_DATA=empty):
        yield


def execute(
    notebook: nbformat.NotebookNode, folder: Path = ROOT / "notebooks", timeout: int = 120
) -> None:
    """Run every cell in a fresh kernel that starts in `folder`, and store the outputs."""
    client = NotebookClient(
        notebook,
        timeout=timeout,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    client.execute(cwd=folder, stderr=subprocess.DEVNULL)
