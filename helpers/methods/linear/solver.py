"""Least squares and ridge: the one linear solver that all the lessons share."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from ..arguments import Array, as_examples, as_floats, positive
from ..threads import threads_for
from .factorisations import Products, row_space, safe_cholesky
from .precision import sound_fit

SETTLED = 1e-11  # a correction this small, with five digits right, leaves no error in the 16th


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The w that minimises ‖y − Xw‖², and the shortest such w if there are several.

    >>> least_squares([[1, 0], [1, 1], [1, 2]], [1, 3, 5]).round(6)
    array([1., 2.])
    """
    return ridge(X, y, 0)


def ridge(X: ArrayLike, y: ArrayLike, tau: float) -> Array:
    """The w that minimises ‖y − Xw‖² + τ‖w‖². X is (N, D), y is (N,); no intercept is added.

    Lesson 01 derives it, and textbook/lesson01_duality.py has the plain formulas. This solves the
    smaller of their two systems, unless that would lose too many digits.

    >>> ridge([[1, 0], [1, 2], [1, 4]], [1, 2, 6], tau=4).round(2)
    array([0.36, 1.08])
    """
    X, y = as_examples(X, y, finite=False)  # NaN in X would make the fast route decline
    tau = positive("tau", tau, or_zero=True)
    with threads_for(X.size * min(X.shape)):
        w = by_normal_equations(X, y, tau)
        return by_orthogonal_basis(as_floats("X", X), y, tau) if w is None else w


def by_normal_equations(X: Array, y: Array, tau: float) -> Array | None:
    """The fast route: the primal system if X is tall, else the dual. None if it is unsafe."""
    products, wide = Products(X), X.shape[1] > len(X)
    gram = products.gram(of_rows=wide)
    units = np.sqrt(gram.diagonal() + tau)  # which make the unknowns comparable
    if (factor := safe_cholesky(gram, tau)) is None:
        return None
    times_X, times_Xt = products.times, products.transposed_times
    solution = lapack.dpotrs(factor, y if wide else times_Xt(y))[0]
    # A correction solves for what is left over. Each solve gets at least the five digits right
    # that safe_cholesky guarantees, so two corrections reach all that a float holds.
    for _ in range(2):
        gap = y - times_X(times_Xt(solution)) if wide else times_Xt(y - times_X(solution))
        correction = lapack.dpotrs(factor, gap - tau * solution)[0]
        solution += correction
        if abs(units * correction).max() <= SETTLED * abs(units * solution).max():
            break
    return times_Xt(solution) if wide else solution


def by_orthogonal_basis(X: Array, y: Array, tau: float) -> Array:
    """The slower route for ill-conditioned X: it never forms XᵀX."""
    if tau and X.shape[1] > len(X):
        Q, narrow = row_space(X)  # the weights lie in the span of the examples
        return Q @ by_orthogonal_basis(narrow, y, tau)
    return sound_fit(X, y, tau)[0]
