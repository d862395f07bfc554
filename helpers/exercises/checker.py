"""Run a student's function on seeded inputs, and explain what went wrong."""

import dis
import inspect
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from io import StringIO
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import issparse

from .catalogue import EXERCISES
from .exercise import Case, Exercise, Mistake
from .feedback import Feedback, listing


@dataclass(frozen=True)
class Outcome:
    """What one call did. `array` is the returned value as floats, if it can be read so."""

    value: Any = None
    array: np.ndarray | None = None
    error: BaseException | None = None
    changed: str | None = None
    printed: str = ""


def differs(before: Any, after: Any) -> bool:
    return isinstance(before, np.ndarray) and not np.array_equal(before, after)


def run(exercise: Exercise, function: Callable[..., Any], case: Case) -> Outcome:
    arguments, printed = deepcopy(case), StringIO()
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(printed):
            value = function(*arguments.values())
    except (Exception, SystemExit) as error:
        return Outcome(error=error, printed=printed.getvalue())
    changed = next((k for k in case if differs(case[k], arguments[k])), None)
    value = value.toarray() if issparse(value) else value
    try:
        numbers = exercise.read(value) if exercise.read else value
        array = None if value is None or np.iscomplexobj(numbers) else np.asarray(numbers, float)
    except (TypeError, ValueError, OverflowError):
        array = None
    return Outcome(value, array, None, changed, printed.getvalue())


def close(got: np.ndarray, wanted: np.ndarray, tolerance: float) -> bool:
    size = np.abs(wanted[np.isfinite(wanted)]).max(initial=1e-3)
    return got.shape == wanted.shape and np.allclose(got, wanted, 0, tolerance * size, True)


def agree(exercise: Exercise, case: Case, got: Outcome, wanted: Outcome) -> bool:
    """Whether two calls gave the same answer, or failed in the same way."""
    if got.array is None or wanted.array is None:
        return got.error is not None and type(got.error) is type(wanted.error)
    a, b = got.array, wanted.array
    if exercise.measure and a.shape == b.shape and np.isfinite([a, b]).all():
        a, b = (np.asarray(exercise.measure(v, *case.values()), float) for v in (a, b))
    return close(a, b, exercise.tolerance)


class Call(NamedTuple):
    case: Case
    got: Outcome
    wanted: Outcome
    right: bool


def try_cases(exercise: Exercise, function: Callable[..., Any]) -> list[Call]:
    calls = []
    for case in exercise.cases(np.random.default_rng(0)):
        got, wanted = run(exercise, function, case), run(exercise, exercise.answer, case)
        if wanted.error:
            raise wanted.error
        calls.append(Call(case, got, wanted, agree(exercise, case, got, wanted)))
    return calls


def explains(mistake: Mistake, exercise: Exercise, calls: list[Call]) -> bool:
    """Whether this mistake accounts for every call. A crash alone could have many causes."""
    wrong = [call for call in calls if not call.right]
    if all(call.got.array is None for call in wrong):
        return False
    if symptom := mistake.symptom:
        return all(
            c.got.array is not None and symptom(c.got.array, *c.case.values()) for c in wrong
        )
    return all(
        agree(exercise, c.case, c.got, run(exercise, mistake.function, c.case)) for c in calls
    )


def describe_error(error: BaseException) -> str:
    """The error, with the last line of the student's own code that it passed through."""
    text = f"your function raised {type(error).__name__}: {str(error)[:500]}"
    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first is `run`
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    if own and own[-1].line:
        text += f"\n\nIt happened in {own[-1].name}, line {own[-1].lineno}:\n    {own[-1].line}"
    return text


def describe(got: Outcome, wanted: Outcome) -> str:
    if got.error is not None:
        return describe_error(got.error)
    if got.changed:
        return f"your function changed its argument {got.changed}. Work on a copy of it."
    if got.value is None:
        return "your function returned None. Is a return statement missing?"
    if got.array is None or wanted.array is None:
        return f"your function returned a {type(got.value).__name__} of an unexpected form."
    if got.array.shape != wanted.array.shape:
        return f"your result has shape {got.array.shape}, but {wanted.array.shape} is expected."
    if not np.isfinite(got.array).all():
        return "your result contains NaN or infinity. Look for 0/0, an overflow or an empty mean."
    return "your result differs from the expected one."


def is_empty(function: Callable[..., Any]) -> bool:
    """Whether the body is only a docstring, `pass` or `...`."""
    idle = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
    return inspect.isfunction(function) and all(i.opname in idle for i in dis.Bytecode(function))


def check(exercise: str, function: Callable[..., Any]) -> Feedback:
    """Feedback on a student's `function` for the named exercise, with `.passed`."""
    if exercise not in EXERCISES:
        raise ValueError(f"exercise must be one of {', '.join(EXERCISES)}, but is {exercise!r}")
    if not callable(function):
        raise ValueError("function must be the function itself: check(name, f), not f(...)")
    task = EXERCISES[exercise]
    calls = try_cases(task, function)
    first = calls[0].got
    if isinstance(first.error, NotImplementedError) or (first.value is None and is_empty(function)):
        return Feedback(exercise, "not attempted", "not attempted yet.")
    failures = [call for call in calls if call.got.changed or not call.right]
    if not failures:
        return Feedback(exercise, "passed", f"right on all {len(calls)} inputs.")

    case, got, wanted, _ = failures[0]
    parts = [describe(got, wanted)]
    exact_first = sorted(task.mistakes, key=lambda mistake: mistake.symptom is not None)
    mistake = next((m for m in exact_first if explains(m, task, calls)), None)
    if mistake:
        parts.append(f"This matches a known mistake: {mistake.name}.\n{mistake.hint}")
    parts.append(f"It fails on {len(failures)} of {len(calls)} inputs. The first:\n{listing(case)}")
    results = {"expected": wanted.array}
    if got.error is None:
        results["returned"] = got.value if got.array is None else got.array
    parts.append(listing(results))
    if task.measure:
        parts.append("(Any answer that is as good as the expected one passes.)")
    if got.printed:
        parts.append(f"On this input your function printed:\n{got.printed[:1000].rstrip()}")
    return Feedback(exercise, "failed", "\n\n".join(parts), mistake and mistake.name)
