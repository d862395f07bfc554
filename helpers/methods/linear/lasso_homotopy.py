"""The LASSO, solved exactly by following its piecewise linear path."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack, norm

from ..arguments import Array, Mask, as_examples, as_vector, positive, squarable
from ..threads import threads_for
from .active_set import ActiveSet
from .factorisations import rounding_level, safe_cholesky
from .precision import allowed_blur, rounding_error
from .solver import least_squares

DIGITS = 9  # that the weights must keep if they come from XᵀX
NOISE = 1e-14  # the rounding in a correlation xᵀr, as a share of ‖x‖‖y‖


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
        noise = NOISE * np.sqrt(np.einsum("ij,ij->j", A, A)) * y.dot(y) ** 0.5
        active = ActiveSet(A, b, 10 * rounding_level(X))  # its factors are updated many times
        path = weights_at(gammas, active, noise)
        if lowest < noise.max():
            last = path[gammas.argmin()]
            path[gammas == lowest] = checked_below_noise(X, y, lowest, last, lowest < noise)
    return path


def without_spare_rows(X: Array, y: Array) -> tuple[Array, Array]:
    """A problem with the same XᵀX and Xᵀy, and so the same path, but no more rows than columns."""
    n, d = X.shape
    if n <= d:
        return squarable("X", X), y
    with np.errstate(all="ignore"):
        R = safe_cholesky(X.T @ X, 0, DIGITS)
    if R is not None:
        return R, lapack.dtrtrs(R, y @ X, trans=1)[0]
    both = np.asarray(np.linalg.qr(np.column_stack([squarable("X", X), y]), mode="r"))
    return np.ascontiguousarray(both[:d, :d]), both[:d, d]


def weights_at(gammas: Array, active: ActiveSet, noise: Array) -> Array:
    """Walk down past every γ, and read its weights off the straight piece that it lies on."""
    waiting, pieces = sorted(gammas.tolist()), []
    for corner in corners(active, noise):
        if corner <= waiting[-1]:
            line = np.zeros((3, active.X.shape[1]))
            line[:, active.columns[: active.size]] = *active.w, active.signs[: active.size]
            pieces.append((corner, line))
            del waiting[bisect_left(waiting, corner) :]
        if not waiting:
            break
    ends, lines = map(np.array, zip(*pieces))
    start, rate, signs = lines[np.searchsorted(-ends, -gammas)].swapaxes(0, 1)
    sizes = start - gammas[:, None] * rate
    return np.where(sizes > 1e-13 * abs(start), signs * sizes, 0)  # else a zero, but for rounding


def corners(active: ActiveSet, noise: Array) -> Iterator[float]:
    """The γ at which each straight piece ends. Until the next is asked for, `active` holds it."""
    bar, corner = noise.copy(), np.inf  # a correlation must exceed its bar to count
    for _ in range(100 * max(active.X.shape)):  # real paths have a few corners for each column
        w, c, k = active.w, active.c, active.size
        size, sign = abs(c[0]), np.sign(c[0])
        size[size <= bar] = 0
        joins = size / np.maximum(1 - sign * c[1], 1e-100)  # where a correlation reaches ±γ
        leaves = w[0] / np.where(w[1] < 0, w[1], -np.inf)  # where a shrinking weight reaches 0
        j, i = int(joins.argmax()), int(leaves.argmax()) if k else 0
        join, leave = float(joins[j]), float(leaves[i]) if k else 0
        yield (corner := min(max(join, leave), corner))
        if leave > join:
            active.remove(i)
            bar = noise.copy()
            bar[active.columns[: k - 1]] = np.inf
        else:
            active.add(j, float(sign[j]))
            bar[j] = np.inf  # either it is active now, or the active columns span it
    raise ValueError("X has so many tied columns that the LASSO path did not converge")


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
