"""How wrong a model is, on the data or on rows that it has not seen."""

import numpy as np
from numpy.typing import ArrayLike

from ...textbook import lesson05_selection as textbook
from ..arguments import Array, as_examples, as_floats, positive
from .factorisations import row_space
from .precision import sound_fit
from .solver import ridge

LEAST_SLACK = 1e-7  # dividing by a smaller 1 − hᵢᵢ would leave fewer than nine digits


def rmse(predicted: ArrayLike, true: ArrayLike = 0) -> float:
    """The root of the mean squared difference; with one argument, the typical size of errors."""
    predicted, true = as_floats("predicted", predicted), as_floats("true", true)
    if true.ndim and true.shape != predicted.shape:
        raise ValueError(f"predicted has shape {predicted.shape} but true has {true.shape}")
    return textbook.rmse(predicted, true)


def leave_one_out(X: ArrayLike, y: ArrayLike, tau: float = 0) -> Array:
    """For each row, y minus the prediction of the ridge model fitted without that row."""
    X, y = as_examples(X, y)
    tau = positive("tau", tau, or_zero=True)
    if len(X) < 2:
        raise ValueError("X has one row, and leaving it out would leave nothing to fit")
    if tau and X.shape[1] > len(X):
        X = row_space(X)[1]  # N columns with the same inner products between rows
    U = sound_fit(X, y, tau)[1][: len(X)]  # the hat matrix is UUᵀ
    slack = 1 - np.sum(U**2, axis=1)  # 1 − hᵢᵢ
    errors = (y - U @ (U.T @ y)) / np.maximum(slack, LEAST_SLACK)
    for i in np.flatnonzero(slack < LEAST_SLACK):  # such a row fixes its own fit: 0/0
        others = np.arange(len(X)) != i
        errors[i] = y[i] - X[i] @ ridge(X[others], y[others], tau)
    return errors
