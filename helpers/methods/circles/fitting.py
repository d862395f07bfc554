"""Fit one circle to points that all belong to it."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...textbook import lesson03_circles as textbook
from ..arguments import Array, as_rows, one_of
from ..threads import one_thread

FAR_OUT = 30  # in units of the cloud's size: a circle this large is all but a line


@dataclass(frozen=True, eq=False)
class Circle:
    center: Array
    radius: float

    def residuals(self, points: ArrayLike) -> Array:
        """Each point's distance from the circle: positive outside, negative inside."""
        return np.hypot(*(np.asarray(points) - self.center).T) - self.radius

    def as_array(self) -> Array:
        """(cx, cy, r)."""
        return np.append(self.center, self.radius)

    def moved(self, origin: Array, unit: float) -> "Circle":
        """The same circle in the coordinates that `standardise` started from."""
        return Circle(origin + unit * self.center, float(unit * self.radius))


def standardise(points: ArrayLike) -> tuple[Array, Array, float]:
    """The points centred and scaled to a typical size of 1, with the origin and unit used."""
    points = as_rows("points", points, 2)
    if len(points) < 3:
        raise ValueError(f"points has too few rows: a circle needs at least 3, not {len(points)}")
    origin = points.mean(axis=0)
    length, breadth = np.linalg.svd(points - origin, compute_uv=False) / np.sqrt(len(points))
    if breadth <= 1e-9 * length + 1e-15 * np.abs(points).max():
        raise ValueError("points are collinear or coincide, so no circle fits them")
    return (points - origin) / length, origin, float(length)


@one_thread()
def fit_circle(points: ArrayLike, method: str = "geometric") -> Circle:
    """The circle that minimises Σ(d − r)² ("geometric") or Σ(d² − r²)² ("algebraic")."""
    one_of("method", method, "geometric", "algebraic")
    points, origin, unit = standardise(points)
    fit = algebraic_fit if method == "algebraic" else geometric_fit
    return fit(points).moved(origin, unit)


def algebraic_fit(points: Array) -> Circle:
    circle = textbook.algebraic_circle(points)
    return Circle(circle[:2], float(circle[2]))


def geometric_fit(points: Array) -> Circle:
    """Descend from the algebraic fit. If that is little better than a line, it may be a local
    minimum, so descend from far out on both sides of the line as well."""
    _, (_, breadth), (_, normal) = np.linalg.svd(points, full_matrices=False)
    best, lowest, cost_of_line = None, np.inf, breadth**2 / len(points)
    for start in algebraic_fit(points).center, FAR_OUT * normal, -FAR_OUT * normal:
        with suppress(ValueError):
            *_, (center, _, _) = textbook.damped_steps(points, start)
            d = np.hypot(*(points - center).T)
            if d.var() < lowest:
                best, lowest = Circle(center, float(d.mean())), d.var()
        if lowest < cost_of_line / 50:  # so much better than any line that no rival is left
            break
    if best is None:
        raise ValueError("points are so nearly collinear that the fit runs off to a straight line")
    return best
