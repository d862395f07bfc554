"""The LASSO, solved exactly by following its piecewise linear path."""

from functools import reduce

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack, norm

from ..arguments import Array, Mask, as_examples, as_vector, positive, squarable
from ..pairs import MEMORY, blocks
from ..threads import LARGE, threads_for
from .active_set import ActiveSet
from .factorisations import rounding_level, safe_cholesky
from .lasso_screening import repays_stages, walk_in_stages
from .lasso_walk import walk
from .precision import allowed_blur, rounding_error
from .solver import least_squares

DIGITS = 9  # that the weights must keep if they come from XᵀX
STRIP = 4096  # rows: with fewer, the calls to BLAS cost more than the cache saves


def lasso(X: ArrayLike, y: ArrayLike, gamma: float) -> Array:
    """The weights that minimise ½‖y − Xw‖² + γ‖w‖₁, with exact zeros and no intercept."""
    return lasso_path(X, y, [positive("gamma", gamma, or_zero=True)])[0]


def lasso_path(X: ArrayLike, y: ArrayLike, gammas: ArrayLike) -> Array:
    """One row of LASSO weights for each γ, from a single walk down from γ = ∞.

    The weights move in straight lines until a correlation reaches ±γ, when its column
    joins, or a weight reaches zero, when its column leaves.
    """
    X, y = as_examples(X, y, finite=False)  # without_spare_rows sees NaN at no cost
    gammas = as_vector("gammas", gammas)
    lowest = positive("gammas", gammas.min(), or_zero=True)
    with threads_for(X.size * min(X.shape)):
        A, b = without_spare_rows(X, squarable("y", y))
        active = ActiveSet(A, b, 10 * rounding_level(X))  # its factors are updated many times
        rising = np.sort(gammas)
        path = walk_in_stages(active, rising) if repays_stages(A) else walk(active, rising)[1][1:]
        path = path[rising.searchsorted(gammas)]
        if lowest < active.noise.max():
            last, blind = path[gammas.argmin()], lowest < active.noise
            path[gammas == lowest] = checked_below_noise(X, y, lowest, last, blind)
    return path


def without_spare_rows(X: Array, y: Array) -> tuple[Array, Array]:
    """A problem with the same XᵀX and Xᵀy, and so the same path, but no more rows than columns."""
    n, d = X.shape
    if n <= d:
        return squarable("X", X), y
    with np.errstate(all="ignore"):
        gram, side = normal_equations(X, y)
        R = safe_cholesky(gram, 0, DIGITS)
    if R is not None:
        return R, lapack.dtrtrs(R, side, trans=1)[0]
    both = np.asarray(np.linalg.qr(np.column_stack([squarable("X", X), y]), mode="r"))
    return np.ascontiguousarray(both[:d, :d]), both[:d, d]


def normal_equations(X: Array, y: Array) -> tuple[Array, Array]:
    """XᵀX and Xᵀy, if possible from strips of rows that the second product finds in the cache."""
    n, d = X.shape
    in_strips = STRIP * d <= MEMORY and n * d * d < LARGE  # threads would wait after every strip
    strips = blocks(n, 1, STRIP if in_strips else n)
    grams, sides = zip(*[(X[rows].T @ X[rows], y[rows] @ X[rows]) for rows in strips])
    return reduce(np.add, grams), reduce(np.add, sides)


def checked_below_noise(X: Array, y: Array, gamma: float, w: Array, blind: Mask) -> Array:
    """The walk cannot tell whether the `blind` columns should join, as γ is within the rounding of
    their correlations. So refit them by least squares, and see whether that does better."""
    rival = np.where(blind, 0, w)
    rival += blind * least_squares(X * blind, y - X @ rival)
    ours, best = (np.sqrt(norm(y - X @ v) ** 2 + 2 * gamma * abs(v).sum()) for v in (w, rival))
    if ours <= np.hypot(best, allowed_blur(y, best)):
        return w
    if gamma:
        raise rounding_error(np.flatnonzero(blind))
    return rival
