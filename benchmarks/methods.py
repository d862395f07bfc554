"""The speed table: every method beside its peer, and its own growth at ten times the size."""

import numpy as np

from .contests import CONTESTS, Contest
from .measure import figure, header, peak_megabytes, row, timed, verdict


def race(contest: Contest) -> tuple[float, float]:
    """Our seconds, and the fastest peer's time divided by them. Unequal answers stop the run."""
    seconds, ours = timed(contest.ours)
    peers = [timed(peer) for peer in contest.peers]
    if not all(contest.agree(ours, theirs) for _, theirs in peers):
        raise AssertionError(f"the answers differ at size {contest.size}")
    return seconds, min(time for time, _ in peers) / seconds


def main() -> None:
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
        growth = timed(large.ours, 2)[0] / seconds, peak_megabytes(large.ours) / memory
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
