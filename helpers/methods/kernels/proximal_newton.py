"""The SVR dual, by the augmented Lagrangian method with Newton steps.

At the optimum βᵢ is a step function of the residual rᵢ: 0 inside the tube, ±C outside, and
anything between on a wall. Each round replaces the steps by ramps of slope ρ, placed so that they
pass through the last round's β at the walls. Then β = ramp(r) is piecewise linear, and Newton's
method solves it exactly, with a system for just the points that are on a ramp. From round to
round the ramps get steeper, until those points are the free support vectors.
"""

from dataclasses import dataclass

import numpy as np

from ..arguments import Array, Indices
from .matrices import Kernel

MAX_STEPS = 1000  # it usually takes 20 to 50
FIRST_RHO = 10  # at most; K's entries are up to 1, and a steeper start overshoots
STEEPER = 3  # from round to round; a larger factor saves rounds, but each takes more steps
STEEPEST = 1e13  # nρ at most, since 1/ρ must stand out from the rounding of K
SETTLED = 0.6  # a round ends when what is left to do is this share of what it has done


@dataclass
class Ramp:
    """β as a function of the residual: it rises with slope ρ, and equals `anchor` at a wall."""

    anchor: Array
    rho: float
    C: float
    epsilon: float

    def __call__(self, residuals: Array) -> Array:
        z, flat = self.anchor + self.rho * residuals, self.rho * self.epsilon
        z -= np.minimum(np.maximum(z, -flat), flat)
        return np.minimum(np.maximum(z, -self.C), self.C)


def solve_svr_dual(K: Kernel, y: Array, C: float, epsilon: float) -> Array:
    """The best β, with exact zeros and exact ±C, for targets whose median is 0."""
    spread = spread_of(y, epsilon)
    beta, r, gentle = np.zeros(len(y)), y, min(STEEPER * C / spread, FIRST_RHO)
    ramp = Ramp(beta, gentle, C, epsilon)
    aim = ramp(r)
    free, change = on_ramp(aim, C), aim
    for _ in range(MAX_STEPS):
        step, d_b = newton_step(K, free, ramp.rho, change, beta.sum())
        d_fit = K.times(step)
        length, aim = line_search(ramp, beta, r, aim, step, d_fit, d_b)
        beta, r = beta + length * step, r - length * (d_fit + d_b)
        free, change = on_ramp(aim, C), aim - beta
        accuracy = 1e-10 * spread + 4e-15 * abs(beta).sum()  # the second is the rounding of Kβ
        miss = max(abs(change).max(), abs(beta.sum()))
        if miss > max(SETTLED * abs(aim - ramp.anchor).max(), ramp.rho * accuracy / 10):
            continue
        # The optimum is the one β that a ramp through itself leaves where it is.
        snapped = Ramp(beta, gentle, C, epsilon)(r)
        if max(abs(snapped - beta).max(), abs(beta.sum())) <= gentle * accuracy:
            free = on_ramp(snapped, C)
            snapped[free] = beta[free].clip(-C, C)
            return snapped
        # Most free points stay free, so the first step takes their new ramps to have no ends.
        ramp = Ramp(beta, min(STEEPER * ramp.rho, STEEPEST / len(y)), C, epsilon)
        change[free] = ramp.rho * (r[free] - epsilon * np.sign(aim[free]))
        aim = ramp(r)
    raise ValueError("C is too large for these data: the solver did not converge")


def spread_of(y: Array, epsilon: float) -> float:
    """The typical size of targets whose median is 0. A few wild ones do not change it."""
    return max(float(np.median(abs(y))), epsilon) or float(abs(y).mean()) or 1


def on_ramp(beta: Array, C: float) -> Indices:
    return ((beta != 0) & (abs(beta) < C)).nonzero()[0]


def newton_step(
    K: Kernel, free: Indices, rho: float, change: Array, total: float
) -> tuple[Array, float]:
    """The changes of β and b that make Σβ = 0 and β = ramp(r), if no point passes a kink.

    `change` is ramp(r) − β. It moves the fit, and the free points give way by ρ times as much.
    """
    step, excess = change.copy(), total + change.sum()
    if not len(free):
        return step, excess / rho  # nothing holds b, so this only says which way it must go
    moves = np.ones((len(free), 2), order="F")
    moves[:, 0] = K.times(change, free)
    for_fit, for_b = K.solve(free, 1 / rho, moves).T
    d_b = (excess - for_fit.sum()) / for_b.sum()
    step[free] -= for_fit + d_b * for_b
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
        # A step must flatten the slope by a tenth, and may overshoot by half.
        if first >= 0 or 0.9 * first <= slope <= -first / 2 or attempt == 40:
            break
        low, high = ((length, slope), high) if slope < 0 else (low, (length, slope))
        if high is None and len(on_ramp(aim, ramp.C)):
            break
        if high is None:  # b has yet to bring a point onto a ramp
            length *= 4
        else:  # where the secant is zero, but not right beside an end
            length = low[0] + (high[0] - low[0]) * min(max(low[1] / (low[1] - high[1]), 0.1), 0.9)
    return length, aim
