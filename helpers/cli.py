"""The regression-companion command."""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path

from .data.folder import CHECKOUT, course_folder

DEFAULT_FOLDER = Path("regression-notebooks")


def copy_notebooks(folder: Path) -> None:
    """Copy the notebooks that `folder` lacks. One that is there is never touched."""
    packed = Path(__file__).parent / "notebooks"
    originals = packed if packed.is_dir() else CHECKOUT / "notebooks"
    if folder.resolve() == originals.resolve():
        return
    folder.mkdir(parents=True, exist_ok=True)
    copied = 0
    for original in sorted(originals.glob("[0-9][0-9]_*.ipynb")):
        target, content = folder / original.name, original.read_bytes()
        try:
            with target.open("xb") as file:
                file.write(content)
            copied += 1
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                print(f"Kept your {target.name}. For a fresh copy, rename it and run this again.")
    print(f"Copied {copied} notebooks to {folder.resolve()}.")


def open_lab(folder: Path, options: list[str]) -> None:
    """Run JupyterLab on `folder`, with its own defaults: a token, and this computer only."""
    from jupyterlab.labapp import main as lab

    if os.environ.get("COURSE_DATA"):  # kernels start in another folder
        os.environ["COURSE_DATA"] = str(course_folder().resolve())
    root, page = folder.resolve(), "/lab/tree/00_start_here.ipynb"
    lab([f"--ServerApp.root_dir={root}", f"--LabApp.default_url={page}", *options])


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="regression-companion",
        description=f"Copy the notebooks to ./{DEFAULT_FOLDER} and open them in JupyterLab. "
        "No file of yours is ever overwritten.",
        epilog="When opening, other options go to JupyterLab: --no-browser, --port=8890.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {version(top.prog)}")
    top.set_defaults(folder=DEFAULT_FOLDER)
    commands = top.add_subparsers(dest="command")
    for name, count, text in [
        ("open", "?", "copy the notebooks to FOLDER and open them (the default)"),
        ("copy", None, "only copy the notebooks to FOLDER"),
    ]:
        command = commands.add_parser(name, help=text, description=text)
        command.add_argument(
            "folder", metavar="FOLDER", nargs=count, type=Path, default=DEFAULT_FOLDER
        )
    text = "fetch the courses' own data files into the folder that the notebooks read"
    commands.add_parser("download", help=text, description=text)
    return top


def main(arguments: list[str] | None = None) -> int:
    options, for_jupyter = parser().parse_known_args(arguments)
    if for_jupyter and options.command in ("copy", "download"):
        parser().error(f"unrecognised arguments: {' '.join(for_jupyter)}")
    if options.command == "download":
        from .data.download import download

        if failed := download(course_folder()):
            print(f"Not downloaded: {', '.join(failed)}", file=sys.stderr)
        return 1 if failed else 0
    folder = options.folder.expanduser()
    try:
        copy_notebooks(folder)
    except OSError as error:
        print(f"Cannot copy the notebooks to {folder}: {error}", file=sys.stderr)
        return 1
    if options.command != "copy":
        open_lab(folder, for_jupyter)
    return 0


if __name__ == "__main__":
    sys.exit(main())
