"""The one Gaussian kernel, and regression with it."""

from dataclasses import KW_ONLY, dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.linalg import cho_solve, solve_triangular

from ...textbook import lesson02_inpainting as textbook
from ..arguments import Array, as_examples, as_floats, as_rows, as_width, positive
from ..linear.factorisations import safe_cholesky
from ..linear.solver import ridge
from ..pairs import blocks
from ..threads import one_thread, threads_for
from .matrices import ThinKernel, lower_triangle, thin_kernel

# K's norm is at most n, so τ = SAFE_TAU·n keeps the condition number within safe_cholesky's limit.
SAFE_TAU = 1e-9
THIN_ERROR = 1e-6  # the most by which a thin factor may move the fit, as a share of y's size


def gaussian(squared_distance: ArrayLike, sigma: float) -> Array:
    """exp(−d² / (2σ²)). For a sheet that writes exp(−d²/σ²), pass its σ divided by √2."""
    squared = as_floats("squared_distance", squared_distance)
    return textbook.gaussian(squared, as_width(sigma))


def gaussian_kernel(A: ArrayLike, B: ArrayLike, sigma: float) -> Array:
    """The (len(A), len(B)) matrix of kernel values between the rows of A and those of B."""
    A = as_rows("A", A)
    return textbook.gaussian_kernel(A, as_rows("B", B, A.shape[1]), as_width(sigma))


def sparse_kernel(A: ArrayLike, B: ArrayLike, sigma: float, radius: float) -> sparse.coo_matrix:
    """The same matrix, stored only for the pairs within `radius`."""
    A, sigma = as_rows("A", A), as_width(sigma)
    radius = positive("radius", radius, or_zero=True)
    return textbook.cut_kernel(A, as_rows("B", B, A.shape[1]), sigma, radius)


@dataclass(frozen=True, eq=False)
class Shortcut:
    """A model in terms of the pivots of a thin factor. It holds wherever they explain the kernel
    as well as they do at the training points: among those, but not far away."""

    pivots: Array
    triangle: Array
    weights: Array
    tolerance: float

    @classmethod
    def of(cls, X: Array, K: ThinKernel, weights: Array) -> "Shortcut":
        return cls(X[K.pivots], K.L[K.pivots], weights @ K.L, 2 * K.left_out.max() + 1e-14)

    def __call__(self, X_new: Array, sigma: float) -> Array:
        """Σ weightsᵢ · k(pointsᵢ, x), or NaN where the shortcut does not hold."""
        sums = np.empty(len(X_new))
        for block in blocks(len(X_new), len(self.pivots)):
            k = textbook.gaussian_kernel(X_new[block], self.pivots, sigma)
            features = solve_triangular(self.triangle, k.T, lower=True, check_finite=False)
            left_out = 1 - np.einsum("ij,ij->j", features, features)
            sums[block] = np.where(left_out <= self.tolerance, self.weights @ features, np.nan)
        return sums


@dataclass(frozen=True, eq=False)
class KernelModel:
    """f(x) = Σ weightsᵢ · k(pointsᵢ, x) + bias."""

    points: Array
    weights: Array
    sigma: float
    bias: float
    _: KW_ONLY
    shortcut: Shortcut | None = field(default=None, repr=False)

    @one_thread()
    def __call__(self, X_new: ArrayLike) -> Array:
        is_number = np.ndim(X_new) == 0
        X_new = as_rows("X_new", X_new, self.points.shape[1])
        sums = self.shortcut(X_new, self.sigma) if self.shortcut else np.full(len(X_new), np.nan)
        rest, used = np.flatnonzero(np.isnan(sums)), self.weights != 0
        points, weights = self.points[used], self.weights[used]
        for block in blocks(len(rest), len(points)):
            k = textbook.gaussian_kernel(X_new[rest[block]], points, self.sigma)
            sums[rest[block]] = k @ weights
        return (sums[0] if is_number else sums) + self.bias


@one_thread()
def fit_kernel_ridge(
    X: ArrayLike, y: ArrayLike, sigma: float, tau: float | None = None
) -> KernelModel:
    """The model with weights (K + τI)⁻¹y. With τ = 0 it passes through every point.

    By default τ is 0 or, where K is singular to working precision, just large enough.
    """
    (X, y), sigma = as_examples(X, y), as_width(sigma)
    safe = SAFE_TAU * len(X)
    taus = [0, safe] if tau is None else [positive("tau", tau, or_zero=True)]
    # The weights add up to at most n·|y|/τ in size, and each meets an error of the factor.
    if (tau := taus[-1]) >= safe and (K := thin_kernel(X, sigma, THIN_ERROR * tau / len(X))):
        weights = (y - K.L @ ridge(K.L, y, tau)) / tau  # ridge duality, read backwards
        return KernelModel(X.copy(), weights, sigma, 0.0, shortcut=Shortcut.of(X, K, weights))
    for tau in taus:
        if (exact := dense_weights(X, y, sigma, tau)) is not None:
            return KernelModel(X.copy(), exact, sigma, 0.0)
    raise ValueError(
        f"tau = {tau:g} is too small: K + tau·I is singular to working precision, because "
        "rows of X repeat or lie much closer together than sigma"
    )


def dense_weights(X: Array, y: Array, sigma: float, tau: float) -> Array | None:
    with threads_for(len(X) ** 3 / 6):
        factor = safe_cholesky(lower_triangle(X, sigma), tau)
    return None if factor is None else cho_solve((factor, False), y, check_finite=False)
