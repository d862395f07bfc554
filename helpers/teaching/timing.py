"""A stopwatch for the notebooks' side-by-side timings, and a bar for longer waits."""

import sys
from collections.abc import Callable, Iterable
from timeit import repeat
from typing import Any

from tqdm import tqdm


def seconds(job: Callable[[], object], runs: int = 3) -> float:
    """The shortest of several runs, which is the one least disturbed by other programs."""
    return min(repeat(job, number=1, repeat=runs))


def progress(steps: Iterable[Any], label: str = "Working") -> Iterable[Any]:
    """Loop over `steps`, with a progress bar once the loop has run for a second.

    In a notebook the bar is a widget that is gone afterwards, so it leaves no stored output.
    """
    if "ipykernel" not in sys.modules:
        return tqdm(steps, label, delay=1, leave=False, disable=None)
    from tqdm.notebook import tqdm as notebook_bar

    return notebook_bar(steps, label, delay=1, leave=False)
