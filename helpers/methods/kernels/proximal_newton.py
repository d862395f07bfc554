"""The SVR dual, by the augmented Lagrangian method with Newton steps.

At the optimum βᵢ is a step function of the residual rᵢ: 0 inside the tube, ±C outside, and
anything between on a wall. Each round replaces the steps by ramps of slope ρ, placed so that they
pass through the last round's weights at the walls. Newton's method then solves β = ramp(r), with a
system for just the points that are free to move. From round to round the ramps get steeper, until
those points are the free support vectors.

A tangent to a flat part cannot see the ramp beside it, so Newton's method would overshoot. We use
a chord instead, from a guess of the weight: β, but kept between 0 and the bound on its side.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas

from ..arguments import Array, Indices
from .matrices import Kernel

MAX_STEPS = 1000  # it usually takes 10 to 25
FIRST_RHO = 10  # at most; K's entries are up to 1, and a steeper start overshoots
STEEPER = 3  # from round to round; a larger factor saves rounds, but each takes more steps
LEAP = 100  # instead, after a round that was solved exactly: its free points are likely right
STEEPEST = 1e13  # nρ at most, since 1/ρ must stand out from the rounding of K
SETTLED = 0.8  # a round ends when what is left to do is this share of what it has done
EXACT = 1e-3  # and with this share, no point has passed a kink
REACH = 2  # a round's first chords aim this many times as far as a bound, so that weights arrive
FAR = 10  # a weight moves the fit by C at most, so a target this many C away starts at its bound


@dataclass
class Ramp:
    """β as a function of the residual: it rises with slope ρ, and equals `anchor` at a wall."""

    anchor: Array
    rho: float
    C: float
    epsilon: float

    def __call__(self, residuals: Array) -> Array:
        z, flat = self.anchor + self.rho * residuals, self.rho * self.epsilon
        return (z - z.clip(-flat, flat)).clip(-self.C, self.C)

    def chords(self, guess: Array, r: Array, reach: float) -> tuple[Indices, Array, Array, Array]:
        """The points that are free to move and, for each, its side of the tube, its push and τ.

        On its chord, a free point whose residual changes by Δr has weight guess + (push + Δr)/τ.
        """
        ahead = r if guess is self.anchor else r + (self.anchor - guess) / self.rho
        side, size = np.copysign(1.0, np.where(guess, guess, ahead)), abs(guess)
        push = ahead - self.epsilon * side  # r, less the residual at which the ramp is the guess
        room = np.where(push * side > 0, self.C - size, size)
        free = (room > 0).nonzero()[0]
        side, push, room = side[free], push[free], room[free]
        return free, side, push, np.maximum(abs(push) / (reach * room), 1 / self.rho)


def solve_svr_dual(K: Kernel, y: Array, C: float, epsilon: float) -> Array:
    """The best β, with exact zeros and exact ±C, for targets whose median is 0."""
    spread = spread_of(y, epsilon)
    beta, r, gentle = np.zeros(len(y)), y, min(C / spread, FIRST_RHO)
    guess = C * np.sign(y) * (abs(y) > epsilon + FAR * C)
    ramp = Ramp(guess, gentle, C, epsilon)
    aim = ramp(r)
    for _ in range(MAX_STEPS):
        is_first = guess is ramp.anchor  # of its round
        free, side, push, tau = ramp.chords(guess, r, REACH if is_first else 1)
        step, d_b = newton_step(K, beta, guess, free, push, tau, ramp.rho)
        d_fit = K.times(step)
        length, aim = line_search(ramp, beta, r, aim, step, d_fit, d_b)
        hoped = guess + min(length, 1) * (beta + step - guess)
        beta, r = beta + length * step, r - length * (d_fit + d_b)
        accuracy = 1e-10 * spread + 4e-15 * blas.dasum(beta)  # the second is the rounding of Kβ
        guess = guess.copy()
        guess[free] = side * snap(side * hoped[free], C, gentle * accuracy)
        miss = max(largest(aim - beta), abs(total := beta.sum())) - ramp.rho * accuracy / 10
        done = largest(aim - ramp.anchor)
        if is_exact := miss <= EXACT * done:
            # The optimum is the one β that a ramp through itself leaves where it is.
            moved = Ramp(guess, gentle, C, epsilon)(r) - guess
            if max(largest(moved), largest(beta - guess), abs(total)) <= gentle * accuracy:
                return guess
        # A round is over once it has settled, or at once if its first step was taken whole.
        if (length == 1) if is_first else (miss <= SETTLED * done):
            rho = min(ramp.rho * (LEAP if is_exact else STEEPER), STEEPEST / len(y))
            ramp = Ramp(guess, rho, C, epsilon)
            aim = ramp(r)
    raise ValueError("C is too large for these data: the solver did not converge")


def largest(v: Array) -> float:
    """max |vᵢ|, in one pass."""
    return abs(v[blas.idamax(v)])


def spread_of(y: Array, epsilon: float) -> float:
    """The typical size of targets whose median is 0. A few wild ones do not change it."""
    return max(float(np.median(abs(y))), epsilon) or float(abs(y).mean()) or 1


def snap(sizes: Array, C: float, rounding: float) -> Array:
    """Clip to [0, C], and put on a bound whatever only rounding keeps from it."""
    sizes[sizes <= rounding] = 0
    sizes[sizes >= C - rounding] = C
    return sizes


def newton_step(
    K: Kernel, beta: Array, guess: Array, free: Indices, push: Array, tau: Array, rho: float
) -> tuple[Array, float]:
    """The changes of β and b that make Σβ = 0, with the free points on their chords.

    The others go to their guess. That moves the fit, and the free points must make up for it.
    """
    step = guess - beta
    if not len(free):
        return step, guess.sum() / rho  # nothing holds b, so this only says which way it must go
    wanted = push + tau * step[free]
    step[free] = 0
    moves = np.ones((len(free), 2), order="F")
    moves[:, 0] = wanted - K.times(step, free)
    for_fit, for_b = K.solve(free, tau, moves).T
    d_b = ((beta + step).sum() + for_fit.sum()) / for_b.sum()
    step[free] = for_fit - d_b * for_b
    return step, d_b


def line_search(
    ramp: Ramp, beta: Array, r: Array, aim: Array, step: Array, d_fit: Array, d_b: float
) -> tuple[float, Array]:
    """How much of the step to take, and the ramp's values there.

    The round minimises a convex cost, whose slope along the step is βᵀKΔβ − ramp(r)ᵀΔf.
    """
    d_f, offset, curvature = d_fit + d_b, beta.dot(d_fit), step.dot(d_fit)
    first, length = offset - aim.dot(d_f), 1.0
    low, high = (0.0, first), None
    for attempt in range(41):
        aim = ramp(r - length * d_f)
        slope = offset + length * curvature - aim.dot(d_f)
        # A step must flatten the slope by a tenth, whether it falls short or overshoots.
        if first >= 0 or abs(slope) <= -0.9 * first or attempt == 40:
            break
        low, high = ((length, slope), high) if slope < 0 else (low, (length, slope))
        if high is None and step.any():
            break
        if high is None:  # only b moves, and it has yet to bring enough points onto a ramp
            length *= 4
        else:  # where the secant is zero, but not right beside an end
            length = low[0] + (high[0] - low[0]) * min(max(low[1] / (low[1] - high[1]), 0.1), 0.9)
    return length, aim
