"""Exercises of 02_inpainting."""

from functools import partial

import numpy as np
from numpy import ndarray as Array
from scipy.sparse import issparse
from scipy.spatial.distance import cdist

from ...textbook.lesson01_duality import penalised
from ...textbook.lesson02_inpainting import (
    gaussian,
    gaussian_kernel,
    inpaint_mean,
    inpaint_sparse,
    kernel_ridge,
    nadaraya_watson,
    sparse_kernel,
)
from ..exercise import Case, Cause, Exercise, Function, Mistake, rounded
from ..watchdog import Stopped, at_most_lines

SHEETS_ACCURACY = 3e-3  # what cutting the kernel off at 4σ, or an iterative solver, may cost
CENTRE = (
    "centre the targets",
    "Equation (8) as printed shrinks towards 0, which is black. Subtract the mean; add it back.",
)


def kernel_cases(rng: np.random.Generator) -> list[Case]:
    sizes = [(2, 3, 2, 1.5), (1, 1, 2, 0.7), (4, 4, 1, 3.0), (6, 5, 3, 2.0)]
    return [{"A": rounded(rng, m, d), "B": rounded(rng, n, d), "sigma": s} for m, n, d, s in sizes]


def sparse_cases(rng: np.random.Generator) -> list[Case]:
    return [
        {"X": rng.choice(8, (n, 2)) + rounded(rng, n, 2) / 10, "sigma": sigma, "radius": radius}
        for n, sigma, radius in [(4, 2.0, 4.5001), (1, 1.0, 2.0), (25, 1.5, 3.3001)]
    ]


def pixel_cases(rng: np.random.Generator) -> list[Case]:
    cases = []
    for n, m, sigma in (3, 2, 1.5), (1, 3, 2.0), (6, 6, 0.8), (20, 7, 3.0):
        X, y = rounded(rng, n, 2), rng.integers(40, 250, n) * 1.0
        X_new = (rng.choice(X, m) + sigma * rng.uniform(-1, 1, (m, 2))).round(2)
        cases.append({"X": X, "y": y, "X_new": X_new, "sigma": sigma})
    return cases


def far_cases(rng: np.random.Generator) -> list[Case]:
    cases, X = pixel_cases(rng), np.array([[0.0, 0], [1, 1], [3, 0]])
    return [*cases, cases[0] | {"X": X, "X_new": np.array([[60, 0], [0, 0.6]]), "sigma": 0.5}]


def damaged(rng: np.random.Generator, shape: tuple[int, ...], share: float) -> Case:
    """A smooth picture. Every third row and column crosses at a known pixel, so no gap is wide."""
    rows, columns = np.indices(shape)
    phase = rng.uniform(0, 6)
    image = (130 + 60 * np.sin(rows / 3 + phase) + 50 * np.cos(columns / 4 + phase)).round()
    known = (rng.random(shape) < share) | ((rows % 3 == 1) & (columns % 3 == 1))
    return {"image": image * known, "known": known}


def image_cases(rng: np.random.Generator) -> list[Case]:
    shapes = [((3, 5), 1.5), ((8, 8), 2.0), ((20, 14), 1.2)]
    return [damaged(rng, shape, 0.15) | {"sigma": sigma} for shape, sigma in shapes]


def with_a_hole(rng: np.random.Generator) -> list[Case]:
    image = np.zeros((2, 17))
    image[[0, 0, 1], [0, 15, 16]] = rng.permutation([40, 130, 220]) + rng.integers(0, 30, 3)
    return [*image_cases(rng), {"image": image, "known": image > 0, "sigma": 0.4}]


def portrait(share: float, **settings: float) -> Case:
    shape = round(338 * share**0.5), round(250 * share**0.5)
    return damaged(np.random.default_rng(0), shape, 0) | settings


def stored_sparsely(function: Function) -> Cause | None:
    """The sheet's rules: a sparse matrix, and no loop over its single entries."""
    X = np.argwhere(np.ones((16, 16))) * 1.0  # each of them has some 70 neighbours
    try:
        with at_most_lines(25 * len(X)):  # enough for a loop over the rows
            G = function(X, 2.0, 5.5)
    except Stopped:
        return Cause("a loop over single entries", "A kD-tree lists all close pairs in one call.")
    if not issparse(G):
        return Cause("the matrix is dense", "The sheet wants a scipy.sparse matrix.")
    return None


def cut_ridge(
    X: Array, y: Array, X_new: Array, sigma: float, tau: float, cutoff: float, centre: bool
) -> Array:
    G, kappa = (gaussian_kernel(A, X, sigma) * (cdist(A, X) <= cutoff * sigma) for A in (X, X_new))
    return centre * y.mean() + kappa @ np.linalg.solve(penalised(G, tau), y - centre * y.mean())


def uncentred(X: Array, y: Array, X_new: Array, sigma: float, tau: float) -> Array:
    return cut_ridge(X, y, X_new, sigma, tau, np.inf, centre=False)


def plain_ratio(X: Array, y: Array, X_new: Array, sigma: float, guard: float = 0) -> Array:
    K = gaussian_kernel(X_new, X, sigma)
    return K @ y / np.maximum(K.sum(axis=1), guard)


def filling(predict: Function, everywhere: bool = False) -> Function:
    """The function that fills an image by predict(X, y, X_new, *settings)."""

    def fill(image: Array, known: Array, *settings: float) -> Array:
        filled, where = image.copy(), ~known | everywhere
        filled[where] = predict(np.argwhere(known), image[known], np.argwhere(where), *settings)
        return filled

    return fill


def holes_hold(value: float, image: Array, known: Array, sigma: float) -> Array:
    far = cdist(np.argwhere(known), np.argwhere(known | True)).min(axis=0) > 4 * sigma
    return np.where(far.reshape(known.shape), value, inpaint_mean(image, known, sigma))


def only_far_pixels_differ(got: Array, image: Array, known: Array, sigma: float) -> bool:
    wanted = holes_hold(np.nan, image, known, sigma)
    return not np.any(abs(got - wanted) > 1) and bool(np.isfinite(got[np.isfinite(wanted)]).all())


SMOOTHED = (
    "keep the known pixels",
    "You predict them too. They are data, so leave them as they are.",
)

PARTS = {
    gaussian: [
        Mistake(
            "the factor 2 is missing from the kernel",
            "On this sheet the denominator is 2σ².",
            lambda d2, s: gaussian(2 * d2, s),
        ),
        Mistake(
            "the distance is not squared",
            "cdist and norm return ‖a − b‖. What does the kernel use?",
            lambda d2, s: gaussian(np.sqrt(d2), s),
        ),
        Mistake(
            "the distance is squared twice",
            "Your distances are squared already.",
            lambda d2, s: gaussian(d2**2, s),
        ),
        Mistake(
            "σ is not squared",
            "σ is a length, and the exponent must have no unit.",
            lambda d2, s: gaussian(d2, np.sqrt(s)),
        ),
        Mistake(
            "σ² multiplies instead of dividing",
            "Python reads d / 2 * s as (d / 2) * s.",
            lambda d2, s: gaussian(d2, 1 / s),
        ),
        Mistake(
            "the 2 is squared along with σ",
            "The denominator is 2σ², not (2σ)².",
            lambda d2, s: gaussian(d2 / 2, s),
        ),
        Mistake(
            "the minus sign is missing from the kernel",
            "The kernel must fall with the distance.",
            lambda d2, s: gaussian(-d2, s),
        ),
        Mistake(
            "the kernel is scaled like a density",
            "This kernel is 1 at distance 0. It has no factor in front.",
            lambda d2, s: gaussian(d2, s) / (np.sqrt(2 * np.pi) * s),
        ),
    ]
}

EXERCISES = [
    Exercise(
        "gaussian_kernel",
        kernel_cases,
        gaussian_kernel,
        [
            Mistake(
                "the matrix is transposed",
                "Row i belongs to A[i], and column j to B[j].",
                lambda A, B, s: gaussian_kernel(A, B, s).T,
            ),
        ],
    ),
    Exercise(
        "sparse_kernel",
        sparse_cases,
        sparse_kernel,
        [
            Mistake(
                "the diagonal is lost",
                "A point's distance from itself is a zero, but it is not an empty entry.",
                lambda X, s, r: sparse_kernel(X, s, r).toarray() - np.eye(len(X)),
            ),
            Mistake(
                "the kernel is not cut off",
                "Pairs farther apart than the radius must get exactly 0.",
                lambda X, s, r: gaussian_kernel(X, X, s),
            ),
            Mistake(
                "empty entries became ones",
                "exp(0) is 1. Exponentiate the stored entries only.",
                lambda X, s, r: np.where(cdist(X, X) <= r, gaussian_kernel(X, X, s), 1),
            ),
            Mistake(
                "the squared distance is compared with the radius",
                "Square both sides, or neither.",
                lambda X, s, r: sparse_kernel(X, s, np.sqrt(r)),
            ),
            Mistake(
                "only one triangle is filled",
                "query_pairs lists each pair once, but G is symmetric.",
                lambda X, s, r: np.triu(sparse_kernel(X, s, r).toarray()),
            ),
        ],
        rule=stored_sparsely,
    ),
    Exercise(
        "kernel_ridge",
        lambda rng: [c | {"tau": t} for c, t in zip(pixel_cases(rng), [0.3, 1.5, 0.1, 0.07])],
        kernel_ridge,
        [
            Mistake(*CENTRE, uncentred, excused=True),
            Mistake(
                "cut off at 4σ, not 3σ",
                "With a small τ, what you cut off can blow the solution up.",
                partial(cut_ridge, cutoff=3, centre=True),
                excused=True,
            ),
            Mistake(
                "the mean is not added back",
                "You predict differences from the mean grey value.",
                lambda X, y, Q, s, t: kernel_ridge(X, y, Q, s, t) - y.mean(),
            ),
            Mistake(
                "the mean is added, but was never subtracted",
                "Solve for y minus its mean.",
                lambda X, y, Q, s, t: uncentred(X, y, Q, s, t) + y.mean(),
            ),
        ],
        tolerance=SHEETS_ACCURACY,
    ),
    Exercise(
        "inpaint_sparse",
        lambda rng: [c | {"tau": t} for c, t in zip(image_cases(rng), [0.5, 0.3, 0.1])],
        inpaint_sparse,
        [
            Mistake(
                *CENTRE,
                lambda image, known, s, t: inpaint_sparse(image, known, s, t, 4, False),
                excused=True,
            ),
            Mistake(*SMOOTHED, filling(kernel_ridge, everywhere=True), excused=True),
            Mistake(
                "τ added to every entry",
                "A matrix plus a number adds it everywhere. Add τ times sparse.eye(n).",
                filling(
                    lambda X, y, Q, s, t: (
                        y.mean()
                        + gaussian_kernel(Q, X, s)
                        @ np.linalg.solve(gaussian_kernel(X, X, s) + t, y - y.mean())
                    )
                ),
            ),
            Mistake(
                "the mean is not added back",
                "You predict differences from the mean grey value.",
                filling(lambda X, y, Q, s, t: kernel_ridge(X, y, Q, s, t) - y.mean()),
            ),
            Mistake(
                "the mean includes the missing pixels",
                "They are zeros, not dark pixels. Take the mean of the known ones.",
                lambda image, known, s, t: (
                    inpaint_sparse(image - image.mean(), known, s, t, 4, False) + image.mean()
                ),
            ),
            Mistake(
                "rows and columns are swapped",
                "np.argwhere gives (row, column). Use that order for known and missing pixels.",
                filling(lambda X, y, Q, s, t: kernel_ridge(X, y, Q[:, ::-1], s, t)),
            ),
        ],
        tolerance=2 * SHEETS_ACCURACY,  # and rounding to whole grey values
        full_size=partial(portrait, sigma=3.0, tau=0.1),
    ),
    Exercise(
        "nadaraya_watson",
        far_cases,
        nadaraya_watson,
        [
            Mistake(
                "0/0 far from the data",
                "Every weight underflows to 0. A common factor cancels in the ratio: which one "
                "would keep the largest weight at 1?",
                plain_ratio,
            ),
            Mistake(
                "0/0 replaced by black",
                "Guarding the denominator hides the underflow. Far from the data, the ratio "
                "tends to the nearest point's value. Rescale the weights inside the exponential.",
                lambda X, y, Q, s: plain_ratio(X, y, Q, s, guard=1e-300),
            ),
            Mistake(
                "take the nearest value far from the data",
                "Your fallback for 0/0 is finite, but the ratio itself tends to the nearest value.",
                lambda X, y, Q, s: np.nan_to_num(plain_ratio(X, y, Q, s), nan=y.mean()),
                excused=True,
            ),
            Mistake(
                "the weights are not normalised",
                "Each query's weights must add up to 1.",
                lambda X, y, Q, s: gaussian_kernel(Q, X, s) @ y,
            ),
            Mistake(
                "the distance is not squared",
                "cdist and norm return ‖a − b‖. What does the kernel use?",
                lambda X, y, Q, s: (K := gaussian(cdist(Q, X), s)) @ y / K.sum(axis=1),
            ),
        ],
        tolerance=SHEETS_ACCURACY,
    ),
    Exercise(
        "inpaint_mean",
        with_a_hole,
        inpaint_mean,
        [
            Mistake(*SMOOTHED, filling(nadaraya_watson, everywhere=True), excused=True),
            Mistake(
                "pixels with no known one in reach are wrong",
                "All the others are right. There the ratio is 0/0: take the nearest known value.",
                partial(holes_hold, np.nan),
                symptom=only_far_pixels_differ,
            ),
            Mistake(
                "the weights are not normalised",
                "Each pixel's weights must add up to 1.",
                filling(lambda X, y, Q, s: gaussian_kernel(Q, X, s) @ y),
            ),
        ],
        tolerance=2 * SHEETS_ACCURACY,
        full_size=partial(portrait, sigma=1.5),
    ),
]
