"""Gradient descent on the age sheet's cost, with and without running the loop."""

from copy import copy

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import blas, norm

from ...textbook import lesson04_ages as textbook
from ..arguments import Array, as_examples, as_vector, positive, squarable, whole
from ..threads import one_thread, threads_for

FIRST_BASIS = 20  # Lanczos vectors, which is enough to find the largest eigenvalue
LARGEST_GRAM = 4000  # features; forming a larger XᵀX costs more than its products save


@one_thread()
def halved_mse(X: ArrayLike, y: ArrayLike, weights: ArrayLike) -> float:
    """The sheet's cost Σ(ŷ − y)² / 2n, for D weights followed by the bias."""
    X, y = as_examples(X, y)
    return textbook.halved_mse(X, y, as_vector("weights", weights, X.shape[1] + 1))


@one_thread()
def gradient(X: ArrayLike, y: ArrayLike, weights: ArrayLike, alpha: float = 0) -> Array:
    """The gradient of halved_mse + α‖w‖²/2n. The bias, which comes last, is not penalised."""
    X, y = as_examples(X, y)
    weights = as_vector("weights", weights, X.shape[1] + 1)
    return textbook.gradient(X, y, weights, positive("alpha", alpha, or_zero=True))


def distance_covered(curvature: Array, step: float, steps: float) -> Array:
    """p(λ) = (1 − (1 − ελ)ᵀ) / λ: how far T steps move, per unit of starting gradient."""
    rate = np.maximum(step * curvature, 1e-200)
    # For a small rate, 1 − rate would round away the digits that matter.
    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
        done = np.where(rate < 0.5, -np.expm1(steps * np.log1p(-rate)), 1 - (1 - rate) ** steps)
    return step * done / rate


class Descent:
    """Every iterate from one start: w_T = w₀ − p(H)g₀, with Hessian H and first gradient g₀.

    The Lanczos method builds an orthonormal basis of g₀, Hg₀, H²g₀, … in which H is
    tridiagonal, and so easy to diagonalise. The basis grows only as far as a request needs,
    and it serves any step size and any number of steps.
    """

    def __init__(
        self, X: ArrayLike, y: ArrayLike, alpha: float = 0, start: ArrayLike | None = None
    ):
        self.X, self.y = as_examples(X, y)
        n, d = self.X.shape
        squarable("X", np.array([self.X.min(), self.X.max(), 1]))  # the bias is a column of ones
        self.start = np.zeros(d + 1) if start is None else as_vector("start", start, d + 1)
        with threads_for(n * d * d / 2):
            self.gram = self.X.T @ self.X if d <= min(n, LARGEST_GRAM) else None
        self.mean = self.X.mean(axis=0)
        self.restart(alpha)

    def __repr__(self) -> str:
        n, d = self.X.shape
        return f"Descent({n}×{d}, alpha={self.alpha:g}, step_limit={self.step_limit:.4g})"

    @one_thread()
    def restart(self, alpha: float) -> None:
        self.alpha = positive("alpha", alpha, or_zero=True)
        self.next = textbook.gradient(self.X, self.y, self.start, alpha)
        self.slope = float(norm(self.next))
        self.basis = np.empty((0, len(self.start)))
        self.diagonal: list[float] = []
        self.lengths: list[float] = []
        self.complete = False
        if not self.slope:  # descent stays put, but the limit on the step still needs a basis
            self.next = np.ones(len(self.start))
        self.grow(FIRST_BASIS)

    def with_penalty(self, alpha: float) -> "Descent":
        """The same data and start under another α, without forming XᵀX again."""
        other = copy(self)
        other.restart(alpha)
        return other

    def hessian_times(self, v: Array) -> Array:
        w, b = v[:-1], v[-1]
        # The time goes into reading the matrix, and dsymv reads only half of it.
        product = self.X.T @ (self.X @ w) if self.gram is None else blas.dsymv(1, self.gram.T, w)
        return np.append(
            (product + self.alpha * w) / len(self.y) + b * self.mean, self.mean @ w + b
        )

    def grow(self, count: int) -> None:
        """Add Lanczos vectors, each H times the last, less its parts along the earlier ones."""
        size = len(self.basis)
        basis = np.vstack([self.basis, np.empty((count, len(self.start)))])
        while size < len(basis) and not self.complete:
            self.lengths.append(float(norm(self.next)))
            basis[size] = self.next / self.lengths[-1]
            self.next = self.hessian_times(basis[size])
            self.diagonal.append(basis[size] @ self.next)
            size += 1
            for _ in range(2):  # a second pass removes the rounding errors of the first
                self.next -= (basis[:size] @ self.next) @ basis[:size]
            spent = norm(self.next) <= 1e-14 * max(self.diagonal)
            self.complete = bool(spent or size == len(self.start))
        self.basis = basis[:size]
        small = np.diag(self.diagonal) + np.diag(self.lengths[1:], -1)  # H in this basis
        self.curvatures, self.directions = np.linalg.eigh(small, UPLO="L")

    @property
    def step_limit(self) -> float:
        """2/λ_max. Descent diverges with any larger step."""
        return float(2 / self.curvatures[-1])

    @one_thread()
    def coordinates(self, step: float, steps: int) -> Array:
        """w_T − w₀ in terms of the rows of `basis`, which is grown until it suffices."""
        while True:
            moves = self.directions[0] * distance_covered(self.curvatures, step, steps)
            if not abs(moves).max() < 1e100:
                raise ValueError(f"step = {step:g} diverges; the limit is {self.step_limit:.4g}")
            c = -self.slope * (self.directions @ moves)
            # Once the newest few vectors add nothing, no later one will.
            if self.complete or norm(c[-4:]) <= 1e-9 * norm(c):
                return c
            self.grow(max(10, len(self.basis) // 8))

    @one_thread()
    def after(self, step: float, steps: int) -> Array:
        """The iterate after `steps` steps: D weights, then the bias."""
        c = self.coordinates(positive("step", step), whole("steps", steps, 0))
        return self.start + c @ self.basis


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    step: float,
    steps: int,
    alpha: float = 0,
    start: ArrayLike | None = None,
) -> Array:
    """What `descent_loop` returns: D weights, then the bias. The default start is zero."""
    step, steps = positive("step", step), whole("steps", steps, 0)
    descent = Descent(X, y, alpha, start)
    weights = descent.after(step, steps)
    if step >= descent.step_limit:
        raise ValueError(
            f"step = {step:g} diverges: on this X it must be below {descent.step_limit:.4g}"
        )
    return weights
