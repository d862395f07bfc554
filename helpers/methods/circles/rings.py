"""Circles with a width, and their refinement among clutter.

Points are sorted by x throughout, so that those near a ring are found without visiting the rest.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from ..arguments import Array, Indices
from .fitting import Circle

SECTORS = 24  # fine enough to show a 60° arc, and coarse enough for a few points in each
CORE = 2  # noise widths to each side, which hold 95% of a ring's points
OWN = 3  # noise widths, beyond which lies only clutter
BAND = 8  # noise widths, which leave a ring room to move
ENOUGH = 1500  # points of a band that tell whether a candidate is worth a closer look


@dataclass(frozen=True, eq=False)
class Ring:
    """A circle and its radial noise. In each 15° sector, `peak` is the density of the ring's own
    points on the circle itself, as a multiple of the clutter's."""

    circle: Circle
    noise: float
    peak: Array = field(default_factory=lambda: np.full(SECTORS, 2.0))
    clutter: float = 0  # points per unit area

    def band(self, points: Array, reach: float) -> Indices:
        """The points within `reach` of the circle."""
        (cx, cy), (x, y) = self.circle.center.tolist(), points.T
        inner, outer = max(self.circle.radius - reach, 0), self.circle.radius + reach
        start, stop = x.searchsorted((cx - outer, cx + outer))
        squares = (x[start:stop] - cx) ** 2 + (y[start:stop] - cy) ** 2
        return start + ((squares >= inner**2) & (squares < outer**2)).nonzero()[0]

    def core(self, points: Array) -> Array:
        return points[self.band(points, CORE * self.noise)]

    def own(self, points: Array) -> Array:
        return points[self.band(points, OWN * self.noise)]

    def mass(self, points: Array) -> float:
        """The number of points in the core, less those that the clutter puts there."""
        area = 2 * np.pi * self.circle.radius * 2 * CORE * self.noise
        return len(self.core(points)) - self.clutter * area

    def polar(self, points: Array) -> tuple[Array, Array]:
        """Each point's residual and angle."""
        dx, dy = (points - self.circle.center).T
        return np.sqrt(dx * dx + dy * dy) - self.circle.radius, np.arctan2(dy, dx)

    def odds(self, points: Array) -> Array:
        """How much likelier each point is to be this ring's than clutter."""
        f, angle = self.polar(points)
        return self.peak[sector_of(angle)] * bell(f / self.noise)

    def changed(self, shift: float = 0, widening: float = 1) -> "Ring":
        """Larger by `shift` noise widths, and `widening` times as wide."""
        circle = Circle(self.circle.center, self.circle.radius + shift * self.noise)
        return replace(self, circle=circle, noise=widening * self.noise)


def as_rows_of(rings: list[Ring]) -> Array:
    """(cx, cy, r) for each ring."""
    return np.reshape([(*ring.circle.center, ring.circle.radius) for ring in rings], (-1, 3))


def sector_of(angle: Array) -> Indices:
    return ((angle / np.pi + 1) * (SECTORS / 2)).astype(np.intp) % SECTORS


def bell(z: Array) -> Array:
    return np.exp(-np.minimum(z * z, 200) / 2)  # numbers any smaller are slow to compute with


def polished_together(rings: list[Ring], points: Array, finest: float) -> list[Ring]:
    """Let the rings share out the points, until each moves far less than its noise."""
    for _ in range(3):
        rings = polished(rings, points, finest, rivals=True)
    return rings


def polished(rings: list[Ring], points: Array, finest: float, rivals: bool) -> list[Ring]:
    """A few rounds of expectation–maximisation for all rings at once, each within its own band.

    A ring takes a Gauss–Newton step on its share of the points, and measures its noise and the
    clutter around it anew. Only `rivals` have to share a point with each other.
    """
    pairs = [(r, band) for r in rings if len(band := r.band(points, BAND * r.noise)) > 3]
    if not pairs:
        return []
    strides = np.array([1 if rivals else 1 + len(band) // ENOUGH for _, band in pairs])
    pairs = [(ring, band[::stride]) for (ring, band), stride in zip(pairs, strides)]
    clutter = np.array([ring.clutter for ring, _ in pairs])
    # One entry for each point of each band: the point's index, and that of the ring.
    index, sizes = np.concatenate([band for _, band in pairs]), [len(band) for _, band in pairs]
    owner, starts = np.repeat(np.arange(len(pairs)), sizes), np.cumsum(sizes) - sizes
    circles = as_rows_of([ring for ring, _ in pairs])
    noise, peak = np.array([r.noise for r, _ in pairs]), np.array([r.peak for r, _ in pairs])
    (x, y), width = points[index].T, 2 * BAND * noise
    cell = SECTORS * owner + sector_of(np.arctan2(y - circles[owner, 1], x - circles[owner, 0]))

    def per_sector(weights: Array) -> Array:
        sums = np.bincount(cell, weights, peak.size).reshape(peak.shape)
        return (sums + np.roll(sums, 1, axis=1) + np.roll(sums, -1, axis=1)) / 3

    for _ in range(4):
        cx, cy, radius = np.repeat(circles.T, sizes, axis=1)
        d = np.sqrt((x - cx) ** 2 + (y - cy) ** 2) + finest * 1e-9
        odds = peak.ravel()[cell] * bell((d - radius) / noise[owner])
        total = 1 + odds
        if rivals:  # each ring's odds are in units of its own clutter
            level = clutter[owner]
            total = 1 + np.bincount(index, odds * level)[index] / level
        # The weighted sums of products of the Jacobian's three columns and the residual.
        J = np.array([(x - cx) / d, (y - cy) / d, np.ones(len(d)), d - radius])
        sums = np.add.reduceat(J[:, None] * (J * (odds / total)), starts, axis=2).T
        step = np.linalg.solve(sums[:, :3, :3] + 1e-6 * np.eye(3), sums[:, :3, 3:])[..., 0]
        misfit = np.maximum(sums[:, 3, 3] - np.sum(step * sums[:, :3, 3], axis=1), 0)
        circles = circles + step
        circles[:, 2] = np.maximum(circles[:, 2], finest)
        noise = np.maximum(np.sqrt(misfit / np.maximum(sums[:, 2, 2] - 3, 1)), finest)
        # Clutter is measured where the ring is: the rest of its band may lie outside the cloud.
        own = per_sector(odds / total) + 1e-9
        stray = np.average(per_sector(1 / total), axis=1, weights=own) + 1 / SECTORS
        clutter = strides * stray * SECTORS / (2 * np.pi * circles[:, 2] * width)
        chance = (stray * np.sqrt(2 * np.pi) * noise / width)[:, None]  # of them, under the bell
        peak = np.maximum(own - 0.2 * np.sqrt(chance), 0.05) / chance  # lets empty sectors die out
    return [Ring(Circle(c[:2], c[2]), *rest) for c, *rest in zip(circles, noise, peak, clutter)]
