"""A cloud of points, explained as rings on top of clutter."""

import numpy as np
from scipy.spatial import KDTree

from ..arguments import Array
from .regrouping import joined_up, links, split
from .ring_shape import Profile
from .rings import BAND, OWN, Ring, as_rows_of, polished, polished_together
from .strokes import Strokes

LEAST_EVIDENCE = 15  # however few the points: they may be a handful of clumps
DISCOUNT = 4  # the best wide ring of pure clutter stays below the level even so
SHORT = 2.6  # chords; each one fewer needs the least evidence again, as clumps make short arcs
FEW = 30  # points of a core
STRONG = 60  # points; smaller arcs, given the benefit of the doubt, would tile any curve


class Scene:
    """The rings found so far, and the points that they leave unexplained."""

    def __init__(self, points: Array, rng: np.random.Generator) -> None:
        self.strokes = Strokes(points)
        self.points = points = self.strokes.points
        self.rings: list[Ring] = []
        # Coordinates rounded to a grid cannot show a ring that is much thinner than its step.
        grid = max(self.strokes.pixel, *map(rounding_step, points.T))
        self.finest = max(grid / 3, 1e-12 * abs(points).max())
        self.faint = not self.strokes.pixel  # no ring is faint among the edges of a picture
        # A point counts as explained with the chance that a ring made it, and a little more.
        # That leaves the clutter even.
        self.odds, self.lots = np.zeros(len(points)), np.exp(rng.logistic(size=len(points))) / 2

    def unexplained(self) -> Array:
        return np.asfortranarray(self.points[self.odds < self.lots])

    def claim(self, ring: Ring, sign: int = 1) -> None:
        """Add a ring's claims on the points, or take them back. The cap keeps that exact enough."""
        band = ring.band(self.points, BAND * ring.noise)
        self.odds[band] += sign * np.minimum(ring.odds(self.points[band]), 1e6)

    def profile(self, ring: Ring) -> Profile:
        band = ring.band(self.points, ring.circle.radius / 2 + OWN * ring.noise)
        left = band[self.odds[band] < self.lots[band]]
        return Profile(ring, self.points[self.strokes.along(ring, left)])

    def worth(self, profile: Profile) -> float:
        """Positive if the ring is round, and has more evidence than the best ring of mere chance.

        Each of n points offers about m²/6 circles with its m neighbours, of which the profile
        holds a third. The evidence has already left out the three points that make each circle, so
        that level is too strict, unless the ring is so thin that it was fitted to a few points.
        """
        if not (profile.is_arc and profile.is_round(traced=self.strokes.make_up(profile))):
            return 0
        n = len(self.points)
        chance = np.log(n * min(3 * len(profile.f), n) ** 2 / 6)
        chance += -DISCOUNT if profile.core.sum() > FEW else 2
        shortness = max(SHORT - profile.chords, 0)
        return profile.evidence - max(chance, LEAST_EVIDENCE) - LEAST_EVIDENCE * shortness

    def refined(self, rings: list[Ring]) -> list[Ring]:
        """Refine each ring by itself. Drop those that fill their hole, or meet an earlier one."""
        left = self.unexplained()
        for _ in range(3):
            rings = polished(rings, left, self.finest, rivals=False)
            rings = [ring for ring in rings if ring.noise < ring.circle.radius / 5]
            noise = np.array([ring.noise for ring in rings])
            rows = np.column_stack([as_rows_of(rings), 3 * noise])
            same = KDTree(rows).query_ball_point(rows, noise)
            rings = [ring for i, ring in enumerate(rings) if min(same[i]) == i]
        return rings

    def candidates(self, proposed: list[Ring]) -> dict[Ring, Profile]:
        """The refined proposals, and a second try for those that may have a wrong width."""
        profiles = {ring: self.profile(ring) for ring in self.refined(proposed)}
        again = []
        for ring, profile in profiles.items():
            if profile.is_arc and profile.drifts_off:  # an unround outline fits a wider ring
                again.append(ring.changed(widening=2.5))
            elif profile.is_arc and self.faint and profile.evidence > LEAST_EVIDENCE / 3:
                again.append(ring.changed(widening=0.4))  # a faint ring takes in much clutter
        return profiles | {ring: self.profile(ring) for ring in self.refined(again)}

    def rank(self, profile: Profile, worth: float) -> tuple[bool, bool, float]:
        """First come the unbroken rings, and of those the long and thin: a fat one may be two."""
        is_patchwork = self.strokes.make_up(profile) and sum(profile.breaks) > 1
        return profile.drifts_off, is_patchwork, -worth * profile.chords / profile.ring.noise

    def consider(self, proposed: list[Ring]) -> None:
        """Take the worthy candidates, the best first."""
        profiles, before = self.candidates(proposed), len(self.rings)
        worths = {r: worth for r, p in profiles.items() if (worth := self.worth(p)) > 0}
        for ring in sorted(worths, key=lambda r: self.rank(profiles[r], worths[r])):
            # One that has lost many points to a better ring is out of place, and must wait a round.
            if self.worth(self.profile(ring)) > 0.6 * worths[ring]:
                self.rings.append(ring)
                self.claim(ring)
        if len(self.rings) > before:
            self.settle(self.rings)
            parts = [part for ring in self.rings for part in split(ring, self.points, self.finest)]
            if len(parts) > len(self.rings):
                self.settle(parts)

    def finish(self) -> list[Ring]:
        """The rings, without those that have turned out to be stretches of some other curve."""
        profiles = [Profile(ring, ring.own(self.points)) for ring in self.rings]
        linked = links([p.ring for p in profiles if not p.is_closed])
        gone = [p.ring for p in profiles if p.ring in linked and not p.is_long(p.chords)]
        self.settle([ring for ring in self.rings if ring not in gone], final=True)
        return self.rings

    def settle(self, rings: list[Ring], final: bool = False) -> None:
        """Refine the rings together, and drop any that the others have made needless."""
        rings = polished_together(rings, self.points, self.finest)
        self.rings, self.odds[:] = joined_up(rings, self.points), 0
        for ring in self.rings:
            self.claim(ring)
        for ring in self.rings[::-1]:
            self.claim(ring, -1)
            profile = self.profile(ring)
            # What runs on from an arc may be another ring, which a later round will explain.
            on_trial = not final and profile.core.sum() > STRONG
            if self.worth(profile) > 0 and (on_trial or not profile.drifts_off):
                self.claim(ring)
            else:
                self.rings.remove(ring)
        if len(self.rings) < len(rings):
            self.settle(self.rings, final)


def rounding_step(values: Array) -> float:
    """Rounding makes values repeat. Even steps that never do are a scanner's, and exact."""
    distinct = np.unique(values)
    return np.diff(distinct).min() if 1 < len(distinct) < len(values) else 0
