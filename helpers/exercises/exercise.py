"""How an exercise and its known mistakes are declared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Case = dict[str, Any]  # argument names and values, in the order of the signature


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer. `hint` points towards the cure without giving the solution."""

    name: str
    hint: str
    function: Callable[..., Any]
    # For answers made of rounding noise, whose digits no second run of the mistake would match:
    # symptom(answer, *arguments) says whether an answer shows it.
    symptom: Callable[..., bool] | None = None


@dataclass(frozen=True)
class Exercise:
    """`cases` makes the inputs from a seeded generator, smallest first; `answer` solves them."""

    name: str
    cases: Callable[[np.random.Generator], Iterable[Case]]
    answer: Callable[..., Any]
    mistakes: Sequence[Mistake]
    # Where several answers are right, measure(answer, *arguments) is what they share: their cost.
    measure: Callable[..., Any] | None = None
    read: Callable[[Any], Any] | None = None  # turns an answer that is no array into one
    tolerance: float = 1e-6  # relative to the largest expected entry


def draw(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Random numbers with two decimals, so that a printed input can be typed in again."""
    return rng.normal(0, 1.5, shape).round(2)


def regression_cases(
    shapes: Sequence[tuple[int, int]], **settings: Sequence[Any]
) -> Callable[[np.random.Generator], list[Case]]:
    """One case X, y for each shape, followed by its entry from each list of settings."""
    return lambda rng: [
        {"X": draw(rng, n, d), "y": draw(rng, n)} | {k: v[i] for k, v in settings.items()}
        for i, (n, d) in enumerate(shapes)
    ]
