"""A form of the lessons for editors that fold no cell, such as VS Code.

Each long drawing cell is reduced to its title and a call, which runs the same code from the
record of its release.
"""

import re
from copy import deepcopy

from IPython import get_ipython
from nbformat import NotebookNode

from .history import Origin
from .stills import OURS

CALL = 'from helpers.workspace.short_cells import run_cell\n\nrun_cell("{}", "{}", "{}")'
ANY_CALL = re.compile(re.escape(CALL).replace(r"\{\}", r"([\w.-]+)"))


def code_of(lesson: str, cell_id: str, version: str) -> str:
    """What follows the title in that release's cell."""
    for cell in Origin(lesson, version).cells:
        if cell.id == cell_id:
            return cell.source.partition("\n")[2]
    raise ValueError(f"cell_id: version {version} of {lesson} has no cell {cell_id!r}")


def run_cell(lesson: str, cell_id: str, version: str) -> None:
    """Run a lesson's cell among this notebook's variables."""
    shell, code = get_ipython(), code_of(lesson, cell_id, version)
    name = shell.compile.cache(code)  # lets a traceback show the lines
    exec(compile(code, name, "exec"), shell.user_ns)


def shortened(lesson: NotebookNode) -> NotebookNode:
    lesson, stamp = deepcopy(lesson), lesson.metadata[OURS]
    for cell in lesson.cells:
        title, _, code = cell.source.partition("\n")
        if "hide-input" in cell.metadata.get("tags", []) and code.count("\n") > CALL.count("\n"):
            cell.source = f"{title}\n{CALL.format(stamp['lesson'], cell.id, stamp['version'])}"
    return lesson


def in_full(notebook: NotebookNode) -> NotebookNode:
    """A copy with the code in place of each call, and with all else as the student left it."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        cell.source = ANY_CALL.sub(lambda call: code_of(*call.groups()), cell.source)
    return notebook
