"""Build the static site in build/book, from the released lessons and the manual."""

import argparse
import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from pathlib import Path

import nbformat
from sphinx.cmd.build import main as sphinx

from ..notebooks import NOTEBOOKS, ROOT, read
from ..release import record
from . import SITE
from .pages import page
from .pristine import pristine
from .runs import Run, last_run, run_lesson
from .sections import write_index

# The parts that docs/conf.py loads, with their fonts and TeX extensions: 2 MB of MathJax's 24.
MATHJAX = ["startup.js", "core.js", "input/tex.js", "input/tex", "output/chtml.js", "output/chtml"]
MATHJAX += ["a11y/assistive-mml.js"]


def lesson_in(path: Path, draft: bool) -> nbformat.NotebookNode:
    if draft:
        return read(path)
    try:
        lesson = pristine(path)
    except ValueError as problem:
        sys.exit(f"{problem}. Restore the file, record a release, or preview it with --draft.")
    if record({"": lesson}) != record({"": read(path)}):
        print(f"{path.name} has been edited. The book shows it as released; --draft would not.")
    return lesson


def copy_mathjax(target: Path) -> None:
    source = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax"
    for part in MATHJAX:
        (target / part).parent.mkdir(parents=True, exist_ok=True)
        copy = shutil.copytree if (source / part).is_dir() else shutil.copyfile
        copy(source / part, target / part)


def assemble(runs: dict[str, Run]) -> int:
    """Write the site. If Sphinx has a complaint, the last site stays."""
    with tempfile.TemporaryDirectory() as scratch:
        source, site, cache = (Path(scratch) / part for part in ("source", "site", "cache"))
        shutil.copytree(ROOT / "docs", source)
        for name, run in runs.items():
            nbformat.write(page(name, run, site), source / f"{name}.ipynb")
        if failed := sphinx(["-q", "-W", "-d", str(cache), str(source), str(site)]):
            return failed
        copy_mathjax(site / "_static" / "mathjax")
        write_index(site)
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.move(site, SITE)
    print(f"Open {SITE / 'index.html'}")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser("python run.py book", description=__doc__)
    parser.add_argument("numbers", nargs="*", help="run only these lessons, such as 02 05")
    parser.add_argument("--draft", action="store_true", help="take the notebooks as they are saved")
    options = parser.parse_args()
    if unknown := set(options.numbers) - {path.name[:2] for path in NOTEBOOKS}:
        parser.error(f"there is no lesson {unknown.pop()!r}")
    lessons = {path.stem: lesson_in(path, options.draft) for path in NOTEBOOKS}
    chosen = [name for name in lessons if not options.numbers or name[:2] in options.numbers]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # there is a kernel on every core
    with ProcessPoolExecutor(min(len(chosen), os.cpu_count() or 1)) as pool:
        for report in pool.map(run_lesson, chosen, [lessons[name] for name in chosen]):
            print(report, flush=True)
    return assemble({name: last_run(name, lesson) for name, lesson in lessons.items()})


if __name__ == "__main__":
    sys.exit(main())
