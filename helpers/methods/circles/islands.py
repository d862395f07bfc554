"""Groups of points that stand apart, and those of them that are just one circle or ellipse."""

import math
from contextlib import suppress

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from ..arguments import Array, Indices
from .fitting import fit_circle
from .ring_shape import FEWEST, LEAST_CHORDS, Profile
from .rings import Ring

LINKS = 12  # neighbours; a random gap in a ring is wider than that only once in millions
REACH = 6  # times a point's own neighbourhood: a link from farther away is a stray's
ROUND = 0.03  # of the radius: the scatter up to which a lone part still counts as one circle
STRAY = 4.5  # noise widths: a point farther off is clutter, and would bias the fit
OVAL = 0.2  # (a² − b²)/(a² + b²) for the axes; such an outline scatters by 7% of its radius
FLATTEST = 0.99  # 14 times as long as wide; a line or a parabola has 1
ELLIPSE_POINTS = 20  # four times as many as it has unknowns
CHANCE = 1e-4  # that as many points of clutter would lie so close to some circle


def separated(points: Array) -> list[Array]:
    """These distinct points in groups: first by linking each to its nearest, then by joining the
    groups whose boxes overlap, such as an outline and what is inside it."""
    count = min(LINKS + 1, len(points))
    distance, index = KDTree(points).query(points, range(1, count + 1))
    size = distance[:, count // 2]  # the middle one, which no stray can inflate
    start, place = np.nonzero(distance <= REACH * size[index])
    groups = joined(list(points[:, None]), start, index[start, place])
    while True:
        low, high = (np.array([end(g, axis=0) for g in groups]) for end in (np.min, np.max))
        middle, half = (low + high) / 2, (high - low) / 2
        near = KDTree(middle).query_ball_point(middle, 2 * half.max(axis=1), p=np.inf)
        i, j = np.repeat(np.arange(len(near)), [len(n) for n in near]), np.concatenate(near)
        touch = np.all(abs(middle[i] - middle[j]) <= half[i] + half[j], axis=1)
        groups = joined(groups, i[touch], j[touch])
        if len(groups) == len(middle):
            return groups


def joined(groups: list[Array], i: Indices, j: Indices) -> list[Array]:
    """The groups that result if each group i is joined with its group j."""
    links = coo_array((np.ones(len(i)), (i, j)), (len(groups),) * 2)
    labels = connected_components(links, directed=False)[1].repeat([len(g) for g in groups])
    in_order = np.concatenate(groups)[np.argsort(labels, kind="stable")]
    return np.split(in_order, np.cumsum(np.bincount(labels))[:-1])


def as_one_ring(points: Array) -> Ring | None:
    """The ring that these points lie on beyond doubt, but for too few strays to make another."""
    count = len(points)
    with suppress(ValueError):  # they lie on a line
        for strays in range(min(FEWEST, 1 + (count - FEWEST) // 2)):
            circle = fit_circle(points, "algebraic")
            f = circle.residuals(points)
            worth_refining = f.std() < 2 * ROUND * circle.radius
            chance = CHANCE / math.comb(count, strays)  # any of them might have been left out
            if worth_refining and (ring := as_whole_ring(points, chance)):
                return ring
            if abs(f).max() < 2.5 * f.std():  # no point stands out
                break
            points = np.delete(points, abs(f).argmax(), axis=0)
    return None


def as_whole_ring(points: Array, chance: float) -> Ring | None:
    """The ring of all these points, if clutter would fit one as well by at most this chance."""
    circle = fit_circle(points)
    f = circle.residuals(points)
    rounding = 1e-12 * abs(points).max()
    ring, width = Ring(circle, max(f.std(), rounding)), np.ptp(f) + rounding
    profile = Profile(ring, points)
    # The cloud's narrow side: the diameter of a full circle, and the bulge of an arc.
    breadth = np.ptp(points @ np.linalg.eigh(np.cov(points.T))[1][:, 0])
    # The band covers about this share of the cloud. Points that are closer together than it is wide
    # count as one, and any three fit for free.
    share = min(np.pi * width / breadth, 1)
    places = 1 + np.minimum(np.diff(profile.angle) * circle.radius / width, 1).sum()
    if share ** max(places - 3, 0) > chance or ring.noise > ROUND * breadth / 2:
        return None
    if abs(profile.f).max() > STRAY or profile.chords < LEAST_CHORDS:
        return None
    return None if ring.noise > rounding and profile.is_lumpy() else ring


def is_ellipse(points: Array) -> bool:
    """Whether these points go round one ellipse that is too flat for a circle.

    It holds no circle either, although a few points at its tip may fit one closely.
    """
    if len(points) < ELLIPSE_POINTS:
        return False
    z = (points - points.mean(axis=0)) @ [1, 1j]
    z /= z.std()
    # A circle is |z|² = ax + by + c. The parts of z², x² − y² and 2xy, stretch it in any direction.
    terms = np.column_stack([(z * z).real, (z * z).imag, z.real, z.imag, np.ones(len(z))])
    stretch = complex(*np.linalg.lstsq(terms, abs(z) ** 2)[0][:2])
    if not OVAL < abs(stretch) < FLATTEST:
        return False
    z -= stretch / (1 + np.sqrt(1 - abs(stretch) ** 2)) * z.conj()  # which makes it a circle
    circle = fit_circle(rounded := np.column_stack([z.real, z.imag]), "algebraic")
    noise = circle.residuals(rounded).std()
    if noise > ROUND * circle.radius:
        return False
    # Two arcs may come close to an ellipse too, but miss it by more than mere noise.
    profile = Profile(Ring(circle, max(noise, 1e-9)), rounded)
    return profile.covered > 1.5 * np.pi and (noise < 1e-9 or not profile.is_smooth())
