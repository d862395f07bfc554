"""Refuse a linear fit that rounding has decided, and say which columns are to blame.

A column that repeats or combines others is harmless, and `column_space` just leaves it out. But
rounding can make a column look like that: for time stamps t, all that t³ adds to 1, t and t² lies
beyond its 16th digit. No solver can bring that back, so the only right answer is an error.
"""

import numpy as np
from scipy.linalg import norm, qr, solve_triangular, svdvals

from ..arguments import Array, Indices
from .factorisations import column_space, rank_of, rounding_level, unit_columns, with_penalty_rows

BLUR = 3e-3  # the share of y's spread by which rounding may move a fit: less than a plot shows
EXACT = 1e-7  # a fit that comes within this share leaves a lost column nothing to add
INVOLVED = 0.02  # a smaller part in a dependence among columns of one scale may be rounding
EVIDENCE = 50  # an F statistic that chance all but never reaches
WILD = 1e6  # times a column's typical size; a milder value leaves the others ten digits


def sound_fit(X: Array, y: Array, tau: float = 0) -> tuple[Array, Array, Array]:
    """The ridge weights, and the `column_space` U, W of X above its penalty rows."""
    stacked, unit = with_penalty_rows(X, tau), abs(y).max() or 1
    U, W = column_space(stacked)
    y, padded = y / unit, np.append(y / unit, np.zeros(len(stacked) - len(X)))
    w = W @ (U.T @ padded)
    w += W @ (U.T @ (padded - stacked @ w))  # a second pass takes up the rounding of the first
    residuals = padded - U @ (U.T @ padded)
    blamed = np.empty(0, np.intp)
    if not norm(padded - stacked @ w - residuals) <= allowed_blur(y, residuals):
        terms = abs(stacked * w).max(axis=0)  # the huge ones cancel
        blamed = np.flatnonzero(terms >= INVOLVED * terms.max())
    elif 0 < U.shape[1] < min(stacked.shape) and norm(residuals) > allowed_blur(y, 0, EXACT):
        blamed = np.union1d(
            lost_to_offsets(stacked, U, residuals), lost_to_wild_rows(X, U.shape[1])
        )
    if len(blamed):
        raise rounding_error(blamed)
    return unit * w, U, W


def allowed_blur(y: Array, residuals: Array | float, share: float = BLUR) -> float:
    """How far rounding may move the fitted values. A tenth of the residuals adds 0.5% to them."""
    spread = norm(y - y.mean()) if np.ptp(y) else norm(y)
    return share * spread + norm(residuals) / 10 + 10 * rounding_level(y) * norm(y)


def rounding_error(columns: Indices) -> ValueError:
    listed = ", ".join(map(str, columns[:8])) + ", …" * (len(columns) > 8)
    return ValueError(
        f"X has columns ({listed}) that are too alike for double precision, so rounding "
        "would decide the fit. Centre each variable (subtract its mean) and scale it before you "
        "form powers or products; else look for wild values, or use a larger penalty"
    )


def lost_to_offsets(X: Array, U: Array, residuals: Array) -> Indices:
    """The columns of each dependence that rounding may have made."""
    X, rank, eps = unit_columns(X)[0], U.shape[1], np.finfo(float).eps
    R, order = qr(U.T @ X, mode="r", pivoting=True)
    kept, dropped = order[:rank], order[rank:]
    recipes = solve_triangular(R[:, :rank], R[:, rank:])  # the dropped columns from the kept ones
    parts = abs(recipes) > INVOLVED * abs(recipes).max(axis=0)
    left = X[:, dropped] - X[:, kept] @ recipes
    left -= U @ (U.T @ left)
    size = norm(left, axis=0) + np.finfo(float).tiny
    miss = size / (norm(abs(X[:, kept]) @ abs(recipes), axis=0) + eps)
    # If 1 and t agree in k digits, t² is a blend of them in about 2k. So a dependence on columns
    # that are alike proves nothing, unless it holds to two digits more than that.
    fragile = norm(np.linalg.inv(R[:, :rank]), axis=1) * abs(R[0, 0]) > 1e4  # the rest are unlike
    distinct, which = np.unique(parts & fragile[:, None], axis=1, return_inverse=True)
    spectra = [svdvals(R[:, :rank][:, part]) if part.any() else [1] for part in distinct.T]
    unlike = np.array([s[-1] / s[0] for s in spectra])[which.ravel()]
    lost = unlike**2 < 100 * np.maximum(miss, eps / 2)
    # A true dependence misses only in the last digit. A larger miss may be a variable in its own
    # right: if it explains y, or if it is all that varies in its column.
    explained = (residuals @ left / size) ** 2
    telling = explained * (len(X) - rank - 1) > EVIDENCE * abs(residuals @ residuals - explained)
    lost |= (miss > eps) & (telling | (np.ptp(X[:, dropped], axis=0) < 10 * rounding_level(X)))
    return np.union1d(kept[parts[:, lost].any(axis=1)], dropped[lost])


def lost_to_wild_rows(X: Array, rank: int) -> Indices:
    """The columns with a wild value, if they only look alike because it dwarfs all the others."""
    typical = np.ma.median(np.ma.masked_equal(abs(X), 0), axis=0).filled(1)
    wild = np.flatnonzero(abs(X).max(axis=0) > WILD * typical)
    if len(wild) > 1:
        level = unit_columns((X / typical).T)[0].T  # every row at one scale
        if rank_of(level) > rank:
            return wild
    return wild[:0]
