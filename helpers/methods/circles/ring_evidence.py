"""Whether more points lie on a ring than chance would put there."""

import numpy as np

from ...textbook.lesson03_circles import log_ratio
from ..arguments import Array
from .rings import CORE, OWN, SECTORS, sector_of

FLANK_WIDTHS = np.array([3, 8, 24, 80, np.inf])  # noise widths, up to half the radius
# Which sectors belong to each third of the ring, each half, and the whole.
TURN = (np.arange(SECTORS)[:, None] - np.arange(SECTORS)) % SECTORS
STRETCHES = np.vstack([TURN < SECTORS // 3, TURN < SECTORS // 2, np.ones(SECTORS)])


def evidence_of(f: Array, angle: Array, radius: float) -> float:
    """How much the core, or its best stretch, stands out from both of its flanks.

    Both, because the edge of a cloud stands out from one. The points' residuals f and the radius
    are in noise widths.
    """
    widths = np.minimum(FLANK_WIDTHS, radius / 2)
    # A table of counts by sector, for the zones between these residuals.
    borders = np.concatenate([-OWN - widths[::-1], [-OWN, -CORE, CORE, OWN], OWN + widths])
    cells = np.searchsorted(borders, f) * SECTORS + sector_of(angle)
    table = np.bincount(cells, minlength=(len(borders) + 1) * SECTORS).reshape(-1, SECTORS)
    counts, k = table @ STRETCHES.T, len(widths)
    flanks = np.array([counts[k:0:-1], counts[k + 4 : -1]]).cumsum(axis=1)
    areas = widths * (radius + np.outer([-1, 1], OWN + widths / 2))
    by_flank = contrast(counts[k + 2], flanks, areas[..., None] / (2 * CORE * radius))
    clutter = table.sum(axis=0) - table[k + 1 : k + 4].sum(axis=0)
    return by_flank.min(axis=0).max() / clumpiness(clutter)


def middle(values: np.ndarray) -> float:
    """The upper median, at a tenth of np.median's cost on a short array."""
    return np.sort(values)[len(values) // 2]


def clumpiness(counts: Array) -> float:
    """How many points of clutter come together, from their counts in the sectors.

    Counts of independent points vary by their root. Clumps of m points vary √m times as
    much, and make any accident look m times as significant.
    """
    previous = counts[np.arange(-1, SECTORS - 1)]
    jumps = abs(counts - previous) / np.sqrt(counts + previous + 1)
    # The median ignores the few sectors in which other circles cross. For a standard normal
    # variable, that of the absolute value is 0.6745.
    estimate = (middle(jumps) / 0.6745) ** 2
    return max(estimate - 2, 1)  # 24 even sectors reach 3 by chance


def contrast(core: Array, flank: Array, ratio: float | Array) -> Array:
    """The log-likelihood ratio for "the core is denser than a flank of `ratio` times its area".

    Three points of the core do not count: some circle passes through any three.
    """
    core = np.maximum(core - 3, 0)
    total, share = core + flank + 1e-9, 1 / (1 + ratio)
    return np.where(core > share * total, log_ratio(core, total, share), 0)
