"""Kernel ridge regression for thousands of small tiles at once."""

from typing import NamedTuple

import numpy as np

from ..arguments import Array
from ..pairs import lifted_centers, lifted_points


class LocalRidge(NamedTuple):
    """One fitted model for each tile. Every array but `blunt` has the tiles on its first axis."""

    lifted: Array
    weights: Array
    bias: Array
    power: Array
    blunt: float

    def predict(self, tiles: slice, X_new: Array) -> Array:
        """Values (tiles, m, channels) at the places (tiles, m, 2)."""
        squares = lifted_centers(X_new, self.blunt**2) @ self.lifted[tiles]
        kernel = to_power(squares, self.power[tiles, None, None])
        return kernel @ self.weights[tiles] + self.bias[tiles, None]


def local_ridge(X: Array, y: Array, power: Array, blunt: float) -> LocalRidge:
    """Fit places (tiles, k, 2) to values (tiles, k, channels), with a free bias.

    The kernel is −rᵖ, which is what exp(−(r/σ)ᵖ) becomes for a wide σ once the bias has
    absorbed its constant part. So no width is left to choose. For blurry pictures, `blunt`
    rounds off the kernel's tip: r² becomes r² + blunt².
    """
    k = X.shape[1]
    places, values = np.ascontiguousarray(X.T), y.transpose(1, 2, 0)  # the tiles come last

    def column(j: int) -> Array:
        """Of the matrix of rᵖ, from the diagonal down."""
        gaps = places[:, j:] - places[:, j, None]
        return to_power(np.einsum("dit,dit->it", gaps, gaps) + blunt**2, power)

    first = column(0)
    # A rough kernel means a noisy picture, which should not be interpolated exactly.
    # The last term outweighs the rounding errors of float32.
    tau = 0.02 * (2 - power) ** 2 + 0.012 * blunt + 1e-5 * first.max(axis=0)
    first[0] -= tau
    # Differences from the first point have no bias, and their matrix is positive definite.
    columns = [first[j:] + (first[j] - first[0]) - column(j) for j in range(1, k)]
    for entries in columns:
        entries[0] += tau
    others = solve_stack(columns, values[1:] - values[0])
    weights = np.concatenate([others.sum(axis=0, keepdims=True), -others])
    bias = values[0] - np.einsum("it,ict->ct", first, weights)
    return LocalRidge(lifted_points(X), weights.transpose(2, 0, 1).copy(), bias.T, power, blunt)


def solve_stack(columns: list[Array], right: Array) -> Array:
    """Solve Ax = right by Cholesky's A = LLᵀ, for each tile on the last axis.

    columns[j] is A's column j from the diagonal down. Each step serves all the tiles, which
    for matrices this small is several times quicker than a library call for each.
    """
    k, channels, tiles = right.shape
    U = np.empty((k, k + channels, tiles), right.dtype)  # Lᵀ, and beside it L⁻¹ · right
    for j, column in enumerate(columns):
        row = U[j, j:]
        row[:-channels], row[-channels:] = column, right[j]
        row -= np.einsum("kit,kt->it", U[:j, j:], U[:j, j])
        row /= np.sqrt(row[0])
    x = np.empty(right.shape, right.dtype)
    for j in reversed(range(k)):
        x[j] = (U[j, k:] - np.einsum("it,ict->ct", U[j, j + 1 : k], x[j + 1 :])) / U[j, j]
    return x


def to_power(squares: Array, power: Array) -> Array:
    """Turn r² into rᵖ, in place. This is twice as quick as np.power."""
    np.log(np.maximum(squares, 1e-12, out=squares), out=squares)
    squares *= power / 2
    return np.exp(squares, out=squares)
