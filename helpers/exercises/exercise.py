"""How an exercise and its known mistakes are declared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

Case = dict[str, Any]  # argument names and values, in the order of the signature
Function = Callable[..., Any]


class Cause(NamedTuple):
    """What is wrong, and a hint. An `excused` one is right by the sheet, and passes."""

    name: str
    hint: str
    excused: bool = False


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer. `hint` points towards the cure without giving the solution.

    An attempt has made it if it returns what `function` returns. Where no second run would match
    its digits, `function` is just an example, and one of two other kinds of evidence is given.
    """

    name: str
    hint: str
    function: Function
    symptom: Callable[..., Any] | None = None  # symptom(answer, *arguments) holds for each failure
    harmless: Callable[[Case], Case] | None = None  # the attempt is right on inputs changed so
    excused: bool = False  # the sheet allows it, and the hint is one further step

    @property
    def exact(self) -> bool:
        return not (self.symptom or self.harmless or self.excused)

    @property
    def cause(self) -> Cause:
        return Cause(self.name, self.hint, self.excused)


@dataclass(frozen=True)
class Exercise:
    """`cases` makes the inputs from a seeded generator, smallest first; `answer` solves them."""

    name: str
    cases: Callable[[np.random.Generator], Iterable[Case]]
    answer: Function
    mistakes: Sequence[Mistake] = ()
    # Where several answers are right, measure(answer, *arguments) is what they share: their cost.
    measure: Function | None = None
    read: Callable[[Any], Any] | None = None  # turns an answer that is no array into one
    tolerance: float = 1e-4  # relative to the largest expected entry; iterative solvers reach it
    # Where no single number is shared, judge(answer, *arguments) finds a fault or returns None.
    judge: Callable[..., Cause | None] | None = None
    # Where the sheet prescribes the method, rule(function) tests a right answer for that.
    rule: Callable[[Function], Cause | None] | None = None
    # Where the sheet's data are large, full_size(share) is an input with that share of their size.
    full_size: Callable[[float], Case] | None = None


def rounded(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Random numbers with two decimals, so that a printed input can be typed in again."""
    values = rng.normal(0, 1.5, shape).round(2)
    return np.where(values == 0, 0.01, values)


def design(rng: np.random.Generator, n: int, d: int) -> np.ndarray:
    """Such numbers as (n, d) inputs. Rounding can make two rows equal, and the fit ambiguous."""
    while True:
        X = rounded(rng, n, d)
        if np.linalg.matrix_rank(np.c_[X, np.ones(n)]) == min(n, d + 1):
            return X


def regression_cases(
    shapes: Sequence[tuple[int, int]], **settings: Sequence[Any]
) -> Callable[[np.random.Generator], list[Case]]:
    """One case X, y for each shape, followed by its entry from each list of settings."""
    return lambda rng: [
        {"X": design(rng, n, d), "y": rounded(rng, n)} | {k: v[i] for k, v in settings.items()}
        for i, (n, d) in enumerate(shapes)
    ]
