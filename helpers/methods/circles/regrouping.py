"""Moves that refinement cannot make: join rings, split one, or see that arcs form a curve."""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from ..arguments import Array
from .fitting import fit_circle
from .ring_shape import Profile
from .rings import Ring, as_rows_of, polished_together, sector_of

APART = 2.3  # times the sum of two noises; the two halves of an evenly filled band are at 1.7
ALIKE = 0.4  # of the radius: how far the circles of two short arcs of one ring may differ
UNROUND = 0.01  # of the radius: the scatter of a machined part
TOUCHING = 0.15  # of the smaller radius: arcs fitted to an ellipse miss each other by less
LEAST_PART = 20  # points; fewer make a thin ring by chance


def joined_up(rings: list[Ring], points: Array) -> list[Ring]:
    """The rings with the most points first, each having taken in its copies and its pieces."""
    rings = sorted(rings, key=lambda ring: -len(ring.core(points)))
    circles, kept = as_rows_of(rings), dict(enumerate(rings))
    for i, near in enumerate(KDTree(circles).query_ball_point(circles, circles[:, 2])):
        for j in sorted(near):
            if j < i and j in kept and (both := as_one(kept[j], rings[i], points)):
                kept[j] = both
                del kept[i]
                break
    return list(kept.values())


def as_one(major: Ring, minor: Ring, points: Array) -> Ring | None:
    """The ring that these two are, if the minor one runs within the other or continues it."""
    minor_core = minor.core(points)
    gaps = abs(major.circle.residuals(minor_core))
    if np.sum(gaps < APART * (major.noise + minor.noise)) >= 0.75 * len(gaps):
        return major
    if abs(major.circle.as_array() - minor.circle.as_array()).max() < ALIKE * major.circle.radius:
        both = np.vstack([major_core := major.core(points), minor_core])
        circle = fit_circle(both, "algebraic")
        # Pieces that follow one another, and do not lie side by side, may be a little unround.
        these, those = (sector_of(major.polar(core)[1]) for core in (minor_core, major_core))
        unround = UNROUND * circle.radius if np.isin(these, those).mean() < 0.6 else 0
        if circle.residuals(both).std() < max(1.3 * major.noise, 1.3 * minor.noise, unround):
            return replace(major, circle=circle, peak=major.peak + minor.peak)
    return None


def links(arcs: list[Ring]) -> list[Ring]:
    """The arcs that run smoothly into two others, as the four that make up an oval do."""
    circles, found = as_rows_of(arcs), []
    for arc, (cx, cy, radius) in zip(arcs, circles):
        apart, smaller = np.hypot(*(circles[:, :2] - (cx, cy)).T), np.minimum(circles[:, 2], radius)
        # One circle touches another from inside if their centres are as far apart as their radii.
        touching = abs(apart - abs(circles[:, 2] - radius)) < TOUCHING * smaller
        found += [arc] * int(np.sum(touching & (apart > 2 * TOUCHING * smaller)) > 1)
    return found


def split(ring: Ring, points: Array, finest: float) -> list[Ring]:
    """The three or two thin rings that this one consists of, or else just this one."""
    own = ring.own(points)
    if ring.noise > 3 * finest and Profile(ring, own).is_lumpy():
        for shifts in (-1.2, 0, 1.2), (-1, 1):  # where equal rings lie, in units of their spread
            parts = [ring.changed(shift, widening=0.25) for shift in shifts]
            parts = polished_together(parts, own, finest)
            sizes = np.array([len(part.core(own)) for part in joined_up(parts, own)])
            if sum(sizes > LEAST_PART) == len(shifts) and sum(sizes) > 0.8 * ring.mass(own):
                return parts
    return [ring]
