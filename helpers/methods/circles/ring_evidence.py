"""Whether the points near a ring show a circle, or only chance, a blob or some other curve."""

from functools import cached_property

import numpy as np
from scipy.special import ndtr

from ...textbook.lesson03_circles import log_ratio
from ..arguments import Array, Mask
from .rings import CORE, OWN, SECTORS, Ring, sector_of

FEWEST = 6  # three points to fit, and three to confirm
LEAST_BEND = 0.25  # the standard deviation, in radians, of the angles along a 50° arc
LEAST_CHORDS = 1.7  # with fewer, a straight streak or a few clumps would fill the core as well
AMPLE = 1.7  # radians; no streak covers that much, so a thick ring needs fewer chords
CURVE_CHORDS = 4.2  # any three strokes touch some circle, and the four sides of a square do
SHOULDER = 2.5, 15  # noise widths: where a curve that leaves the core is seen next
FLANK_WIDTHS = np.array([3, 8, 24, 80, np.inf])  # noise widths, up to half the radius
# Which sectors belong to each third of the ring, each half, and the whole.
TURN = (np.arange(SECTORS)[:, None] - np.arange(SECTORS)) % SECTORS
STRETCHES = np.vstack([TURN < SECTORS // 3, TURN < SECTORS // 2, np.ones(SECTORS)])


class Profile:
    """The points near a ring, in order round it. Residuals f and the radius are in noise widths."""

    def __init__(self, ring: Ring, points: Array) -> None:
        f, angle = ring.polar(points)
        order = np.argsort(angle)
        self.f, self.angle = f[order] / ring.noise, angle[order]
        self.radius = ring.circle.radius / ring.noise
        self.core, self.own = abs(self.f) < CORE, abs(self.f) < OWN

    def is_round(self, traced: bool) -> bool:
        """Points that trace a curve are no independent witnesses: every curve hugs some circle
        for a while. So a curve must stay with it for long, and for longer if it has loose ends."""
        if not self.is_arc:
            return False
        return self.chords > CURVE_CHORDS + (not self.is_closed) or not (traced or self.is_smooth())

    @cached_property
    def is_arc(self) -> bool:
        """Long, bent and thin enough to show a circle, with a hole in its middle."""
        if self.core.sum() < FEWEST or self.radius < 2.5 * CORE:
            return False
        if self.chords < LEAST_CHORDS - 0.4 * (self.covered > AMPLE):
            return False
        bend = np.sqrt(max(1 - abs(np.exp(1j * self.angle[self.core]).mean()) ** 2, 0))
        return bend > LEAST_BEND and self.radius * bend**2 > 2 * CORE

    @cached_property
    def covered(self) -> float:
        """The angle that the ring's points cover. A gap far above the typical one is a break."""
        gaps = np.diff(self.angle[self.own])
        return float(np.minimum(gaps, 4 * middle(gaps)).sum())

    @cached_property
    def is_closed(self) -> bool:
        """A whole outline, but for a dent or two."""
        counts = np.bincount(sector_of(self.angle[self.own]), minlength=SECTORS)
        return bool(np.sum(counts <= middle(counts) / 3) <= 3)

    @property
    def chords(self) -> float:
        """The length covered, in the longest straight strokes that would fit into the core."""
        return self.covered / (4 * np.sqrt(CORE / self.radius))

    def is_smooth(self) -> bool:
        """Whether neighbours have like residuals, beyond doubt. Those of noise are unrelated."""
        f = self.f[self.own]
        return bool(f[1:] @ f[:-1] > max(0.4, 3 / np.sqrt(len(f))) * (f @ f))

    def is_lumpy(self) -> bool:
        """Whether this may be rings side by side: its residuals are far from Gaussian."""
        counts = np.histogram(ndtr(self.f[self.own]), 10, (0, 1))[0]
        # A χ² test with nine degrees of freedom, which noise fails once in 10,000 times.
        return counts.sum() > 40 and 10 * counts.var() > 34 * counts.mean() and not self.is_smooth()

    @cached_property
    def drifts_off(self) -> bool:
        """Whether a curve goes on beside the circle where the core ends, as an ellipse does."""
        if self.is_closed:
            return False
        core, (inner, outer) = self.angle[self.core], SHOULDER
        stops = np.concatenate([core[-1:] - 2 * np.pi, core, core[:1] + 2 * np.pi])
        gaps, gap = np.diff(stops), np.searchsorted(stops, self.angle) - 1
        is_break, past = gaps > 5 * middle(gaps), self.covered / 4
        beyond = np.minimum(stops[gap + 1] - self.angle, self.angle - stops[gap])
        beside, ahead = ~is_break[gap], is_break[gap] & (beyond < past)
        shoulder, far = (abs(self.f) > inner) & (abs(self.f) < outer), abs(self.f) >= outer

        def exceeds(seen: Mask, clutter: Mask, ratio: float, share: float) -> bool:
            """Whether more is seen than the clutter explains, by a share of the core. The clutter
            counts double, since half of the place where it was counted may be outside the cloud."""
            expected = ratio * clutter.sum()
            return seen.sum() - 2 * expected > max(
                share * len(core), 3 * np.sqrt(expected * (1 + ratio))
            )

        # Clutter would be as dense ahead of the core as beside it, and as dense there as far out.
        lengths = np.minimum(gaps, 2 * past)[1:] @ is_break[1:], gaps[1:] @ ~is_break[1:]
        room = self.radius / 2 - outer
        return exceeds(shoulder & ahead, shoulder & beside, lengths[0] / lengths[1], 0.1) or (
            room > outer
            and exceeds(
                shoulder & (beside | ahead), far & (beside | ahead), (outer - inner) / room, 0.3
            )
        )

    @cached_property
    def evidence(self) -> float:
        """How much the core, or its best stretch, stands out from both of its flanks.

        Both, because the edge of a cloud stands out from one.
        """
        widths = np.minimum(FLANK_WIDTHS, self.radius / 2)
        # A table of counts by sector, for the zones between these residuals.
        borders = np.concatenate([-OWN - widths[::-1], [-OWN, -CORE, CORE, OWN], OWN + widths])
        cells = np.searchsorted(borders, self.f) * SECTORS + sector_of(self.angle)
        table = np.bincount(cells, minlength=(len(borders) + 1) * SECTORS).reshape(-1, SECTORS)
        counts, k = table @ STRETCHES.T, len(widths)
        flanks = np.array([counts[k:0:-1], counts[k + 4 : -1]]).cumsum(axis=1)
        areas = widths * (self.radius + np.outer([-1, 1], OWN + widths / 2))
        by_flank = contrast(counts[k + 2], flanks, areas[..., None] / (2 * CORE * self.radius))
        return by_flank.min(axis=0).max() / clumpiness(
            table.sum(axis=0) - table[k + 1 : k + 4].sum(axis=0)
        )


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
