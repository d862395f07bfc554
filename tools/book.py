"""Build the static site in build/book from the stored notebooks and the manual."""

import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import main as sphinx

from .notebooks import NOTEBOOKS, ROOT


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(shutil.copytree(ROOT / "docs", Path(scratch) / "source"))
        for notebook in NOTEBOOKS:
            shutil.copy(notebook, source)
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
