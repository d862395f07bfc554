"""Exercises of 01_ridge_duality."""

import numpy as np
from numpy.linalg import lstsq

from ...textbook.lesson01_duality import penalised, ridge_dual, ridge_primal
from ..exercise import Exercise, Mistake, regression_cases

CASES = regression_cases([(3, 2), (2, 4), (5, 5), (1, 1), (30, 6)], tau=[0.5, 3.0, 0.01, 2.0, 40.0])

PARTS = {
    penalised: [
        Mistake(
            "τ added to every entry",
            "A matrix plus a number adds it everywhere. Which entries does τI change?",
            lambda G, tau: G + tau,
        ),
        Mistake(
            "τ multiplies the diagonal",
            "τI is added to the matrix, whatever its diagonal holds.",
            lambda G, tau: G + tau * np.diag(np.diag(G)),
        ),
    ]
}

EXERCISES = [
    Exercise(
        "ridge",
        CASES,
        ridge_primal,
        [
            Mistake(
                "τ is ignored",
                "This is plain least squares. Where does the penalty enter?",
                lambda X, y, tau: lstsq(X, y)[0],
            ),
            Mistake(
                "τ doubled",
                "Both terms of the cost yield a factor 2 when differentiated; it cancels.",
                lambda X, y, tau: ridge_primal(X, y, 2 * tau),
            ),
            Mistake(
                "τ squared",
                "The cost has τ‖β‖², not ‖τβ‖². Check what you add, or stack, to X.",
                lambda X, y, tau: ridge_primal(X, y, tau**2),
            ),
            Mistake(
                "τ counts N times",
                "That happens if it is added for every row, or if the data term has a 1/N.",
                lambda X, y, tau: ridge_primal(X, y, len(X) * tau),
            ),
            Mistake(
                "α returned in place of β",
                "You have one weight for each example. How do they give the feature weights?",
                ridge_dual,
            ),
            Mistake(
                "a product in place of a solve",
                "β is the vector that the matrix maps to Xᵀy.",
                lambda X, y, tau: penalised(X.T @ X, tau) @ X.T @ y,
            ),
            Mistake(
                "each entry inverted, not the matrix",
                "A ** -1 and 1 / A work entry by entry. Use np.linalg.solve.",
                lambda X, y, tau: penalised(X.T @ X, tau) ** -1 @ X.T @ y,
            ),
        ],
    ),
    Exercise(
        "ridge_dual",
        CASES,
        ridge_dual,
        [
            Mistake(
                "β returned in place of α",
                "α has one entry for each example. Stop one step earlier.",
                ridge_primal,
            ),
            Mistake(
                "the residuals, not divided by τ",
                "The residuals are only proportional to α.",
                lambda X, y, tau: tau * ridge_dual(X, y, tau),
            ),
            Mistake(
                "a product in place of a solve",
                "α is the vector that the matrix maps to y.",
                lambda X, y, tau: penalised(X @ X.T, tau) @ y,
            ),
        ],
    ),
]
