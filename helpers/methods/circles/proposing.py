"""Circles through nearby triples of points, on every scale, ranked by a quick local count."""

import numpy as np
from scipy.spatial import KDTree

from ..arguments import Array
from ..pairs import blocks, lifted_centers, lifted_points
from .fitting import Circle
from .ring_evidence import contrast
from .rings import Ring
from .sample_consensus import circles_through

NEAR = 12  # neighbours that a triple's second and third point are drawn from
PATCH = 150  # neighbours that its circle is scored on: room for a ring several times as wide
SAMPLE = 2500  # points of a larger patch that are counted; they show a ring of 2% of them
TRIALS = 0.2  # on each scale, for each point that is counted
LEAST_TRIALS = 250  # on each scale of a small cloud
MOST_EFFORT = 6  # times as many; more still find hardly another ring
LEAST_HEIGHT = 0.04  # of a triangle's longest side; a flatter one says little about its circle
TOLERANCES = 2.0 ** np.arange(-14, 0)  # as shares of the radius
FLANKS = 2, 3, 5  # in octaves: a narrow flank suits crowded rings, a wide one sparse clutter
LEAST_SCORE = 3  # a log-likelihood ratio that clutter gives all the time
ALIKE = 0.15  # of the radius; proposals closer than this refine to the same circle
ENCLOSED = 2  # how often the chosen circles of one scale may enclose each point


def proposals(points: Array, finest: float, faint: bool, rng: np.random.Generator) -> list[Ring]:
    """The most promising distinct circles, each with the tolerance that suits it best.

    Each scale has an allowance of its own, so that large phantoms cannot crowd out small rings,
    and so that the time grows in step with the points.
    """
    scales = [2**k for k in range(max(len(points) // NEAR, 1).bit_length())]
    # Faint rings show on the coarse scales only, so those get more effort if they are sought.
    efforts = {scale: min(scale, MOST_EFFORT) if faint else 1 for scale in scales}
    rows = np.vstack([scored(points, s, LEAST_TRIALS * e, finest, rng) for s, e in efforts.items()])
    rows = rows[np.argsort(-rows[:, 3])[: np.sum(rows[:, 3] > LEAST_SCORE)]]
    allowance = {s: ENCLOSED * (1 + (faint and s > 8)) * max(len(points), 1000) for s in scales}
    similar, wanted, rings = KDTree(rows[:, :3]), np.ones(len(rows), bool), []
    for i, (cx, cy, radius, _, tolerance, enclosed, scale) in enumerate(rows.tolist()):
        if wanted[i] and allowance[scale] > 0:
            allowance[scale] -= max(enclosed, PATCH)
            rings.append(Ring(Circle(np.array([cx, cy]), radius), max(tolerance / 1.5, finest)))
            twins = np.array(similar.query_ball_point(rows[i, :3], ALIKE * radius + tolerance))
            wanted[twins[rows[twins, 4] > tolerance / 3]] = False  # much thinner ones remain
    return rings


def nearby_triples(points: Array, scale: int, count: int, rng: np.random.Generator) -> Array:
    """Up to `count` triples of these shuffled points, as (count, 3, 2).

    Two points near a first one are far more likely to share its circle than two from anywhere.
    Neighbours among every `scale`-th point are near on that scale, however dense the place is.
    """
    first, others = points[rng.integers(len(points), size=count)], points[::scale]
    near = KDTree(others).query(first, min(NEAR, len(others)))[1]
    triples = np.hstack([first[:, None], others[rng.permuted(near, axis=1)[:, :2]]])
    a, b, c = (triples @ [1, 1j]).T
    longest = abs(np.array([b - a, c - b, a - c])).max(axis=0)
    return triples[abs(((b - a).conj() * (c - a)).imag) > LEAST_HEIGHT * longest**2]


def scored(points: Array, scale: int, least: int, finest: float, rng: np.random.Generator) -> Array:
    """Rows (cx, cy, r, score, tolerance, points enclosed, scale) for the triples of one scale."""
    thinning = max(min(PATCH * scale, len(points)) // SAMPLE, 1)
    points = points[rng.permutation(len(points))]
    counted = points[::thinning]
    trials = max(int(TRIALS * len(counted)), least)
    triples = nearby_triples(points, scale, trials, rng)
    centers, radii = circles_through(triples)
    # The circles share the patches around a few anchors, which cover the cloud three times over.
    size = PATCH * scale // thinning
    anchors = points[: 3 * len(counted) // size if size < len(counted) else 1]
    patches = counted[KDTree(counted).query(anchors, size)[1]] if len(anchors) > 1 else [counted]
    home = KDTree(anchors).query(triples[:, 0])[1]
    counts, extent = np.empty((len(radii), 2, len(TOLERANCES))), np.empty(len(radii))
    for i, (anchor, patch) in enumerate(zip(anchors, patches)):
        mine = np.flatnonzero(home == i)
        counts[mine] = counts_within(patch - anchor, centers[mine] - anchor, radii[mine])
        extent[mine] = np.ptp(patch - anchor)
    scores = contrasts(counts)
    # To its patch, a far larger circle is a line, and so is one that bulges less than it is wide.
    scores *= (TOLERANCES * (radii / extent)[:, None] ** 2 < 1 / 30) & (radii < 2 * extent)[:, None]
    scores *= radii[:, None] > 4 * finest  # or it is a single cell of the grid
    best, enclosed = TOLERANCES[scores.argmax(axis=1)], thinning * counts[..., -1].sum(axis=1)
    return np.c_[
        centers, radii, scores.max(axis=1), best * radii, enclosed, np.full(len(radii), scale)
    ]


def counts_within(points: Array, centers: Array, radii: Array) -> Array:
    """[circle, outside or inside, k]: the number of points within the k-th tolerance."""
    # (d² − r²) / 2r² is nearly (d − r) / r, and equal steps of it are rings of equal area.
    rows = lifted_centers(centers, -(radii**2)) / (2 * radii[:, None] ** 2)
    lifted, tally = lifted_points(points), np.empty((len(rows), 512), int)
    for part in blocks(len(rows), len(points)):
        # The top nine bits of a float32 are its sign and its binary exponent: a ready-made bin.
        bins = (rows[part] @ lifted).astype(np.float32).view(np.uint32) >> 23
        bins += 512 * np.arange(len(bins), dtype=np.uint32)[:, None]
        tally[part] = np.bincount(bins.ravel(), minlength=512 * len(bins)).reshape(-1, 512)
    # Exponents below 126 stand for numbers below 1/2.
    return tally.reshape(-1, 2, 256)[..., :126].cumsum(axis=2)[..., -len(TOLERANCES) :]


def contrasts(counts: Array) -> Array:
    """[circle, k]: how much the k-th tolerance stands out from the fuller of its two flanks."""
    scores = np.zeros((len(counts), len(TOLERANCES)))
    for depth in FLANKS:
        flank = (counts[..., depth:] - counts[..., :-depth]).max(axis=1)
        score = contrast(counts.sum(axis=1)[:, :-depth], flank, (2**depth - 1) / 2)
        scores[:, :-depth] = np.maximum(scores[:, :-depth], score)
    return scores
