"""Put a student's work into the new version of a lesson, each piece in its place."""

from collections import defaultdict
from copy import deepcopy
from difflib import get_close_matches

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from . import edits
from .definitions import Definitions, statements
from .history import Origin
from .short_cells import in_full
from .stills import OURS, WIDGET_VIEW

Cell = NotebookNode
FROM_LESSON = "from-lesson"  # the tag of a carried cell whose code is ours
LEFT_OVER = (
    "## From your earlier version\n\n"
    "You wrote the following in cells of version {} that this lesson no longer has."
)


def tags(cell: Cell) -> list[str]:
    return cell.metadata.get("tags", [])


def is_for_answers(cell: Cell) -> bool:
    """Whether this cell of ours is there for the student to write in."""
    return bool({"exercise", "answer"} & set(tags(cell)))


def likeness(original: Cell, cell: Cell) -> float:
    """The share of our cell's unindented lines, such as its `def`s, that this cell has too."""
    ours = {line for line in original.source.splitlines() if line[:1].strip()}
    same = ours & set(cell.source.splitlines())
    return len(same) / len(ours) if cell.cell_type == original.cell_type else 0


def originals_of(cells: list[Cell], released: list[Cell]) -> list[Cell | None]:
    """For each cell of the student's, the one of ours that it once was: by id, else by content."""
    unclaimed = {(cell.id, cell.cell_type): cell for cell in released}
    found = [unclaimed.pop((cell.get("id"), cell.cell_type), None) for cell in cells]
    for original in unclaimed.values():
        scores = [0 if old else likeness(original, cell) for cell, old in zip(cells, found)]
        if max(scores, default=0) >= 0.5:
            found[scores.index(max(scores))] = original
    return found


class Merge:
    def __init__(self, origin: Origin, lesson: NotebookNode) -> None:
        self.origin, self.lesson = origin, deepcopy(lesson)
        self.by_id = {cell.id: cell for cell in self.lesson.cells}
        self.before: dict[str, list[Cell]] = defaultdict(list)
        self.after: dict[str, list[Cell]] = defaultdict(list)
        self.left_over: list[Cell] = []
        self.place = self.before[self.lesson.cells[0].id]  # where the next added cell goes
        code = [cell.source for cell in self.lesson.cells if cell.cell_type == "code"]
        self.definitions = Definitions({n for c in code for s in statements(c) for n in s.defines})

    def take(self, cell: Cell, original: Cell | None) -> None:
        """Carry over whatever in this cell is the student's."""
        if original is None:
            self.keep(cell, self.place)
            return
        successor = self.by_id.get(self.origin.id_today(original.id))
        if successor:
            self.place = self.after[successor.id]
        home = self.place if successor else self.left_over
        if successor and is_for_answers(successor):
            if cell.source.strip() != original.source.strip():
                self.replace(successor, cell, cell.source)
        elif cell.cell_type != "code":
            self.take_notes(cell, original, home)
        elif successor and "settings" in tags(successor):
            self.take_settings(cell, original, successor)
        else:
            self.take_code(cell, original.source, home)

    def keep(self, cell: Cell, home: list[Cell]) -> None:
        if cell.cell_type == "code":
            home += self.support(cell.source)
            cell.source = self.origin.with_imports_of_today(cell.source)
            for output in cell.outputs:  # a slider's picture shows once its dead widget is gone
                if "image/png" in output.get("data", {}):
                    output.data.pop(WIDGET_VIEW, None)
        home.append(cell)

    def support(self, source: str) -> list[Cell]:
        """A cell with the old lesson's definitions that this code needs, if it needs any."""
        if code := self.origin.with_imports_of_today(self.definitions.pass_theirs(source)):
            title = f"# What your next cell uses from version {self.origin.version} of the lesson"
            return [new_code_cell(f"{title}\n{code}", metadata={"tags": [FROM_LESSON]})]
        return []

    def replace(self, successor: Cell, cell: Cell, source: str) -> None:
        """Let the student's cell, with this source, take the place of ours."""
        cell.update(source=source, id=successor.id, metadata=cell.metadata | successor.metadata)
        self.keep(cell, self.before[successor.id])
        successor.update(self.before[successor.id].pop())

    def take_settings(self, cell: Cell, original: Cell, successor: Cell) -> None:
        settings, action = edits.split_settings(cell.source)
        old_settings, old_action = edits.split_settings(original.source)
        if settings != old_settings:
            chosen = {name for statement in statements(settings) for name in statement.defines}
            more = [s.text for s in statements(successor.source) if s.defines - chosen]
            self.replace(successor, new_code_cell(), "\n".join([settings, *more]))
        self.take_code(new_code_cell(action), old_action, self.place)

    def take_code(self, cell: Cell, ours: str, home: list[Cell]) -> None:
        added = edits.additions(ours, cell.source)
        version = self.origin.version
        if added is None:
            title = f"# Your changed copy of the lesson's cell from version {version}"
            copy = new_code_cell(f"{title}\n{cell.source}", metadata={"tags": [FROM_LESSON]})
            copy.outputs = cell.outputs
            self.keep(copy, home)
            return
        self.definitions.pass_ours(ours)
        if added:
            title = f"# Your lines from the lesson's cell in version {version}"
            self.keep(new_code_cell(f"{title}\n{added}"), home)

    def take_notes(self, cell: Cell, original: Cell, home: list[Cell]) -> None:
        """Put each note below the cell that now holds its paragraph."""
        prose = [cell for cell in self.lesson.cells if cell.cell_type == "markdown"]
        holders = {line: cell.id for cell in prose for line in cell.source.splitlines()}
        for paragraph, note in edits.notes(original.source, cell.source):
            kept = new_markdown_cell(f"**Your note:**\n\n{note}")
            pictures = {
                k: v for k, v in cell.get("attachments", {}).items() if "attachment:" in note
            }
            kept.update({"attachments": pictures} if pictures else {})
            # Short lines, such as </details>, recur and say nothing about the place.
            same = get_close_matches(paragraph, holders, 1, 0.8) if len(paragraph) > 40 else []
            (self.after[holders[same[0]]] if same else home).append(kept)

    def cells(self) -> list[Cell]:
        cells = [c for o in self.lesson.cells for c in (*self.before[o.id], o, *self.after[o.id])]
        if self.left_over:
            cells += [new_markdown_cell(LEFT_OVER.format(self.origin.version)), *self.left_over]
        seen = set(self.by_id)
        for cell in cells:
            if cell is not self.by_id.get(cell.get("id")):
                cell.id = cell.id if cell.get("id", "") not in {*seen, ""} else new_code_cell().id
                seen.add(cell.id)
        return cells


def merged(worked: NotebookNode, origin: Origin, lesson: NotebookNode) -> NotebookNode:
    """`lesson`, with all that the student added to the release that `worked` started from."""
    worked, merge = in_full(worked), Merge(origin, lesson)
    for cell, original in zip(worked.cells, originals_of(worked.cells, origin.cells)):
        merge.take(cell, original)
    merge.lesson.cells = merge.cells()
    merge.lesson.metadata.update(worked.metadata | {OURS: lesson.metadata[OURS]})
    return merge.lesson
