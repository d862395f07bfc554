"""Every method alone, and while another program keeps each of the other cores busy."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import psutil

import helpers as h

from . import contests
from .measure import figure, header, row, timed, verdict

TARGET = 1.3
BUDGET = 0.7  # seconds for each of the two timings
# It stops by itself, in case the benchmark is killed.
BUSY = "import time\nprint(flush=True)\nwhile time.process_time() < 120: sum(range(10**5))"


@contextmanager
def other_cores_busy() -> Iterator[None]:
    this = psutil.Process()
    cores = len(this.cpu_affinity()) if hasattr(this, "cpu_affinity") else psutil.cpu_count()
    command = [sys.executable, "-c", BUSY]
    others = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(cores - 1)]
    try:
        for other in others:
            assert other.stdout and other.stdout.readline(), "a busy process did not start"
        yield
    finally:
        for other in others:
            other.kill()
            other.communicate()


def jobs(rng: np.random.Generator) -> Iterator[tuple[str, str, Callable[[], Any]]]:
    """The name, size and call of each method: those with a peer, larger shapes, and the rest."""
    for name, _, _, make in contests.CONTESTS:
        contest = make(1, rng)
        yield name, contest.size, contest.ours
    for name, _, shaped, grid in contests.GRIDS:
        contest = shaped(*max(grid, key=lambda shape: shape[0] * shape[1]), rng)
        yield name, contest.size, contest.ours
    x, y, _ = contests.wave(20_000, 1, rng)
    yield "`fit_polynomial`", "20,000 points", partial(h.fit_polynomial, x, y, 10)
    bayes = partial(h.fit_bayesian_polynomial, x, y, 5, 1, 1)
    yield "`fit_bayesian_polynomial`", "20,000 points", bayes
    image, known, size = contests.photograph(1, rng)
    yield "`inpaint_nadaraya_watson`", size, partial(h.inpaint_nadaraya_watson, image, known)
    points = h.load_points()
    yield "`find_circles`", f"{len(points):,} points", partial(h.find_circles, points)
    yield "`fit_circle`", f"{len(points):,} points", partial(h.fit_circle, points)


def main() -> None:
    header("Method", "Size", "Alone (ms)", "Shared ÷ alone", f"Target {TARGET}×")
    for name, size, job in jobs(np.random.default_rng(42)):
        job()  # the first call imports what it needs
        alone = timed(job, BUDGET)[0]
        with other_cores_busy():
            ratio = timed(job, BUDGET)[0] / alone
        row(name, size, figure(1000 * alone), f"{ratio:.2f}×", verdict(ratio <= TARGET))
