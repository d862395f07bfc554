"""Two Gaussian views of regression: conditioning, and a prior on the weights."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...textbook import lesson06_weights as textbook
from ..arguments import Array, as_floats, as_inputs, as_vector, positive, squarable, whole
from ..threads import one_thread
from .precision import sound_fit


@one_thread()
def conditional_gaussian(x: ArrayLike, y: ArrayLike, x_new: ArrayLike) -> tuple[Array, float]:
    """The mean of y at each x_new, and its variance, under the best-fitting bivariate Gaussian."""
    x = as_vector("x", x)
    y = as_vector("y", y, len(x))
    if not np.ptp(x):
        raise ValueError("x is constant, so it says nothing about y")
    origin = x[0]  # the mean of time stamps would round away some of their spread
    x, y = squarable("x", x - origin), squarable("y", y)
    # Σyy − Σxy²/Σxx is this same number, but for a close fit its two terms cancel.
    variance = float(np.var(y - textbook.conditional_mean(x, y, x)))
    return textbook.conditional_mean(x, y, as_inputs("x_new", x_new) - origin), variance


@dataclass(frozen=True, eq=False)
class Posterior:
    """Weights of 1, x, x², … with mean `weights` and covariance noise_variance · root · rootᵀ."""

    weights: Array
    root: Array
    noise_variance: float
    degrees_of_freedom: float

    def features(self, x: ArrayLike) -> Array:
        return as_inputs("x", x)[..., None] ** np.arange(len(self.weights))

    @one_thread()
    def __call__(self, x: ArrayLike) -> Array:
        """The predictive mean."""
        return self.features(x) @ self.weights

    @one_thread()
    def variance(self, x: ArrayLike) -> Array:
        """The predictive variance σ² + φᵀΛ⁻¹φ: noise, plus doubt about the weights."""
        return self.noise_variance * (1 + np.sum((self.features(x) @ self.root) ** 2, axis=-1))


@one_thread()
def fit_bayesian_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, prior_variance: float, noise_variance: float
) -> Posterior:
    """Bayesian regression with the prior N(0, prior_variance · I) on the raw coefficients."""
    x = as_vector("x", x)
    y, degree = as_vector("y", y, len(x)), whole("degree", degree, 0, 20)
    tau = positive("noise_variance", noise_variance) / positive("prior_variance", prior_variance)
    with suppress(ValueError), np.errstate(over="ignore"):
        weights, U, W = sound_fit(as_floats("x", textbook.powers(x, degree)), y, tau)
        if U.shape[1] > degree:  # now WWᵀ = (ΦᵀΦ + τI)⁻¹, and U's first rows give the hat matrix
            return Posterior(weights, W, noise_variance, float(np.sum(U[: len(x)] ** 2)))
    raise ValueError(
        f"degree {degree} is too high for raw powers of x in double precision. Centre x (subtract "
        "its mean) and scale it"
    )
