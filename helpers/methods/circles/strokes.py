"""Points that follow one another at even steps, as the edges of a picture do, form strokes.

Unlike scattered points, each has a direction, and each stroke suggests a circle of its own.
"""

from contextlib import suppress
from functools import cached_property

import numpy as np
from scipy.spatial import ConvexHull, KDTree, QhullError

from ..arguments import Array, Indices
from .fitting import fit_circle
from .islands import joined
from .ring_shape import Profile
from .rings import Ring

NEIGHBOURS = 7  # the point itself, and three to each side
EVEN = 1.8  # a long step over a short one: √2 for pixels, and above 2.2 for random points
STRAIGHT = 0.3  # on a scale from 0 for a round patch of neighbours to 1 for a line
ASKEW = np.radians(35)  # the stairs of a pixelated curve turn its direction by less
SMALL = 10  # steps of radius; a smaller circle turns too much between the neighbours
LONG = 20  # points; a shorter stroke cannot show that it is round


class Strokes:
    """`step` is 0 unless the points form strokes, and `pixel` is 0 unless these lie on a grid.
    Of strokes that are several pixels wide, `points` keeps the middle."""

    def __init__(self, points: Array) -> None:
        distance, index = KDTree(points).query(points, 5)  # itself, and the four beside a pixel
        short, long = np.quantile(distance[:, 2], [0.15, 0.85])
        self.step = float(short) if long < EVEN * short else 0
        self.pixel = grid_step((points[index[:, 1]] - points) @ [1, 1j]) if self.step else 0
        if self.pixel:  # keep the pixels that are as far from the rim as any beside them
            beside = distance < 1.2 * self.pixel
            depth = KDTree(points[~beside.all(axis=1)]).query(points)[0] / self.pixel
            points = points[depth > (depth[index] * beside).max(axis=1) - 0.1]
        self.points = np.asfortranarray(points)

    @cached_property
    def doubled(self) -> Array:
        """Each point's direction as a complex number, whose length says how clear it is.
        Squaring doubles an angle, so that the two opposite ways along a line add up."""
        index = KDTree(self.points).query(self.points, min(NEIGHBOURS, len(self.points)))[1]
        near = self.points[index] @ [1, 1j]
        squares = (near - near.mean(axis=1, keepdims=True)) ** 2
        return squares.sum(axis=1) / abs(squares).sum(axis=1)

    def are_fine_for(self, ring: Ring) -> bool:
        """Whether there are strokes, with steps that are short beside this ring."""
        return 0 < SMALL * self.step < ring.circle.radius

    def make_up(self, profile: Profile) -> bool:
        """Whether the ring is made of a picture's edges. Off a grid, even steps may be a scanner's
        too, but its arcs do not veer off."""
        return self.pixel > 0 or (self.are_fine_for(profile.ring) and any(profile.breaks))

    def along(self, ring: Ring, index: Indices) -> Indices:
        """These points, without those whose stroke runs across the ring."""
        if not self.are_fine_for(ring):
            return index
        doubled, radial = self.doubled[index], (self.points[index] - ring.circle.center) @ [1, 1j]
        askew = abs(np.angle(-doubled * radial.conj() ** 2)) / 2  # a tangent's square is −radial²
        return index[(askew < ASKEW) | (abs(doubled) < STRAIGHT)]

    def outlines(self) -> list[Ring]:
        """For each long stroke, the circle of its outermost points. What hangs on to an outline
        from inside, like the face of a coin, does not move it."""
        touching = KDTree(self.points).query_pairs(1.5 * self.step, output_type="ndarray")
        rings = []
        for stroke in joined(list(self.points[:, None]), *touching.T):
            if len(stroke) > LONG:
                with suppress(QhullError, ValueError):  # it is straight
                    hull = stroke[ConvexHull(stroke).vertices]
                    circle = fit_circle(hull, "algebraic")
                    rings.append(Ring(circle, max(2 * circle.residuals(hull).std(), self.step)))
        return rings


def grid_step(ways: Array) -> float:
    """The side of a pixel, or 0 if the points lie on no grid, however it is turned.

    The `ways` from each point to its nearest must nearly all be a pixel's side or its diagonal.
    """
    side = float(np.quantile(abs(ways), 0.15))
    fits = abs(abs(ways)[:, None] / side - [1, np.sqrt(2)]).min(axis=1) < 0.02
    aligned = abs(np.mean(np.sign(ways) ** 8))  # 1 if they differ by eighths of a turn
    return side if min(fits.mean(), aligned) > 0.85 else 0
