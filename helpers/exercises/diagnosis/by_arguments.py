"""Causes that nobody declared, found by changing the arguments."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from ..exercise import Case, Cause, Function
from ..trials import agree, run
from .evidence import Evidence

LETTERS = {"tau": "τ", "sigma": "σ", "alpha": "α", "gamma": "γ", "epsilon": "ε"}
# What an attempt may use in place of a number v, when its first argument has n rows.
REAL_CHANGES: dict[str, Callable[[Any, int], Any]] = {
    "has the wrong sign": lambda v, n: -v,
    "is doubled": lambda v, n: 2 * v,
    "is halved": lambda v, n: v / 2,
    "is squared once too often": lambda v, n: v**2,
    "lacks a square": lambda v, n: v**0.5,
    "is inverted": lambda v, n: 1 / v,
    "has an extra factor n": lambda v, n: v * n,
    "has an extra factor 1/n": lambda v, n: v / n,
    "is replaced by 1 minus itself": lambda v, n: 1 - v,
}
WHOLE_CHANGES: dict[str, Callable[[Any, int], Any]] = {
    "is one too low": lambda v, n: v - 1,
    "is one too high": lambda v, n: v + 1,
}
ARRAY_CHANGES: dict[str, Callable[[Any, int], Any]] = {
    "is used with its mean subtracted": lambda v, n: v - v.mean(axis=0),
    "is read backwards": lambda v, n: v[::-1],
}


def length(case: Case) -> int:
    return next((len(v) for v in case.values() if isinstance(v, np.ndarray)), 1)


def with_changed(names: list[str], change: Callable[[Any, int], Any], case: Case) -> Case:
    return case | {name: change(case[name], length(case)) for name in names}


def with_swapped(a: str, b: str, case: Case) -> Case:
    return case | {a: case[b], b: case[a]}


def without_row(row: int, case: Case) -> Case:
    n = length(case)
    long = {k: v for k, v in case.items() if isinstance(v, np.ndarray) and len(v) == n}
    return case | {k: np.delete(v, row, axis=0) for k, v in long.items()}


def misreadings(example: Case) -> Iterator[tuple[str, Callable[[Case], Case]]]:
    for name, value in example.items():
        changes = {float: REAL_CHANGES, int: WHOLE_CHANGES, np.ndarray: ARRAY_CHANGES}
        for words, change in changes.get(type(value), {}).items():
            yield f"{LETTERS.get(name, name)} {words}", partial(with_changed, [name], change)
    numbers = [name for name, value in example.items() if isinstance(value, float)]
    for words, change in REAL_CHANGES.items() if len(numbers) > 1 else ():
        each = " and ".join(LETTERS.get(name, name) for name in numbers)
        yield f"each of {each} {words}", partial(with_changed, numbers, change)
    for a, b in combinations(example, 2):
        if type(example[a]) is type(example[b]):
            yield f"{a} and {b} are swapped", partial(with_swapped, a, b)
    yield "the first example is left out", partial(without_row, 0)
    yield "the last example is left out", partial(without_row, -1)


def misread_arguments(evidence: Evidence) -> Iterator[Cause]:
    """The attempt is the right function of the wrong input."""
    names = list(example := evidence.calls[0].case)

    def on_changed(right: Function, change: Callable[[Case], Case], *arguments: Any) -> Any:
        return right(*change(dict(zip(names, arguments))).values())

    for words, change in () if evidence.exercise.judge else misreadings(example):
        if any(evidence.behaves_like(partial(on_changed, f, change)) for f in evidence.right_ways):
            yield Cause(words, "With that one difference, the right function returns your results.")


def ignored_arguments(evidence: Evidence) -> Iterator[Cause]:
    """Changing a number changes the right result, but never the attempt's."""
    exercise, sound = evidence.exercise, [call for call in evidence.calls if call.got.finite]
    for name, value in evidence.calls[0].case.items():
        if not isinstance(value, float | int) or exercise.judge:
            continue
        matters = []
        for case, got, wanted, *_ in sound:
            other = case | {
                name: case[name] + 1 if isinstance(value, int) else case[name] / 3 + 0.1
            }
            again = run(exercise, evidence.function, other)
            if not again.finite or not np.array_equal(again.array, got.array):  # type: ignore[arg-type]
                break
            matters.append(not agree(exercise, case, run(exercise, exercise.answer, other), wanted))
        else:
            if sum(matters) >= 2:
                letter = LETTERS.get(name, name)
                yield Cause(f"{letter} is ignored", f"Your result is the same for any {name}.")


def made_square(case: Case) -> Case:
    """The same input with as many rows as columns."""
    n, d = next(iter(case.values())).shape
    sizes = {d + 1: min(n, d) + 1, n: min(n, d), d: min(n, d)}
    return {
        k: v[tuple(slice(sizes.get(s)) for s in v.shape)] if isinstance(v, np.ndarray) else v
        for k, v in case.items()
    }


def harmless_inputs(evidence: Evidence) -> Iterator[Cause]:
    """The attempt is right on a special kind of input, which says where to look."""
    example = evidence.calls[0].case
    for name, letter in LETTERS.items():
        value = 1.0 if name == "sigma" else 0.0  # no σ = 0
        neutral = partial(with_changed, [name], lambda *_, v=value: v)
        if name in example and evidence.cured_by(neutral):
            hint = f"So the fault lies in something that {name} = {value:g} hides."
            yield Cause(f"it is right whenever {letter} = {value:g}", hint)
    first = next(iter(example))
    if isinstance(example[first], np.ndarray) and example[first].ndim == 2:
        shapes = [call.case[first].shape for call in evidence.wrong if not call.got.finite]
        misfits = len(shapes) == len(evidence.wrong) and all(n != d for n, d in shapes)
        if misfits and any(min(s) > 1 for s in shapes) and evidence.cured_by(made_square):
            yield Cause(
                "rows and columns are mixed up",
                f"It is right only if {first} is square. Look for the wrong size or a transpose.",
            )
