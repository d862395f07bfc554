"""Whether the points near a ring have a circle's shape, or that of a blob or another curve."""

from functools import cached_property

import numpy as np
from scipy.special import ndtr

from ..arguments import Array, Mask
from .ring_evidence import evidence_of, middle
from .rings import CORE, OWN, SECTORS, Ring, sector_of

FEWEST = 6  # three points to fit, and three to confirm
LEAST_BEND = 0.25  # the standard deviation, in radians, of the angles along a 50° arc
LEAST_CHORDS = 1.7  # with fewer, a straight streak or a few clumps would fill the core as well
AMPLE = 1.7  # radians; no streak covers that much, so a thick ring needs fewer chords
CURVE_CHORDS = 4.2  # any three strokes touch some circle, and the four sides of a square do
SHOULDER = 2.5, 15  # noise widths: where a curve that leaves the core is seen next


class Profile:
    """The points near a ring, in order round it. Residuals f and the radius are in noise widths."""

    def __init__(self, ring: Ring, points: Array) -> None:
        f, angle = ring.polar(points)
        order = np.argsort(angle)
        self.f, self.angle = f[order] / ring.noise, angle[order]
        self.ring, self.radius = ring, ring.circle.radius / ring.noise
        self.chord = 4 * np.sqrt(CORE / self.radius)  # the angle of a straight stroke in the core
        self.core, self.own = abs(self.f) < CORE, abs(self.f) < OWN

    @cached_property
    def is_arc(self) -> bool:
        """Long, bent and thin enough to show a circle, with a hole in its middle."""
        if self.core.sum() < FEWEST or self.radius < 2.5 * CORE:
            return False
        if self.chords < LEAST_CHORDS - 0.4 * (self.covered > AMPLE):
            return False
        bend = np.sqrt(max(1 - abs(np.exp(1j * self.angle[self.core]).mean()) ** 2, 0))
        return bend > LEAST_BEND and self.radius * bend**2 > 2 * CORE

    def is_round(self, traced: bool) -> bool:
        """Whether this arc is a circle's. Points that trace a curve are no independent witnesses:
        every curve hugs some circle for a while, so it must stay with this one for long."""
        if traced:  # by strokes, of which many may touch one circle by chance
            return self.is_long(self.chords_held())
        return self.is_long(self.chords) or not self.is_smooth()

    def is_long(self, chords: float) -> bool:
        """Long enough for a curve. One with loose ends needs a chord more."""
        return chords > CURVE_CHORDS + (not self.is_closed)

    @cached_property
    def gaps(self) -> Array:
        """The angle from each of the ring's points to the next, all the way round."""
        angle = self.angle[self.own]
        return np.append(angle[1:], angle[0] + 2 * np.pi) - angle

    @cached_property
    def steps(self) -> Array:
        """The part of each gap that counts as covered. Of a very wide one, that is little."""
        return np.minimum(self.gaps, 4 * middle(self.gaps[:-1]))

    @cached_property
    def covered(self) -> float:
        return float(self.steps[:-1].sum())

    @cached_property
    def breaks(self) -> Mask:
        """The wide gaps in which a stroke veers off. In those of a dashed circle, none does."""
        beside = self.angle[~self.own & (abs(self.f) < 2 * OWN)]
        veering = np.zeros(len(self.gaps), bool)
        veering[self.angle[self.own].searchsorted(beside) - 1] = True
        return veering & (self.gaps > np.maximum(self.steps, self.chord / 3))

    def chords_held(self) -> float:
        """The length covered, less one chord for each further stroke: any has that much."""
        stroke = self.breaks.cumsum() % max(self.breaks.sum(), 1)
        lengths = np.bincount(stroke, self.steps * ~self.breaks) / self.chord
        return 1 + float(np.maximum(lengths - 1, 0).sum())

    @cached_property
    def is_closed(self) -> bool:
        """A whole outline, but for a dent or two."""
        counts = np.bincount(sector_of(self.angle[self.own]), minlength=SECTORS)
        return bool(np.sum(counts <= middle(counts) / 3) <= 3)

    @property
    def chords(self) -> float:
        """The length covered, in the longest straight strokes that would fit into the core."""
        return self.covered / self.chord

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
        return evidence_of(self.f, self.angle, self.radius)
