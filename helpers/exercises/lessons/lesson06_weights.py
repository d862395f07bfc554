"""Exercises of 06_missing_weights."""

import numpy as np
from numpy import ndarray as Array

from ...textbook.lesson06_weights import (
    bayesian_mean,
    bayesian_variance,
    conditional_mean,
    fill_weights,
    fit_gaussian,
    polynomial,
    powers,
)
from ..exercise import Case, Exercise, Mistake


def people(rng: np.random.Generator, count: int) -> Case:
    """Distinct heights that are spread evenly enough to determine a polynomial."""
    x = np.linspace(158, 190, count).round() + rng.choice([0, 0.5], count)
    y = (1.5 * x - 190 + rng.normal(0, 8, count)).round()
    return {"x": x, "y": y, "x_new": np.array([x[1] + 0.5, x[-2] - 0.5])}


def gappy_cases(rng: np.random.Generator) -> list[Case]:
    cases = [people(rng, count) for count in (4, 9, 20)]
    for gaps, case in enumerate(cases, 1):
        case["y"][rng.choice(len(case["y"]), gaps, replace=False)] = -1
    return [{"heights": case["x"], "weights": case["y"]} for case in cases]


def bayes_cases(rng: np.random.Generator) -> list[Case]:
    settings = [(4, 1, 3.0, 60.0), (6, 1, 400.0, 9.0), (9, 2, 0.01, 25.0), (21, 5, 3.0, 62.0)]
    return [
        people(rng, n) | {"degree": d, "prior_variance": prior, "noise_variance": noise}
        for n, d, prior, noise in settings
    ]


def raw_polynomial(x: Array, y: Array, x_new: Array, degree: int) -> Array:
    return powers(x_new, degree) @ np.linalg.lstsq(powers(x, degree), y)[0]


def by_pseudo_inverse(x: Array, y: Array, at: Array, d: int, prior: float, noise: float) -> Array:
    Phi = powers(x, d)
    return powers(at, d) @ np.linalg.pinv(Phi.T @ Phi + noise / prior * np.eye(d + 1)) @ Phi.T @ y


def near_zero(case: Case) -> Case:
    """The same people with heights from −1 to 1, whose powers lose no digits."""
    return case | {name: (case[name] - 174) / 16 for name in ("x", "x_new")}


def conditional(x: Array, y: Array, x_new: Array, slope_factor: float) -> Array:
    return y.mean() + slope_factor * (conditional_mean(x, y, x_new) - y.mean())


EXERCISES = [
    Exercise(
        "fill_weights",
        gappy_cases,
        fill_weights,
        [
            Mistake(
                "the −1 rows are kept in the fit",
                "−1 is a marker, not a weight.",
                lambda h, w: polynomial(h, w, h[w < 0], 1),
            ),
            Mistake(
                "return the predictions alone",
                "You return the whole column, with the gaps rightly filled.",
                lambda h, w: np.where(w > 0, w, polynomial(h[w > 0], w[w > 0], h, 1)),
                excused=True,
            ),
            Mistake(
                "the line has no intercept",
                "A line through the origin cannot fit these data. Add a column of ones.",
                lambda h, w: h[w < 0] * (h @ w.clip(0)) / (h[w > 0] @ h[w > 0]),
            ),
            Mistake(
                "height and weight are swapped",
                "Predict the weight from the height.",
                lambda h, w: polynomial(w[w > 0], h[w > 0], h[w < 0], 1),
            ),
        ],
    ),
    Exercise(
        "polynomial",
        lambda rng: [people(rng, n) | {"degree": d} for n, d in [(4, 1), (5, 2), (9, 5), (20, 10)]],
        polynomial,
        [
            Mistake(
                "raw monomials",
                "It is right for x between −1 and 1, but the powers of numbers near 170 are almost "
                "parallel, and rounding takes over. Shift and scale x before you take powers.",
                raw_polynomial,
                harmless=near_zero,
            ),
            Mistake(
                "x_new is standardised on its own",
                "Reuse the shift and the scale that x gave you.",
                lambda x, y, q, d: polynomial(
                    x, y, x.mean() + x.std() * (q - q.mean()) / q.std(), d
                ),
            ),
            Mistake(
                "the degree is one too low",
                "Degree d needs d + 1 coefficients.",
                lambda x, y, x_new, d: polynomial(x, y, x_new, d - 1),
            ),
        ],
    ),
    Exercise(
        "fit_gaussian",
        lambda rng: [{"x": (c := people(rng, n))["x"], "y": c["y"]} for n in (4, 3, 21)],
        fit_gaussian,
        [
            Mistake(
                "say that your Σ divides by n − 1",
                "That is the unbiased estimate. Maximum likelihood, and this lesson, divide by n.",
                lambda x, y: ([x.mean(), y.mean()], np.cov(x, y)),
                excused=True,
            ),
            Mistake(
                "the mean is not subtracted",
                "A covariance is the mean product of the distances from the mean.",
                lambda x, y: ([x.mean(), y.mean()], np.inner([x, y], [x, y]) / len(x)),
            ),
            Mistake(
                "correlations in place of covariances",
                "Σ has units, and the variances on its diagonal.",
                lambda x, y: ([x.mean(), y.mean()], np.corrcoef(x, y)),
            ),
        ],
    ),
    Exercise(
        "conditional_mean",
        lambda rng: [people(rng, n) for n in (4, 3, 21)],
        conditional_mean,
        [
            Mistake(
                "variances with n and with n − 1 mixed",
                "np.cov divides by n − 1 and np.var by n. Either will do, if used throughout.",
                lambda x, y, x_new: conditional(x, y, x_new, len(x) / (len(x) - 1)),
            ),
            Mistake(
                "the correlation taken for the slope",
                "ρ has no unit; the slope is in kg per cm.",
                lambda x, y, x_new: conditional(x, y, x_new, x.std() / y.std()),
            ),
            Mistake(
                "ρ is scaled by a ratio of variances",
                "The slope is ρ times a ratio of standard deviations.",
                lambda x, y, x_new: conditional(x, y, x_new, y.std() / x.std()),
            ),
            Mistake(
                "divided by the wrong variance",
                "You condition on x, so its variance divides.",
                lambda x, y, x_new: conditional(x, y, x_new, x.var() / y.var()),
            ),
        ],
    ),
    Exercise(
        "bayesian_mean",
        bayes_cases,
        bayesian_mean,
        [
            Mistake(
                "the prior moved to a rescaled basis",
                "The prior belongs to the coefficients of the raw powers. After standardising x, "
                "the same numbers describe another prior.",
                lambda x, y, q, *rest: bayesian_mean(
                    (x - x.mean()) / x.std(), y, (q - x.mean()) / x.std(), *rest
                ),
            ),
            Mistake(
                "the prior moved to x scaled to −1…1",
                "The prior belongs to the coefficients of the raw powers, so x must stay as it is.",
                lambda x, y, q, *rest: bayesian_mean(
                    np.polynomial.polyutils.mapdomain(x, ends := (x.min(), x.max()), (-1, 1)),
                    y,
                    np.polynomial.polyutils.mapdomain(q, ends, (-1, 1)),
                    *rest,
                ),
            ),
            Mistake(
                "a variance taken for a standard deviation",
                "prior_variance is σ₀² already.",
                lambda x, y, q, d, prior, noise: bayesian_mean(x, y, q, d, prior**2, noise),
            ),
            Mistake(
                "the ratio of the variances is inverted",
                "More noise should mean more shrinkage.",
                lambda x, y, q, d, prior, noise: bayesian_mean(x, y, q, d, noise, prior),
            ),
            Mistake(
                "the noise variance is ignored",
                "The ridge term is a ratio of two variances.",
                lambda x, y, q, d, prior, noise: bayesian_mean(x, y, q, d, prior, 1),
            ),
            Mistake(
                "1/σ² is missing from Φᵀy",
                "In the precision form, σ² divides both data terms.",
                lambda x, y, q, d, prior, noise: noise * bayesian_mean(x, y, q, d, prior, noise),
            ),
            Mistake(
                "digits lost among the raw powers",
                "It is right for x between −1 and 1. For real heights, pinv and lstsq drop small "
                "singular values that matter, and inv loses digits. Use np.linalg.solve.",
                by_pseudo_inverse,
                harmless=near_zero,
            ),
        ],
        tolerance=1e-3,  # what the sheet's explicit inverse reaches at degree 5
    ),
    Exercise(
        "bayesian_variance",
        lambda rng: [{k: v for k, v in case.items() if k != "y"} for case in bayes_cases(rng)],
        bayesian_variance,
        [
            Mistake(
                "the noise is left out",
                "This is the doubt about the curve. A new person also scatters around it.",
                lambda *case: bayesian_variance(*case) - case[-1],
            ),
            Mistake(
                "a variance taken for a standard deviation",
                "prior_variance is σ₀² already.",
                lambda x, q, d, prior, noise: bayesian_variance(x, q, d, prior**2, noise),
            ),
            Mistake(
                "σ² is missing from the covariance",
                "Λ⁻¹ is σ² times the inverse of the ridge matrix ΦᵀΦ + τI.",
                lambda *case: case[-1] + bayesian_variance(*case) / case[-1] - 1,
            ),
            Mistake(
                "digits lost among the raw powers",
                "It is right for x between −1 and 1. For real heights, use np.linalg.solve.",
                lambda x, q, *rest: bayesian_variance(x, q, *rest) + (x.max() > 9) * q / x.std(),
                harmless=near_zero,
            ),
        ],
        tolerance=1e-3,
    ),
]
