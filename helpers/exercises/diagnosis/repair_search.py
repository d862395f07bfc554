"""Try one small edit after another on a copy of an attempt. This runs as a program of its own."""

import ast
import faulthandler
import json
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from ..exercise import Case, Cause, Exercise, Function
from ..trials import Outcome, agree, judged, run
from . import slips
from .by_arguments import length

SECONDS = 3  # for the search of one edit, since the student is waiting
Definition = ast.FunctionDef | ast.Lambda


class Job(NamedTuple):
    exercise: Exercise
    cases: list[tuple[Case, Outcome]]  # each with the right result
    mistakes: list[list[Outcome]]  # for each known mistake, its result on each case
    trees: dict[str, Definition]  # "_attempt", and the functions that it calls
    scope: dict[str, Any]  # the other names that they use
    patience: float  # seconds for one call


class Edit(NamedTuple):
    """Setting parent.field to `value` puts `new` in the place of `old`, or moves `old`."""

    parent: ast.AST
    field: str
    value: Any
    old: Any
    new: ast.AST | str


def edits_of(tree: Definition, kind: Any) -> Iterator[Edit]:
    names = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and n.id != "_"]
    stored = [name.id for name in names if isinstance(name.ctx, ast.Store)]
    variables = [*dict.fromkeys([n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)] + stored)]
    for parent in reversed(list(ast.walk(tree))):  # the smallest pieces first
        for field, value in () if slips.is_literal(parent) else ast.iter_fields(parent):
            if kind is slips.other_indentations:
                for node, side, body in kind(value) if isinstance(value, list) else ():
                    yield Edit(parent, field, body, node, side)
                continue
            for i, node in enumerate(value if isinstance(value, list) else [value]):
                for new in kind(node, variables) if isinstance(node, ast.expr | ast.stmt) else ():
                    whole = [*value[:i], new, *value[i + 1 :]] if isinstance(value, list) else new
                    yield Edit(parent, field, whole, node, new)


def quoted(node: ast.AST) -> str:
    return "`" + re.sub(r"\b_n\b", "n", ast.unparse(ast.fix_missing_locations(node))) + "`"


def in_words(edit: Edit) -> str:
    if isinstance(edit.new, str):
        return f"{quoted(edit.old)} belongs {edit.new} the loop"
    if isinstance(edit.new, ast.Pass):
        return f"{quoted(edit.old)} should not be there"
    small = isinstance(edit.old, ast.Name | ast.Constant) or slips.is_literal(edit.old)
    context = f"in {quoted(edit.parent)}, " if small and not hasattr(edit.parent, "body") else ""
    return f"{context}{quoted(edit.old)} should be {quoted(edit.new)}"


def as_edited(job: Job) -> Function | None:
    """The attempt, as its trees are now. An edit need not be valid Python."""
    scope: dict[str, Any] = {"np": np} | job.scope
    try:
        for name, tree in job.trees.items():
            if isinstance(tree, ast.Lambda):
                scope[name] = eval(ast.unparse(ast.fix_missing_locations(tree)), scope)
            else:
                exec(compile(ast.fix_missing_locations(ast.Module([tree], [])), "", "exec"), scope)
                scope[name] = scope[tree.name]
    except Exception:
        return None
    return scope["_attempt"]


def standing(job: Job) -> str:
    """Whether the edited attempt is "right", "nearer" with one known mistake left, or "wrong"."""
    if not (attempt := as_edited(job)):
        return "wrong"
    right, left = True, job.mistakes
    for i, (case, wanted) in enumerate(job.cases):
        attempt.__globals__["_n"] = length(case)
        got = run(job.exercise, attempt, case, job.patience)
        right = right and judged(job.exercise, case, got, wanted).right
        left = [results for results in left if agree(job.exercise, case, got, results[i])]
        if got.changed or not (right or left):
            return "wrong"
    return "right" if right else "nearer"


@contextmanager
def applied(edit: Edit) -> Iterator[None]:
    before = getattr(edit.parent, edit.field)
    setattr(edit.parent, edit.field, edit.value)
    yield
    setattr(edit.parent, edit.field, before)


def tried_edits(job: Job, seconds: float) -> Iterator[tuple[Edit, str]]:
    deadline = monotonic() + seconds
    # Where many answers are right, an arbitrary further term lands on one of them too easily.
    kinds = [k for k in slips.KINDS if k is not slips.missing_terms or not job.exercise.measure]
    for edit in (e for kind in kinds for t in job.trees.values() for e in edits_of(t, kind)):
        if monotonic() > deadline:
            return
        with applied(edit):
            result = standing(job)
        yield edit, result


def best_repair(job: Job) -> Cause | None:
    """One edit that makes the attempt right, or two of which the first leaves a known mistake."""
    nearer = []
    for edit, result in tried_edits(job, SECONDS) if standing(job) == "wrong" else ():
        if result == "right":
            place = f"With this one change in line {edit.old.lineno}"
            return Cause(in_words(edit), f"{place}, your function is right on every input.")
        nearer += [edit] * (result == "nearer")
    for first in nearer[:2]:
        words = in_words(first)
        with applied(first):
            for second, result in tried_edits(job._replace(mistakes=[]), SECONDS / 2):
                if result == "right":
                    hint = "With these two changes, your function is right on every input."
                    return Cause(f"{words}; and then {in_words(second)}", hint)
    return None


def answer_the_checker() -> None:
    job, lstsq = pickle.load(sys.stdin.buffer), np.linalg.lstsq
    # LAPACK's least squares never comes back from an infinity. For other hangs there is the exit.
    vars(np.linalg)["lstsq"] = lambda A, *rest, **k: lstsq(np.asarray_chkfinite(A), *rest, **k)
    faulthandler.dump_traceback_later(3 * SECONDS, exit=True)
    if cause := best_repair(job):
        print("REPAIR", json.dumps(cause))


if __name__ == "__main__":
    answer_the_checker()
