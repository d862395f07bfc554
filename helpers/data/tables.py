"""The one reader of tables: delimited text as people save it, .npy and .mat."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..methods.arguments import Array, within_limit
from .arrays import read_mat, read_npy
from .folder import FilePath, existing_file

MAX_ROWS = 1_000_000
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-"}
NUMBER = re.compile(r"[+-]?(\d+(\.\d*|,\d+)?|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
UNIT = re.compile(r"\s*(\(.*?\)|\[.*?\])")
COMMENT = re.compile(r"(?:#(?!N/A|[A-Z/0]+[!?])|%|//)\s*")  # #DIV/0! is a cell, not a comment


@dataclass(frozen=True)
class Table:
    """Cells as text, with their column names (if any) and the file's own row numbers."""

    file: str
    names: list[str]
    cells: list[list[str]]
    row_numbers: Sequence[int]
    decimal: str = "."

    @property
    def width(self) -> int:
        return len(self.cells[0])

    def find(self, *names: str) -> int | None:
        """The column whose name is, or else contains, one of these words."""
        found = [j for j, name in enumerate(self.names) if name in names] or [
            j for j, name in enumerate(self.names) if set(re.split(r"[\W_]+", name)) & set(names)
        ]
        if len(found) > 1:
            raise ValueError(f"{self.file}: more than one column could be {names[0]}; keep one")
        return found[0] if found else None

    def numeric_columns(self) -> list[int]:
        """The columns that hold numbers, less a row index without a name."""
        columns = [j for j in range(self.width) if any(is_number(row[j]) for row in self.cells)]
        return [j for j in columns if j or self.names[:1] not in ([""], ["id"], ["index"])]

    def numbers(self, column: int, gaps: bool = False) -> Array:
        """One column as floats. A missing value is NaN if `gaps` is set, and else an error."""
        values = []
        for number, row in zip(self.row_numbers, self.cells):
            text = row[column].replace(self.decimal, ".")
            if gaps and text.lower() in MISSING:
                values.append(np.nan)
            elif is_number(text) and "," not in text and np.isfinite(float(text)):
                values.append(float(text))
            else:
                cause = "is missing" if text.lower() in MISSING else "is not a plain number"
                raise self.error(
                    number, f"the value {row[column]!r} in column {column + 1} {cause}"
                )
        return np.array(values)

    def error(self, row_number: int, cause: str) -> ValueError:
        return ValueError(f"{self.file}, row {row_number}: {cause}")


def is_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(text))


def read_table(path: FilePath) -> Table:
    path = existing_file(path, megabytes=100)
    if path.suffix.lower() not in (".npy", ".mat"):
        return read_text(path)
    names, array = read_mat(path) if path.suffix.lower() == ".mat" else ([], read_npy(path))
    if array.ndim != 2 or not array.size:
        raise ValueError(f"{path.name} must hold a table, but its array has shape {array.shape}")
    within_limit(path.name, max(array.shape), MAX_ROWS, "rows")
    cells = [[repr(value) for value in row] for row in array.astype(float).tolist()]
    return Table(path.name, names, cells, range(1, len(cells) + 1))


def split(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = " ".join(UNIT.sub("", line).split())
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    return [c.strip() for c in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def choose_separator(lines: list[str]) -> str:
    """The separator that cuts most lines into two or more numbers. "1,5 2,5" has two."""

    def score(separator: str) -> int:
        rows = [split(line, separator) for line in lines]
        return sum(sum(map(is_number, row)) >= 2 for row in rows)

    return max([";", "\t", "|", " ", ","], key=score)


def read_text(path: Path) -> Table:
    text = path.read_text(encoding="utf-8-sig", errors="replace").replace("−", "-")
    within_limit(path.name, text.count("\n"), MAX_ROWS, "rows")
    if "\0" in text:
        raise ValueError(f"{path.name} is not UTF-8 text; save it as CSV (UTF-8)")
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(' \t;,|"\x1a')]
    comments = [(n, m.string[m.end() :]) for n, s in lines if (m := COMMENT.match(s.lstrip()))]
    lines = [(n, re.sub(r"\s+#\s.*", "", s)) for n, s in lines if not COMMENT.match(s.lstrip())]
    separator = choose_separator([line for _, line in lines[-200:]])
    rows = [(n, split(line, separator)) for n, line in lines]
    filled = [row for _, row in rows if sum(map(is_number, row)) >= 2]
    if not filled:
        raise ValueError(f"{path.name}: no row holds two numbers, so this is not a data table")
    width = Counter(map(len, filled)).most_common(1)[0][0]
    filled = [row for row in filled if len(row) == width]
    numeric = [j for j in range(width) if 2 * sum(is_number(r[j]) for r in filled) > len(filled)]

    def is_data(row: list[str]) -> bool:
        cells = [row[j] for j in numeric if j < len(row)]
        return any(map(is_number, cells)) and all(
            is_number(c) or c.lower() in MISSING for c in cells
        )

    start = next((i for i, (_, row) in enumerate(rows) if is_data(row) and len(row) > 1), 0)
    while start and is_data(rows[start - 1][1]):  # a first row that has lost its last cell
        start -= 1
    above, body = rows[:start], rows[start:]
    last = above[-1][1] if above else [""]
    if NUMBER.match(last[0]) or (len(last) == width and any(is_number(last[j]) for j in numeric)):
        raise ValueError(
            f"{path.name}, row {above[-1][0]}: this mixes numbers and text, so it may be "
            "a title or a mistyped row; correct it, or start it with #"
        )
    notes = [(n, split(line, separator)) for n, line in comments if n < body[0][0]]
    counted = [row[0] for _, row in body] == [str(i + 1) for i in range(len(body))]
    names = column_names([row for _, row in notes + above], width, counted)
    if not names and len(body) > 1 and body[0][1][-2:] == ["0", "1"] and body[0][1][:-2] == [""]:
        names, body = ["", "x", "y"], body[1:]  # the header of a data frame without names
    if separator == "," and names[-1:] == [""] and width - 1 in numeric:
        raise ValueError(
            f"{path.name}, row {body[0][0]}: it has more numbers than the header has names; "
            "with decimal commas, separate the cells by semicolons"
        )
    for n, row in body:
        if len(row) < width and separator != " ":
            row.extend([""] * (width - len(row)))
        if len(row) < width or any(row[width:]):
            raise ValueError(
                f"{path.name}, row {n}: it has {len(row)} cells, but the other rows have {width}"
            )
    cells, row_numbers = [row[:width] for _, row in body], [n for n, _ in body]
    return Table(path.name, names, cells, row_numbers, decimal_mark(path.name, body, separator))


def column_names(rows_above: list[list[str]], width: int, counted: bool) -> list[str]:
    """The nearest row above the data that names the columns, in lower case and without units.

    If one name is lacking it is the last, unless the first column counts the rows, as R's does.
    """
    for row in reversed(rows_above):
        names = [UNIT.sub("", cell).strip("'").lower() for cell in row]
        if sum(map(bool, names)) >= 2 and len(names) >= width - 1 and not any(names[width:]):
            return ["", *names] if counted and len(names) < width else [*names, ""][:width]
    return []


def decimal_mark(file: str, body: list[tuple[int, list[str]]], separator: str) -> str:
    """A point or a comma, whichever the numbers use. Refuses what could be read in two ways."""
    cells = [(n, cell) for n, row in body for cell in row if is_number(cell)]
    points, commas = ([(n, cell) for n, cell in cells if mark in cell] for mark in ".,")
    if points and commas:
        n, cell = min(points, commas, key=len)[0]
        raise ValueError(f"{file}, row {n}: {cell!r} has another decimal mark than other numbers")
    # Where semicolons separate the cells a comma is decimal, and elsewhere a point is.
    unusual = points if separator == ";" else commas
    if unusual and all(THOUSANDS.fullmatch(cell) for _, cell in unusual):
        n, cell = unusual[0]
        raise ValueError(
            f"{file}, row {n}: {cell!r} may have a decimal mark or a thousands separator; "
            "save it with commas between the cells, decimal points and no thousands separators"
        )
    return "," if commas else "."
