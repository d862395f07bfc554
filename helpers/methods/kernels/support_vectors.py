"""Support vector regression, solved in the dual, with the duality gap as its proof."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...textbook.lesson07_absolute import best_bias, tube_loss
from ..arguments import Array, Indices, as_examples, as_width, positive, squarable
from ..threads import one_thread
from .matrices import MAX_DENSE_POINTS, DenseKernel, ThinKernel, thin_kernel
from .proximal_newton import solve_svr_dual, spread_of
from .regression import THIN_ERROR, KernelModel, Shortcut

LARGEST_GAP = 1e-4  # as a share of the cost; only a huge C brings the rounding of Kβ near it


@dataclass(frozen=True, eq=False)
class SupportVectorModel(KernelModel):
    """`weights` is β = α − α*. The two objective values enclose the true optimum."""

    primal: float
    dual: float

    @property
    def support(self) -> Indices:
        return np.flatnonzero(self.weights)

    @property
    def gap(self) -> float:
        return self.primal - self.dual


@one_thread()
def fit_svr(
    X: ArrayLike, y: ArrayLike, C: float, epsilon: float, sigma: float
) -> SupportVectorModel:
    """Minimise ½‖w‖² + C Σ max(0, |yᵢ − f(xᵢ)| − ε) with the kernel exp(−d²/(2σ²))."""
    X, y = as_examples(X, y)
    C, epsilon = positive("C", C), positive("epsilon", epsilon, or_zero=True)
    sigma, centred = as_width(sigma), squarable("y", y) - (middle := np.median(y))
    spread = spread_of(centred, epsilon)
    # The weights add up to at most nC in size, and each meets an error of the factor.
    thin = thin_kernel(X, sigma, THIN_ERROR * min(spread / C / len(y), 1e-4))
    K = thin or DenseKernel(X, sigma)
    beta = solve_svr_dual(K, centred, C, epsilon)
    fitted = K.times(beta)
    doubt = most_left_out(thin, beta) if thin else np.zeros(len(y))
    # With a huge C that bound blurs the proof, so use the kernel itself where that is quick.
    if thin and len(y) <= MAX_DENSE_POINTS and C * doubt.sum() > THIN_ERROR * (centred @ beta):
        fitted, doubt = KernelModel(X, beta, sigma, 0)(X), 0 * doubt
    bias = best_bias(centred - fitted, epsilon)
    half_norm = (beta @ fitted + abs(beta) @ doubt) / 2
    primal = half_norm + C * tube_loss(abs(centred - fitted - bias) + doubt, epsilon).sum()
    dual = centred @ beta - epsilon * abs(beta).sum() - half_norm
    if not primal - dual <= LARGEST_GAP * (primal + 1e-4 * C * spread):
        raise ValueError("C is too large for these data: the duality gap did not close")
    shortcut = Shortcut.of(X, thin, beta) if thin else None
    return SupportVectorModel(
        X.copy(), beta, sigma, float(middle + bias), float(primal), float(dual), shortcut=shortcut
    )


def most_left_out(K: ThinKernel, beta: Array) -> Array:
    """A bound on each entry of (K − LLᵀ)β. That matrix is semidefinite, so no entry of it exceeds
    the geometric mean of the two on the diagonal."""
    roots = np.sqrt(K.left_out)
    return roots * (roots @ abs(beta))
