"""How wrong a model is, on the data or on rows that it has not seen."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import blas, lapack

from ...textbook import lesson05_selection as textbook
from ..arguments import Array, as_examples, as_floats, positive
from ..threads import threads_for
from .factorisations import Products, column_space, rank_of, row_space, safe_cholesky, unit_columns
from .precision import sound_fit
from .solver import ridge

DIGITS = 9  # that each shortcut must keep
AMPLE_SLACK = 1e-2  # dividing by it costs the fast route two more of them
LEAST_SLACK = 1e-7  # dividing by a smaller one would cost even the slow route too many


def rmse(predicted: ArrayLike, true: ArrayLike = 0) -> float:
    """The root of the mean squared difference; with one argument, the typical size of errors."""
    predicted, true = as_floats("predicted", predicted), as_floats("true", true)
    if true.ndim and true.shape != predicted.shape:
        raise ValueError(f"predicted has shape {predicted.shape} but true has {true.shape}")
    errors = predicted - true
    unit = 2.0 ** int(np.frexp(abs(errors).max())[1] - 1)  # so that no square overflows or vanishes
    return unit * textbook.rmse(errors / unit, np.zeros(()))


def leave_one_out(X: ArrayLike, y: ArrayLike, tau: float = 0) -> Array:
    """For each row, y minus the prediction of the ridge model fitted without that row."""
    X, y = as_examples(X, y)
    tau = positive("tau", tau, or_zero=True)
    if len(X) < 2:
        raise ValueError("X has one row, and leaving it out would leave nothing to fit")
    with threads_for(X.size * min(X.shape)):
        errors = errors_by_cholesky(X, y, tau)
        return errors_by_basis(X, y, tau) if errors is None else errors


def errors_by_cholesky(X: Array, y: Array, tau: float) -> Array | None:
    """The fast route: each residual divided by its slack, 1 − hᵢᵢ. None if it is unsafe."""
    products, wide = Products(X), X.shape[1] >= len(X)
    if (factor := safe_cholesky(products.gram(of_rows=wide), tau, DIGITS)) is None:
        return None
    root = lapack.dtrtri(factor)[0]  # root · rootᵀ is the inverse of the system
    if wide:  # the residuals are τα and I − H is τ times the inverse, so τ cancels
        return root @ (y @ root) / np.einsum("ij,ij->i", root, root)
    U = blas.dtrmm(1, root, products.Xt, trans_a=True).T  # the hat matrix H is UUᵀ
    slack = 1 - np.einsum("ij,ij->i", U, U)
    return (y - U @ (y @ U)) / slack if slack.min() > AMPLE_SLACK else None


def errors_by_basis(X: Array, y: Array, tau: float) -> Array:
    """The slower route, for ill-conditioned X and for rows that all but fix their own fit."""
    Q, narrow = row_space(X) if tau and X.shape[1] > len(X) else (None, X)
    w, U, W = sound_fit(narrow, y, tau)
    U = U[: len(X)]
    slack = 1 - np.sum(U**2, axis=1)
    errors, tight = (y - U @ (y @ U)) / np.maximum(slack, LEAST_SLACK), slack < LEAST_SLACK
    if not tight.any():
        return errors
    basis, inverse = column_space(X) if tau else (U, W)
    if rank_of(X[~tight]) + tight.sum() == basis.shape[1]:
        # Each such row has a direction p of weights to itself, with Xp = eᵢ. Its residual is τpᵀw
        # and its slack τpᵀ(XᵀX + τI)⁻¹xᵢ, so τ cancels, even in the limit τ = 0.
        p = unit_columns(inverse @ basis[tight].T)[0]
        p = p if Q is None else Q.T @ p
        errors[tight] = w @ p / np.sum(p * (W @ U[tight].T), axis=0)
        return errors
    for i in np.flatnonzero(tight):
        others = np.arange(len(X)) != i
        errors[i] = y[i] - X[i] @ ridge(X[others], y[others], tau)
    return errors
