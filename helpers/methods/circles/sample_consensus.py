"""RANSAC for circles, as the sheet gives it."""

import numpy as np
from numpy.typing import ArrayLike

from ...textbook import lesson03_circles as textbook
from ..arguments import Array, Indices, Seed, as_rows, positive, whole
from ..pairs import blocks, lifted_centers, lifted_points
from ..threads import one_thread
from .fitting import Circle, standardise


def trials_needed(share: float, confidence: float = 0.99) -> int:
    """Draws needed to pick three inliers at least once: ⌈ln(1 − p) / ln(1 − w³)⌉."""
    if not 1e-100 <= share <= 1:
        raise ValueError(f"share must be above 0 (at least 1e-100) and at most 1, but is {share}")
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie strictly between 0 and 1, but is {confidence}")
    return textbook.ransac_trials(share, confidence)


def draw_triples(count: int, trials: int, rng: np.random.Generator) -> Indices:
    """(trials, 3) indices below `count`, distinct within each row."""
    i, j, k = rng.integers([count, count - 1, count - 2], size=(trials, 3)).T
    j += j >= i
    k += k >= np.minimum(i, j)
    k += k >= np.maximum(i, j)
    return np.column_stack([i, j, k])


def circles_through(triples: Array) -> tuple[Array, Array]:
    """Centres and radii for a (trials, 3, 2) array of points. Collinear triples are left out."""
    a, b, c = (triples @ [1, 1j]).T  # points as complex numbers
    b, c = b - a, c - a
    area = (b.conj() * c).imag  # the determinant, to be judged against the sides' lengths
    sound = abs(area) > 1e-6 * abs(b * c)
    a, b, c, area = a[sound], b[sound], c[sound], area[sound]
    offset = (abs(b) ** 2 * c - abs(c) ** 2 * b) / (2j * area)  # Cramer's rule
    return np.column_stack([(a + offset).real, (a + offset).imag]), abs(offset)


def count_inliers(points: Array, centers: Array, radii: Array, tolerance: float) -> Indices:
    """For each circle, how many points have |d − r| < ε, that is (r − ε)² < d² < (r + ε)²."""
    low, high = np.copysign((radii - tolerance) ** 2, radii - tolerance), (radii + tolerance) ** 2
    rows = lifted_centers(centers, -(high + low) / 2) / ((high - low) / 2)[:, None]  # inliers: −1…1
    lifted, counts = lifted_points(points), np.empty(len(rows), np.intp)
    parts = blocks(len(rows), len(points))
    scratch = np.empty((parts[0].stop, len(points)))  # fresh memory would cost as much as the sums
    for part in parts:
        scores = np.matmul(rows[part], lifted, out=scratch[: part.stop - part.start])
        inside = np.packbits(np.abs(scores, out=scores) < 1, axis=1)
        counts[part] = np.bitwise_count(inside).sum(axis=1)
    return counts


@one_thread()
def ransac_circle(points: ArrayLike, tolerance: float, trials: int, rng: Seed = 0) -> Circle:
    """Of `trials` circles through three random points, the one with the most inliers."""
    points, origin, unit = standardise(points)
    tolerance = max(positive("tolerance", tolerance) / unit, 1e-9)
    triples = draw_triples(
        len(points), whole("trials", trials, 1, 10**7), np.random.default_rng(rng)
    )
    centers, radii = circles_through(points[triples])
    if not len(radii):
        raise ValueError(f"points: all {trials} triples drawn were collinear; use more trials")
    best = count_inliers(points, centers, radii, tolerance).argmax()
    return Circle(centers[best], radii[best]).moved(origin, unit)


def ransac_circles(
    points: ArrayLike, tolerance: float, trials: int, count: int, rng: Seed = 0
) -> list[tuple[Circle, Array]]:
    """Up to `count` circles with their inliers, each sought among the points still left."""
    left, rng = as_rows("points", points, 2), np.random.default_rng(rng)
    found: list[tuple[Circle, Array]] = []
    for _ in range(whole("count", count, 0)):
        try:
            circle = ransac_circle(left, tolerance, trials, rng)
        except ValueError:
            if found:  # so the arguments are sound, and what is left holds no circle
                break
            raise
        inlier = abs(circle.residuals(left)) < tolerance
        found.append((circle, left[inlier]))
        left = left[~inlier]
    return found
