"""Time and memory of one call, and Markdown rows to report them in."""

import tracemalloc
from collections.abc import Callable
from statistics import median
from time import perf_counter, sleep
from typing import Any


def timed(job: Callable[[], Any], budget: float = 1.0) -> tuple[float, Any]:
    """The median seconds of as many calls as fit the budget, and the result of the last."""
    sleep(0.2)  # lets the last job's BLAS threads stop spinning
    times: list[float] = []
    while sum(times) < budget and len(times) < 200:
        start = perf_counter()
        result = job()
        times.append(perf_counter() - start)
    return median(times), result


def peak_megabytes(job: Callable[[], Any]) -> float:
    """The peak of the memory that Python and numpy allocate during one call."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def verdict(met: bool | Any) -> str:
    return "met" if met else "**missed**"
