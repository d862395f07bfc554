"""How often `find_circles` is exactly right, on seeds that it was not tuned on, and how fast."""

from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
from skimage.data import coins
from skimage.feature import canny
from skimage.transform import hough_circle, hough_circle_peaks

import helpers as h
from helpers.methods.arguments import Array, Mask
from helpers.textbook.lesson03_circles import arc_points

from .measure import figure, header, row, timed, verdict
from .scenes import KINDS, all_found, many_rings, random_scene

COUNTS: dict[object, int] = {random_scene: 300, many_rings: 10}  # scenes of a kind, if not 50
FOUR = [(0.3, 0.3, 0.2), (0.6, 0.6, 0.3), (0.8, 0.2, 0.12), (0.25, 0.75, 0.16)]


def hough_circles(edges: Mask) -> Array:
    """The coins by the Hough transform, which is told their number, radii and least distance."""
    radii = np.arange(15, 36)
    _, x, y, r = hough_circle_peaks(hough_circle(edges, radii), radii, 25, 25, total_num_peaks=24)
    return np.column_stack([y, x, r])


def kinds_of_scene() -> None:
    header("Scene", "Scenes", "Exactly right", "Median ms")
    for kind, make in KINDS.items():
        count, right, times = COUNTS.get(make, 50), 0, []
        for points, truth, within in map(make, range(10_000, 10_000 + count)):
            start = perf_counter()
            right += all_found(h.find_circles(points), truth, within)
            times.append(perf_counter() - start)
        row(kind, count, f"**{right / count:.1%}**", figure(1000 * median(times)))


def beside_hough() -> None:
    counted = "Points", "Circles", "Coins among them", "Coins by Hough"
    header("Edges of `coins`", *counted, "ms", "Time ÷ Hough's", "Target 3×")
    truth = hough_circles(canny(coins(), 2))  # in finer edges it goes wrong itself
    for sigma in 1, 1.5, 2, 2.5, 3:
        points = np.argwhere(edges := canny(coins(), sigma))
        ours, found = timed(partial(h.find_circles, points))
        theirs, peaks = timed(partial(hough_circles, edges))
        same, peer = (
            np.sum(abs(truth[:, None] - circles).max(axis=2).min(axis=1) < 4)
            for circles in ([circle.as_array() for circle in found], peaks)
        )
        met = verdict(len(found) == same == 24 and ours < 3 * theirs)
        counts = len(points), len(found), same, peer
        row(f"σ = {sigma}", *counts, figure(1000 * ours), f"{ours / theirs:.1f}×", met)


def growth() -> None:
    rng = np.random.default_rng(42)
    denser = [
        np.vstack([*(arc_points(rng, c, 150 * k, 0.004) for c in FOUR), rng.random((1800 * k, 2))])
        for k in (1, 10)
    ]
    wider = [many_rings(42, side)[0] for side in (6, 19)]
    header("Ten times the points", "Points", "ms", "Time at 10×")
    for name, clouds in ("four rings, denser", denser), ("36 rings, then 361", wider):
        usual, large = (timed(partial(h.find_circles, points))[0] for points in clouds)
        row(name, len(clouds[0]), figure(1000 * usual), f"{large / usual:.1f}×")


def main() -> None:
    kinds_of_scene()
    beside_hough()
    growth()
