"""The matrix factorisations behind the linear models."""

import numpy as np
from scipy.linalg import blas, lapack, qr, svdvals

from ..arguments import Array
from ..threads import LARGE


class Products:
    """Products with X through scipy's BLAS, which the factorisations use too.

    numpy's BLAS has threads of its own, and switching costs more than a small problem takes.
    """

    def __init__(self, X: Array) -> None:
        self.Xt = np.asfortranarray(X.T)

    def times(self, v: Array) -> Array:
        return blas.dgemv(1, self.Xt, v, trans=1)

    def transposed_times(self, v: Array) -> Array:
        return blas.dgemv(1, self.Xt, v)

    def gram(self, of_rows: bool) -> Array:
        """The lower triangle of XXᵀ, or else of XᵀX."""
        A = self.Xt.T if of_rows else self.Xt
        if A.size * len(A) < LARGE:  # no threads are at work, and numpy's BLAS is quicker at this
            with np.errstate(all="ignore"):  # safe_cholesky will see an overflow
                return A @ A.T
        return blas.dsyrk(1, self.Xt, trans=of_rows).T


def safe_cholesky(gram: Array, tau: float, digits: int = 5) -> Array | None:
    """Upper triangular R with RᵀR = gram + τI, or None if it would keep fewer `digits`.

    Only the lower triangle of `gram` is needed, and it is overwritten.
    The condition number is judged with the diagonal scaled to 1, because the units of the
    features do not affect the accuracy of the factorisation.
    """
    gram.flat[:: len(gram) + 1] += tau
    scale = np.sqrt(gram.diagonal())
    if not 1e-100 < scale.min() <= scale.max() < 1e100:  # beyond these, squares over- or underflow
        return None
    gram /= scale
    gram /= scale[:, None]
    norm = lapack.dlange("1", gram.T) + lapack.dlange("I", gram.T)  # enough for both triangles
    factor, failed = lapack.dpotrf(gram.T, overwrite_a=True)
    if failed or lapack.dpocon(factor, norm)[0] < 10.0 ** (digits - 16):  # a float has 16
        return None
    factor *= scale
    return factor


def column_space(X: Array) -> tuple[Array, Array]:
    """An orthonormal basis U of the columns of X, and the shortest W with XW = U.

    Columns are brought to one scale first, so that a feature in small units is not
    mistaken for rounding noise.
    """
    scaled, scale = unit_columns(X)
    U, s, Vt = np.linalg.svd(scaled, full_matrices=False)
    rank = np.count_nonzero(s > s[0] * rounding_level(X))
    U, s, V = U[:, :rank], s[:rank], Vt[:rank].T
    scaled_shortest = V / s / scale[:, None]
    if rank in (0, X.shape[1]):
        return U, scaled_shortest
    Q, narrow = row_space(V.T * scale)
    shortest = Q @ np.linalg.inv(narrow) / s
    # With wildly different units, rounding decides what is shortest, and can spoil the fit.
    # Then "shortest" is measured with every column at the same scale.
    miss, unavoidable = (abs(X @ W - U).max() for W in (shortest, scaled_shortest))
    return U, shortest if miss <= 1e-10 + 10 * unavoidable else scaled_shortest


def row_space(X: Array) -> tuple[Array, Array]:
    """For a wide X, an orthonormal basis Q of its rows, and the square matrix XQ."""
    # QR keeps the features in small units accurate if it pivots, and the large ones come first.
    order = np.argsort(-abs(X).max(axis=0))
    Q, R, pivots = qr(X.T[order], mode="economic", pivoting=True, check_finite=False)
    return Q[np.argsort(order)], R.T[np.argsort(pivots)]


def unit_columns(X: Array) -> tuple[Array, Array]:
    """X with each column divided by its largest size, and those divisors."""
    scale = np.abs(X).max(axis=0)
    scale[scale == 0] = 1
    return X / scale, scale


def rank_of(X: Array) -> int:
    """The number of columns that `column_space` would find."""
    if not X.size:
        return 0
    s = svdvals(unit_columns(X)[0])
    return int(np.count_nonzero(s > s[0] * rounding_level(X)))


def rounding_level(X: Array) -> float:
    """The share of a column that rounding can fake. Errors in a sum of n terms grow like √n."""
    return float((10 + np.sqrt(max(X.shape))) * np.finfo(float).eps)


def with_penalty_rows(X: Array, tau: float) -> Array:
    """X stacked on √τ·I. With zero targets for the new rows, ridge becomes least squares."""
    return np.vstack([X, np.sqrt(tau) * np.eye(X.shape[1])]) if tau else X
