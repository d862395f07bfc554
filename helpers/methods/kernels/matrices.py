"""The kernel matrix K of a set of points: as a thin factor where it has one, else in full."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import blas, lapack

from ...textbook.lesson02_inpainting import gaussian_kernel
from ..arguments import Array, Indices, within_limit
from ..pairs import CACHE, blocks
from ..threads import threads_for

MAX_POINTS = 1_000_000  # which leaves room for a factor of rank 100
MAX_DENSE_POINTS = 10_000  # their K takes 800 MB, and no factor may take more
MAX_RANK = 2000  # finding such a factor takes about as long as the largest dense solve
FEW_POINTS = 200  # up to here, the whole K is quicker to form and to use than any factor
ROUNDING = 3e-14  # no factor of K is more accurate than this
NEGLIGIBLE = 1e-2  # the relative error of a rough solve
HARMLESS_TAU = 1e-3  # dividing by it leaves rounding far below that
SINGLE_ROUNDING = 1e-6  # for each row, with a margin of ten: what float32 may take from K
SINGLE_LARGEST = 1e19  # float32 holds the square of this
BAND = 64  # rows of K formed at once, at most; a taller block reaches far above the diagonal
SAMPLE = 64  # candidates for one batch of pivots; more would repeat one another
SMALLEST_PIVOT = 1e-2  # as a share of the largest; a smaller one would magnify the rounding


@dataclass(frozen=True, eq=False)
class ThinKernel:
    """K ≈ LLᵀ. Row i of L holds the features of point i, which come from the `pivots` alone."""

    L: Array
    pivots: Indices
    left_out: Array  # the diagonal of K − LLᵀ

    @cached_property
    def strength(self) -> Array:
        """For each column, the largest mean square among it and the later ones."""
        mean_squares = np.einsum("ij,ij->j", self.L, self.L) / len(self.L)
        return np.maximum.accumulate(mean_squares[::-1])[::-1]

    def times(self, v: Array, rows: Indices | slice = slice(None)) -> Array:
        """These rows of Kv. Picking a row of L costs as much as reading three in place."""
        used = (v != 0).nonzero()[0]
        weights = v.dot(self.L) if 3 * len(used) > len(v) else v[used].dot(self.L[used])
        return self.L[rows].dot(weights)

    def solve(self, rows: Indices, tau: Array, B: Array) -> Array:
        """(K + diag τ)⁻¹B for the K of these rows, but only as well as a Newton step needs it.

        Columns that are weak beside τ are left out, and of ridge's two systems the smaller is used.
        """
        strong = np.count_nonzero(self.strength * (1 / tau).sum() > NEGLIGIBLE)
        L = self.L[rows, : max(strong, 1)]
        if len(rows) <= L.shape[1]:
            return lapack.dpotrs(cholesky(L @ L.T, tau), B)[0]
        scale = tau[:, None] ** -0.5  # which turns every τ into 1
        L, B = L * scale, B * scale
        factor, solution, gap = cholesky(L.T @ L, 1), 0 * B, B
        while True:  # a small τ magnifies rounding, so solve again for what is left over
            solution += gap - L @ lapack.dpotrs(factor, L.T @ gap)[0]
            if tau.min() > HARMLESS_TAU:
                return scale * solution
            gap, before = B - L @ (L.T @ solution) - solution, gap
            if not abs(gap).max() < abs(before).max() / 10:
                return scale * solution


class DenseKernel:
    """The same two operations with the lower triangle of K itself."""

    def __init__(self, X: Array, sigma: float) -> None:
        self.K = lower_triangle(X, sigma)

    def times(self, v: Array, rows: Indices | slice = slice(None)) -> Array:
        return blas.dsymv(1, self.K.T, v)[rows]

    def solve(self, rows: Indices, tau: Array, B: Array) -> Array:
        """Single precision is twice as quick, and will do while τ stands out from its rounding."""
        is_rough = SINGLE_ROUNDING * len(rows) < tau.min() and tau.max() < SINGLE_LARGEST
        gram = np.empty((len(rows), len(rows)), np.float32 if is_rough else float)
        for part in blocks(len(rows), len(self.K)):
            lower = rows[: part.stop]
            gram[part, : part.stop] = self.K[rows[part], : lower[-1] + 1].take(lower, 1)
        factor, units = cholesky(gram, tau), abs(B).max(axis=0) + np.finfo(float).tiny
        trsv = blas.get_blas_funcs("trsv", [factor])  # for two columns, quicker than one potrs
        return units * np.transpose([trsv(factor, trsv(factor, b, trans=1)) for b in (B / units).T])


Kernel = ThinKernel | DenseKernel


def cholesky(gram: Array, tau: Array | float) -> Array:
    """LAPACK's factor of gram + diag τ, from the lower triangle, which is overwritten."""
    gram.flat[:: len(gram) + 1] += tau
    potrf = lapack.spotrf if gram.dtype == np.float32 else lapack.dpotrf
    with threads_for(len(gram) ** 3 / 6):
        factor, failed = potrf(gram.T, clean=False, overwrite_a=True)
    if failed:
        raise ValueError("the kernel system is singular to working precision")
    return factor


def lower_triangle(X: Array, sigma: float) -> Array:
    """K on and below its diagonal, a block at a time so that no second such matrix is needed."""
    if len(X) > MAX_DENSE_POINTS:
        raise ValueError(
            f"X has {len(X):,} rows; the limit is {MAX_DENSE_POINTS:,} where the kernel matrix is "
            "needed in full. Fewer features, or a larger sigma or tau, may avoid that"
        )
    K = np.zeros((len(X), len(X)))
    for rows in blocks(len(X), len(X), min(CACHE, BAND * len(X))):
        K[rows, : rows.stop] = gaussian_kernel(X[rows], X[: rows.stop], sigma)
    return K


def thin_kernel(X: Array, sigma: float, tolerance: float) -> ThinKernel | None:
    """A factor that misses no entry of K by more than `tolerance`, or None if it is not thin.

    This is Cholesky's method, pivoting on the points that are worst explained so far. A smooth
    kernel of few features needs few of them. They are picked in batches, from a sample.
    """
    within_limit("X", n := len(X), MAX_POINTS, "rows")
    if n <= FEW_POINTS:
        return None
    most, tolerance = min(n // 3, MAX_DENSE_POINTS**2 // n, MAX_RANK), max(tolerance, ROUNDING)
    Lt, left_out, pivots = np.empty((min(2 * SAMPLE, most), n)), np.ones(n), np.empty(0, np.intp)
    while (worst := left_out.max()) > tolerance:
        known, rank, shares = Lt[: len(pivots)], len(pivots), left_out.cumsum()
        if rank == most or (rank > most / 6 and worst > 1e3 * tolerance ** (rank / most)):
            return None  # it is gaining digits too slowly
        drawn = shares.searchsorted(np.arange(SAMPLE) * (shares[-1] / SAMPLE))
        sample = np.unique(np.append(drawn, left_out.argmax()))
        seen = known[:, sample]
        rest = gaussian_kernel(X[sample], X[sample], sigma) - seen.T @ seen
        rest[np.diag_indices(len(sample))] = left_out[sample]
        R, order, count, _ = lapack.dpstrf(rest, max(SMALLEST_PIVOT * worst, tolerance / 2))
        new = order[: min(count, most - rank)] - 1
        if rank + len(new) > len(Lt):
            Lt = np.empty((min(3 * len(Lt), most), n))
            Lt[:rank] = known
        inverse = lapack.dtrtri(np.triu(R[: len(new), : len(new)]))[0].T
        for part in blocks(n, len(new)):
            columns = gaussian_kernel(X[sample[new]], X[part], sigma) - seen.T[new] @ known[:, part]
            Lt[rank : rank + len(new), part] = columns = inverse @ columns
            left_out[part] = (left_out[part] - np.einsum("ij,ij->j", columns, columns)).clip(0)
        pivots = np.append(pivots, sample[new])
    return ThinKernel(np.ascontiguousarray(Lt[: len(pivots)].T), pivots, left_out)
