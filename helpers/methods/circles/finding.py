"""Find every circle in a cloud of points, told neither their number, their size nor their noise.

1. islands.py: a group of points that stands apart may be one circle or one ellipse, and no more.
2. proposing.py: among the other points, draw circles through nearby triples, on every scale.
   strokes.py: among the edges of a picture, try the circle around each stroke first.
3. rings.py: refine the most promising, each with its own noise and its own clutter.
4. ring_evidence.py, ring_shape.py: keep those that stand out from chance, and are really round.
5. ring_mixture.py, regrouping.py: let them share out the points; repeat from 2 on what is left.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import Array, Seed, as_rows, within_limit
from ..threads import one_thread
from .fitting import Circle
from .islands import as_one_ring, is_ellipse, separated
from .proposing import proposals
from .regrouping import joined_up
from .ring_mixture import Scene
from .ring_shape import FEWEST
from .rings import Ring

MAX_POINTS = 200_000
PATIENCE = 3  # empty rounds before the search ends; one alone often misses a faint ring


@one_thread()
def find_circles(points: ArrayLike, rng: Seed = 0) -> list[Circle]:
    """The refined circles and arcs among `points`, the one with the most points first.

    The same points give the same circles, in any order of the rows or the axes and for any `rng`.

    >>> [circle] = find_circles([[6, 1], [5, 4], [4, 5], [1, 6], [-3, 4], [1, -4]])
    >>> circle.as_array().round(2)
    array([1., 1., 5.])
    """
    points = as_rows("points", points, 2)
    within_limit("points", len(points), MAX_POINTS, "rows")
    # A repeated point is no further evidence.
    if len(points := np.unique(points, axis=0)) < FEWEST:
        raise ValueError(f"points has fewer than {FEWEST} distinct rows; use fit_circle for so few")
    islands = [(as_one_ring(part), part) for part in separated(points) if len(part) >= FEWEST]
    rings = [ring for ring, _ in islands if ring]
    if rest := [part for ring, part in islands if not (ring or is_ellipse(part))]:
        rings += search_either_way(np.vstack(rest))
    return [r.circle for r in sorted(joined_up(rings, points), key=lambda r: -r.mass(points))]


def search_either_way(points: Array) -> list[Ring]:
    """Search with the axes in an order, and the draws from a seed, that only the points decide."""
    x, y = ((np.ptp(axis), np.sort(axis).tolist()) for axis in points.T)
    axes = [0, 1] if x >= y else [1, 0]  # the wider first, which also makes Ring.band quickest
    rings = search(np.unique(points[:, axes], axis=0), np.random.default_rng(0))
    return [
        Ring(Circle(r.circle.center[axes], r.circle.radius), r.noise, clutter=r.clutter)
        for r in rings
    ]


def search(points: Array, rng: np.random.Generator) -> list[Ring]:
    """Rounds of proposals among the unexplained points, until a few have found nothing new."""
    scene, misses = Scene(points, rng), 0
    if scene.strokes.step:
        scene.consider(scene.strokes.outlines())
    while misses < (PATIENCE if scene.faint else 1) and len(left := scene.unexplained()) >= FEWEST:
        before = len(scene.rings)
        scene.consider(proposals(left, scene.finest, scene.faint, rng))
        misses += len(scene.rings) <= before
    return scene.finish()
