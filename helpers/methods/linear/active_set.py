"""The LASSO's state between two corners of its path."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack, qr_delete

from ..arguments import Array, Indices

NOISE = 1e-14  # the rounding in a correlation xᵀr, as a share of ‖x‖‖y‖


class Piece(NamedTuple):
    """A straight piece of the path, on which the columns' weights are signs · (base − γ·rate)."""

    columns: Indices
    signs: Array
    base: Array
    rate: Array


class ActiveSet:
    """The columns with a non-zero weight, each times its sign, and their QR factors.

    While the set stays as it is, the weights' sizes are w[0] − γ·w[1] and the correlations
    Xᵀ(y − Xw) are c[0] + γ·c[1]. A column that joins or leaves changes the span by one direction,
    so one product with X brings c up to date.
    """

    def __init__(self, X: Array, y: Array, rounding: float) -> None:
        self.X, self.y, self.rounding, most = X, y, rounding, min(X.shape)
        self.lengths = np.sqrt(np.einsum("ij,ij->j", X, X))
        self.noise = NOISE * y.dot(y) ** 0.5 * self.lengths
        self.Qt, self.R = np.zeros((most, len(X))), np.zeros((most, most), order="F")
        self.columns, self.signs, self.size = np.zeros(most, np.intp), np.zeros(most), 0
        self.fit, self.pull = np.zeros((2, most))  # Qᵀy and R⁻ᵀ1, so that Rw = fit − γ·pull
        self.w, self.c = (np.zeros(0), np.zeros(0)), (y @ X, np.zeros(X.shape[1]))

    def copy_for(self, X: Array, columns: Indices) -> "ActiveSet":
        """The same state for another X, in which the active columns are at these places."""
        new, k, Qt = ActiveSet(X, self.y, self.rounding), self.size, self.Qt[: self.size]
        new.Qt[:k], new.R[:k, :k] = Qt, self.R[:k, :k]
        new.columns[:k], new.signs[:k], new.size = columns, self.signs[:k], k
        new.fit[:k], new.pull[:k], new.w = self.fit[:k], self.pull[:k], self.w
        new.c = (self.y - self.fit[:k] @ Qt) @ X, self.pull[:k] @ Qt @ X
        return new

    def bars(self) -> Array:
        """What each column's correlation must exceed to count. An active one cannot join again."""
        bars = self.noise.copy()
        bars[self.columns[: self.size]] = np.inf
        return bars

    def piece(self) -> Piece:
        return Piece(self.columns[: self.size].copy(), self.signs[: self.size].copy(), *self.w)

    def add(self, column: int, sign: float) -> bool:
        """Add a column, unless those already here span it."""
        k, Qt, x = self.size, self.Qt[: self.size], sign * self.X[:, column]
        along, whole = Qt.dot(x), x.dot(x)
        rest = x - along.dot(Qt)
        if (square := rest.dot(rest)) < whole / 4:  # cancellation has tilted it, so repeat
            rest -= Qt.dot(rest).dot(Qt)
            square = rest.dot(rest)
        if k == len(self.R) or square <= self.rounding**2 * whole:
            return False
        self.R[:k, k], self.R[k, k] = along, (length := square**0.5)
        self.Qt[k] = direction = rest / length
        self.fit[k] = fit = direction.dot(self.y)
        self.pull[k] = pull = (1 - along.dot(self.pull[:k])) / length
        self.columns[k], self.signs[k], self.size = column, sign, k + 1
        self.shift(direction, fit, pull)
        return True

    def remove(self, i: int) -> None:
        k, Qt = self.size, self.Qt[: self.size]
        lost = lapack.dtrtrs(self.R[:, :k], np.arange(k) == i, trans=1)[0]  # ⊥ the other columns
        lost /= lost.dot(lost) ** 0.5
        change = lost.dot(Qt), -lost.dot(self.fit[:k]), -lost.dot(self.pull[:k])
        Q, R = qr_delete(Qt.T, self.R[:k, :k], i, 1, "col", overwrite_qr=True, check_finite=False)
        k = self.size = k - 1
        self.Qt[:k], self.R[:k, :k] = Q.T[:k], R[:k]
        self.columns[i:k], self.signs[i:k] = self.columns[i + 1 : k + 1], self.signs[i + 1 : k + 1]
        self.fit[i:k] = self.Qt[i:k].dot(self.y)
        self.pull[:k] = lapack.dtrtrs(self.R[:, :k], np.ones(k), trans=1)[0]
        self.shift(*change)

    def shift(self, direction: Array, fit: float, pull: float) -> None:
        """Update w and c, as the fitted values have gained (fit − γ·pull) times a unit vector."""
        k, R, overlap = self.size, self.R[:, : self.size], direction.dot(self.X)
        self.w = lapack.dtrtrs(R, self.fit[:k])[0], lapack.dtrtrs(R, self.pull[:k])[0]
        self.c = self.c[0] - fit * overlap, self.c[1] + pull * overlap
