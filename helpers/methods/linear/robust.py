"""Regression by least absolute errors."""

import numpy as np
from numpy.typing import ArrayLike

from ...textbook import lesson07_absolute as textbook
from ..arguments import Array, as_examples, as_floats
from ..pairs import blocks
from ..threads import one_thread
from .precision import sound_fit


@one_thread()
def absolute_error(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """Σ|y − Xw|, for one weight vector or for a whole grid of them along the last axis."""
    (X, y), w = as_examples(X, y), np.atleast_1d(as_floats("w", w))
    w = w[:, 0] if w.shape == (X.shape[1], 1) and len(w) > 1 else w
    if w.shape[-1] != X.shape[1]:
        raise ValueError(f"w has shape {w.shape}, but X has {X.shape[1]} columns")
    rows = w.reshape(-1, X.shape[1])
    sums = [textbook.absolute_error(X, y, rows[part]) for part in blocks(len(rows), len(X))]
    return np.concatenate(sums).reshape(w.shape[:-1])[()]


@one_thread()
def least_absolute(X: ArrayLike, y: ArrayLike) -> Array:
    """Weights that minimise Σ|y − Xw|. No intercept is added; the minimiser need not be unique."""
    X, y = as_examples(X, y)
    _, U, W = sound_fit(X, y)
    U, W = U * np.sqrt(len(y)), W * np.sqrt(len(y))  # entries near 1 suit the solver's tolerances
    w, scale = U.T @ y / len(y), np.inf
    # Solve for a correction to w, in units of the typical residual. A wild outlier inflates
    # that unit at first, so repeat while the residuals shrink by orders of magnitude.
    while U.size:
        residuals = y - U @ w
        # An optimal fit passes through as many points as it has weights. Those do not count.
        typical = max(np.median(np.sort(abs(residuals))[U.shape[1] - 1 :]), 1e-14 * abs(y).max())
        if not 0 < typical < scale / 100:
            break
        scale = typical
        w = w + scale * textbook.least_absolute(U, residuals / scale)
    return W @ w
