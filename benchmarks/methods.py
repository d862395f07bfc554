"""Every method beside its peer: at its usual size, ten times that, and on a grid of shapes."""

from statistics import geometric_mean

import numpy as np

from .contests import CONTESTS, GRIDS, Contest
from .measure import figure, header, peak_megabytes, row, timed, verdict


def race(contest: Contest, budget: float = 0.5) -> tuple[float, float]:
    """Our seconds, and the fastest peer's time divided by them. Unequal answers stop the run."""
    seconds, ours = timed(contest.ours, budget)
    peers = [timed(peer, budget) for peer in contest.peers]
    if not all(contest.agree(ours, theirs) for _, theirs in peers):
        raise AssertionError(f"the answers differ at size {contest.size}")
    return seconds, min(time for time, _ in peers) / seconds


def main() -> None:
    usual_sizes()
    shapes()


def shapes() -> None:
    header("Method", "Peer", "Typical speed-up", "Worst", "By rows×features")
    for name, peer, make, grid in GRIDS:
        contests = (make(n, d, np.random.default_rng(42)) for n, d in grid)
        ratios = {contest.size: race(contest, budget=0.3)[1] for contest in contests}
        row(
            name,
            peer,
            f"**{figure(geometric_mean(ratios.values()))}×**",
            f"**{figure(min(ratios.values()))}×**",
            "; ".join(f"{size}: {figure(ratio)}" for size, ratio in ratios.items()),
        )


def usual_sizes() -> None:
    header(
        "Method",
        "Peer",
        "Size",
        "ms",
        "Speed-up",
        "Target",
        "Speed-up on a small input",
        "Peak MB",
        "Time at 10× the size",
        "Memory at 10×",
    )
    for name, peer, target, make in CONTESTS:
        small, usual, large = (make(scale, np.random.default_rng(42)) for scale in (0.1, 1, 10))
        (_, when_small), (seconds, speed_up) = race(small), race(usual)
        memory = peak_megabytes(usual.ours)
        growth = timed(large.ours)[0] / seconds, peak_megabytes(large.ours) / memory
        row(
            name,
            peer,
            usual.size,
            figure(1000 * seconds),
            f"**{figure(speed_up)}×**",
            f"{target:g}×, {verdict(speed_up >= target)}",
            f"{figure(when_small)}× ({small.size})",
            figure(memory),
            *(f"{factor:.1f}×" for factor in growth),
        )
