"""Exercises of 05_model_selection."""

import numpy as np
from numpy import ndarray as Array

from ...textbook.lesson05_selection import (
    fold_scores,
    kernel_regression,
    leave_one_out,
    rmse,
    sine_features,
    sine_regression,
)
from ..exercise import Case, Exercise, Mistake, regression_cases, rounded


def curve_cases(rng: np.random.Generator) -> list[Case]:
    return [
        {
            "x": 0.2 * np.arange(n),
            "y": rounded(rng, n),
            "x_new": rng.uniform(0, n / 5, m).round(2),
            "sigma": s,
        }
        for n, m, s in [(3, 2, 0.15), (1, 1, 0.3), (12, 7, 0.25)]
    ]


def wave_cases(rng: np.random.Generator) -> list[Case]:
    inputs = [(np.linspace(0.4, 5.5, m) + rng.uniform(0, 0.2, m)).round(2) for m in (3, 8, 30)]
    return [
        {"x": x, "y": rounded(rng, len(x)), "x_new": abs(rounded(rng, n + 1)), "n": n}
        for x, n in zip(inputs, [1, 3, 6])
    ]


def with_constant(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def residuals(X: Array, y: Array) -> Array:
    return y - X @ np.linalg.lstsq(X, y)[0]


EXERCISES = [
    Exercise(
        "sine_features",
        lambda rng: [
            {"x": abs(rounded(rng, m)), "n": n} for m, n in [(2, 4), (3, 1), (1, 2), (8, 9)]
        ],
        sine_features,
        [
            Mistake(
                "sin(2·i·x) in place of sin(2ⁱx)",
                "The frequency doubles from one feature to the next.",
                lambda x, n: np.sin(np.outer(x, 2 * np.arange(n))),
            ),
            Mistake(
                "the frequencies are 1, 2, 3, …",
                "The frequency doubles from one feature to the next.",
                lambda x, n: np.sin(np.outer(x, 1 + np.arange(n))),
            ),
            Mistake(
                "2^i used as a power",
                "In Python, ^ is the bitwise exclusive or.",
                lambda x, n: np.sin(np.outer(x, 2 ^ np.arange(n))),
            ),
            Mistake(
                "i starts at 1",
                "The first feature has i = 0.",
                lambda x, n: sine_features(2 * x, n),
            ),
            Mistake(
                "a constant feature added",
                "This sheet's model has no intercept.",
                lambda x, n: with_constant(sine_features(x, n)),
            ),
            Mistake(
                "examples in columns", "Give each x a row.", lambda x, n: sine_features(x, n).T
            ),
        ],
    ),
    Exercise("sine_regression", wave_cases, sine_regression),
    Exercise(
        "rmse",
        lambda rng: [{"predicted": rounded(rng, n), "true": rounded(rng, n)} for n in (3, 1, 30)],
        rmse,
        [
            Mistake(
                "the root is missing", "An RMSE has the unit of y.", lambda p, t: rmse(p, t) ** 2
            ),
            Mistake(
                "the root is taken before the mean",
                "That gives the mean absolute error.",
                lambda p, t: abs(p - t).mean(),
            ),
            Mistake(
                "1/N outside the root",
                "Take the mean of the squares first.",
                lambda p, t: rmse(p, t) / np.sqrt(len(p)),
            ),
        ],
    ),
    Exercise(
        "leave_one_out",
        regression_cases([(3, 1), (5, 2), (20, 6)]),
        leave_one_out,
        [
            Mistake(
                "the row is not left out",
                "These are the training residuals. Fit without row i.",
                residuals,
            ),
            Mistake(
                "the sign is reversed",
                "Return y minus the prediction.",
                lambda X, y: -leave_one_out(X, y),
            ),
            Mistake(
                "an intercept is added",
                "X holds all the features already. This sheet's model has no constant.",
                lambda X, y: leave_one_out(with_constant(X), y),
            ),
            Mistake(
                "absolute errors",
                "A fold's RMSE is |error|, but here the signed errors are wanted.",
                lambda X, y: abs(leave_one_out(X, y)),
            ),
        ],
    ),
    Exercise(
        "fold_scores",
        lambda rng: [{"errors": np.append(rounded(rng, n), -1)} for n in (2, 5, 29)],
        fold_scores,
        [
            Mistake(
                "the errors keep their sign",
                "The RMSE of a fold with one point is the absolute error.",
                lambda e: (e.mean(), e.var()),
            ),
            Mistake(
                "the root of each fold is missing",
                "A fold's RMSE is √(error²), not error².",
                lambda e: fold_scores(e**2),
            ),
            Mistake(
                "the standard deviation in place of the variance",
                "The sheet asks for the variance.",
                lambda e: (abs(e).mean(), abs(e).std()),
            ),
            Mistake(
                "say that your variance divides by N − 1",
                "The sheet leaves that open. Ours divides by N, so your numbers are a bit larger.",
                lambda e: (abs(e).mean(), abs(e).var(ddof=1)),
                excused=True,
            ),
        ],
    ),
    Exercise(
        "kernel_regression",
        curve_cases,
        kernel_regression,
        [
            Mistake(
                "the factor 2 of another sheet's kernel",
                "On this sheet the denominator is just σ².",
                lambda x, y, x_new, s: kernel_regression(x, y, x_new, s * np.sqrt(2)),
            ),
            Mistake(
                "the kernel's exponent is doubled",
                "On this sheet the denominator is just σ².",
                lambda x, y, x_new, s: kernel_regression(x, y, x_new, s / np.sqrt(2)),
            ),
            Mistake(
                "the targets are centred",
                "That was another sheet's cure. This one asks for kᵀK⁻¹y as it stands.",
                lambda x, y, x_new, s: y.mean() + kernel_regression(x, y - y.mean(), x_new, s),
            ),
            Mistake(
                "σ is not squared",
                "σ is a length, and the exponent must have no unit.",
                lambda x, y, x_new, s: kernel_regression(x, y, x_new, np.sqrt(s)),
            ),
        ],
    ),
]
