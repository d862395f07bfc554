"""Exercises of 07_robust_svr_lasso."""

import numpy as np
from numpy import ndarray as Array

from ...textbook.lesson01_duality import ridge_primal
from ...textbook.lesson02_inpainting import gaussian_kernel
from ...textbook.lesson07_absolute import (
    absolute_error,
    correlation,
    lasso,
    least_absolute,
    line,
    svr_bias,
    svr_dual,
    tube_loss,
)
from ..exercise import Case, Exercise, Mistake, regression_cases, rounded


def lines(rng: np.random.Generator) -> list[Case]:
    inputs = [np.arange(float(n)) for n in (4, 7, 20)]
    return [{"x": x, "t": (3 + 2 * x + rounded(rng, len(x))).round(2)} for x in inputs]


def spoilt_lines(rng: np.random.Generator) -> list[Case]:
    cases = [{"X": c["x"][:, None] ** [0, 1], "y": np.append(c["t"][:-1], -5)} for c in lines(rng)]
    cases[1]["y"] *= -1  # weights can be negative
    return [*cases, {"X": cases[0]["X"], "y": np.array([0.0, 1, 1, 0])}]  # many lines are best


def nearly_least(w: Array, X: Array, y: Array) -> bool:
    """Whether w is as good as the sheet's grid, or its general minimiser, gets."""
    best = absolute_error(X, y, least_absolute(X, y))
    return bool(absolute_error(X, y, w) < best + max(0.02 * best, 0.3))


def svr_cases(rng: np.random.Generator) -> list[Case]:
    cases = []
    for n, C, epsilon in (4, 2.0, 0.3), (7, 0.02, 0.2), (12, 0.8, 0.5):
        x = np.linspace(0, 4, n)[:, None]
        y = (2 + 2 * np.sin(1.5 * x[:, 0]) + rounded(rng, n) / 3).round(2)
        cases.append({"K": gaussian_kernel(x, x, 3 / n), "y": y, "C": C, "epsilon": epsilon})
    return cases


def bias_cases(rng: np.random.Generator) -> list[Case]:
    """The last one's tube holds every point, so it has no free support vector."""
    cases = svr_cases(rng)
    return [
        {"K": c["K"], "y": c["y"], "beta": svr_dual(**c).round(9)} | c
        for c in [*cases, cases[0] | {"epsilon": 5.0}]
    ]


def dual_value(beta: Array, K: Array, y: Array, C: float, epsilon: float) -> list[float]:
    """The dual objective, and how far β breaks each constraint."""
    value = y @ beta - beta @ K @ beta / 2 - epsilon * abs(beta).sum()
    return [value, beta.sum(), tube_loss(beta, C).sum()]


def ignores_the_sum(beta: Array, K: Array, y: Array, C: float, epsilon: float) -> bool:
    """Within its bounds β beats the optimum, which only breaking the other constraint allows."""
    (value, total, excess), best = (
        dual_value(b, K, y, C, epsilon) for b in (beta, svr_dual(K, y, C, epsilon))
    )
    return value > best[0] and abs(total) > 0.01 * C > excess


def without_the_sum(K: Array, y: Array, C: float, epsilon: float) -> Array:
    beta = np.zeros(len(y))
    for i in np.tile(np.arange(len(y)), 50):  # one weight at a time; K's diagonal is 1
        pull = y[i] - K[i] @ beta + beta[i]
        beta[i] = np.sign(pull) * min(tube_loss(pull, epsilon), C)
    return beta


def from_free_vectors(K: Array, y: Array, beta: Array, C: float, epsilon: float) -> float:
    free = (abs(beta) > 1e-6) & (abs(beta) < C - 1e-6)
    return np.mean((y - K @ beta - epsilon * np.sign(beta))[free])


def lasso_cost(w: Array, X: Array, y: Array, gamma: float) -> float:
    return np.sum((y - X @ w) ** 2) / 2 + gamma * abs(w).sum()


EXERCISES = [
    Exercise(
        "line",
        lines,
        line,
        [
            Mistake(
                "intercept and slope are swapped",
                "np.polyfit returns the highest power first.",
                lambda x, t: line(x, t)[[1, 0, 2]],
            ),
            Mistake(
                "σ̂ returned in place of σ̂²",
                "The sheet asks for the variance.",
                lambda x, t: line(x, t) ** [1, 1, 0.5],
            ),
            Mistake(
                "divided by N − 1",
                "The sheet's maximum-likelihood formula divides by N.",
                lambda x, t: line(x, t) * [1, 1, len(x) / (len(x) - 1)],
            ),
            Mistake(
                "the unbiased variance",
                "A fine estimate, but the sheet's formula divides by N.",
                lambda x, t: line(x, t) * [1, 1, len(x) / (len(x) - 2)],
            ),
        ],
    ),
    Exercise(
        "correlation",
        lambda rng: [*(cases := lines(rng)), cases[1] | {"t": -cases[1]["t"]}],
        correlation,
        [
            Mistake("the slope in place of ρ", "ρ has no unit.", lambda x, t: line(x, t)[1]),
            Mistake(
                "variances with n and with n − 1 mixed",
                "np.cov divides by n − 1 and np.std by n. Either will do, if used throughout.",
                lambda x, t: correlation(x, t) * len(x) / (len(x) - 1),
            ),
            Mistake(
                "the whole matrix is returned",
                "np.corrcoef compares every variable with every other. Pick one entry.",
                np.corrcoef,
            ),
        ],
    ),
    Exercise(
        "least_absolute",
        spoilt_lines,
        least_absolute,
        [
            Mistake(
                "the result is the least-squares fit",
                "Either your cost squares the errors, or your search never leaves that start.",
                lambda X, y: np.linalg.lstsq(X, y)[0],
            ),
            Mistake(
                "the weights cannot become negative",
                "Yours stop at 0 where the best ones are negative. linprog's default is w ≥ 0.",
                lambda X, y: least_absolute(X, y).clip(0),
                symptom=lambda w, X, y: w.min() == 0 and least_absolute(X, y).min() < 0,
            ),
            Mistake(
                "reach the exact minimum",
                "Your cost is near the best, but not at it. E1 has kinks, where BFGS stalls and "
                "a grid is too coarse. Try a method without gradients, or an exact one.",
                lambda X, y: least_absolute(X, y) + [0.01, 0],
                symptom=nearly_least,
                excused=True,
            ),
        ],
        measure=lambda w, X, y: absolute_error(X, y, w),
    ),
    Exercise(
        "tube_loss",
        lambda rng: [
            {"residuals": rounded(rng, n), "epsilon": e}
            for n, e in [(5, 0.4), (3, 0.0), (4, 9.0), (30, 1.0)]
        ],
        tube_loss,
        [
            Mistake(
                "the loss jumps at the wall",
                "A point pays only for the part that lies outside.",
                lambda r, e: abs(r) * (abs(r) > e),
            ),
            Mistake(
                "the tube has one wall",
                "Points below the tube pay too; that is what ξ* is for.",
                lambda r, e: np.maximum(r - e, 0),
            ),
        ],
    ),
    Exercise(
        "svr_dual",
        svr_cases,
        svr_dual,
        [
            Mistake(
                "the constraint Σβ = 0 is missing",
                "Your weights do not add up to zero. That condition comes from the free bias.",
                without_the_sum,
                symptom=ignores_the_sum,
            ),
            Mistake(
                "the ½ is missing from the quadratic term",
                "Substituting w leaves −½βᵀKβ.",
                lambda K, y, C, e: svr_dual(2 * K, y, C, e),
            ),
        ],
        measure=dual_value,
        tolerance=2e-3,  # what general solvers reach with their default settings
    ),
    Exercise(
        "svr_bias",
        bias_cases,
        svr_bias,
        [
            Mistake(
                "no free support vector, so a mean of nothing",
                "Then the conditions allow a whole interval of b. Return any value in it.",
                from_free_vectors,
            ),
        ],
        measure=lambda b, K, y, beta, C, e: 1 + tube_loss(y - K @ beta - b, e).sum(),
        tolerance=1e-3,
    ),
    Exercise(
        "lasso",
        regression_cases([(4, 2), (3, 1), (25, 6), (6, 3)], gamma=[0.5, 0.3, 4.0, 90.0]),
        lasso,
        [
            Mistake(
                "γ doubled",
                "Look for a lost ½ in the penalty of form (2), or a threshold of 2γ.",
                lambda X, y, g: lasso(X, y, 2 * g),
            ),
            Mistake(
                "γ halved",
                "The squared error in (1) carries a factor ½.",
                lambda X, y, g: lasso(X, y, g / 2),
            ),
            Mistake(
                "γ used as scikit-learn's alpha",
                "scikit-learn divides the squared error by n.",
                lambda X, y, g: lasso(X, y, g * len(y)),
            ),
            Mistake(
                "the cost is up to 2% above its minimum",
                "A formula for orthogonal columns comes only that close, and so do too few rounds, "
                "and general minimisers, which stall on the kinks.",
                lambda X, y, g: lasso(X, y, g) * (1 + 0.05 * np.sin(X[0])),
                symptom=lambda w, *case: (
                    lasso_cost(w, *case) < 1.02 * lasso_cost(lasso(*case), *case)
                ),
            ),
            Mistake(
                "γ is ignored",
                "This is plain least squares.",
                lambda X, y, g: np.linalg.lstsq(X, y)[0],
            ),
            Mistake("ridge", "The penalty is on |w|, not on w².", ridge_primal),
            Mistake(
                "every weight is stuck at zero",
                "A λⱼ that starts at 0 stays there.",
                lambda X, y, g: np.zeros(X.shape[1]),
            ),
        ],
        measure=lasso_cost,
    ),
]
