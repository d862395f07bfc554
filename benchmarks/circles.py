"""How often `find_circles` is exactly right, on seeds that it was not tuned on."""

import numpy as np

import helpers as h

from .measure import figure, header, row, timed
from .scenes import all_found, random_scene


def main() -> None:
    header("Input", "Exactly right")
    scenes = map(random_scene, range(10_000, 10_300))
    right = sum(
        all_found(h.find_circles(points), truth, within) for points, truth, within in scenes
    )
    row("300 random scenes", f"**{right / 300:.1%}**")
    rng = np.random.default_rng(42)
    clouds = (rng.random((count, 2)) for count in np.geomspace(20, 5000, 100).astype(int))
    row("100 clouds of pure clutter", f"**{sum(not h.find_circles(cloud) for cloud in clouds)}%**")
    points = h.load_points()
    denser = np.vstack([points + rng.normal(0, 0.002, points.shape) for _ in range(10)])
    usual, large = (
        timed(lambda: h.find_circles(points))[0],
        timed(lambda: h.find_circles(denser))[0],
    )
    print(f"\n2,431 points take {figure(1000 * usual)} ms; ten times more, {large / usual:.1f}×.")
