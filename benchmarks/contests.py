"""Each method with its peer, on seeded input of a given size or shape."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from celer import celer_path
from PIL import Image
from skimage import data, measure, restoration
from sklearn import linear_model, neighbors, svm
from sklearn.kernel_ridge import KernelRidge

import helpers as h
from helpers.data.cartoons import drawn_faces
from helpers.textbook.lesson03_circles import arc_points


@dataclass
class Contest:
    """`agree` judges the results of `ours` and of one peer. The fastest peer counts."""

    size: str
    ours: Callable[[], Any]
    peers: list[Callable[[], Any]]
    agree: Callable[[Any, Any], Any] = partial(np.allclose, atol=1e-6)


Scaled = Callable[[float, np.random.Generator], Contest]  # of a size relative to the usual one
Shaped = Callable[[int, int, np.random.Generator], Contest]  # of so many rows and features


def photograph(scale: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, str]:
    width, height = round(250 * scale**0.5), round(338 * scale**0.5)
    image = Image.fromarray(data.stereo_motorcycle()[0][:, 190:560]).convert("L")
    known = rng.random((height, width)) < 0.1
    return np.asarray(image.resize((width, height)), float), known, f"{height}×{width}"


def ridge_inpainting(sigma: float, tau: float, scale: float, rng: np.random.Generator) -> Contest:
    image, known, size = photograph(scale, rng)
    y = image[known]

    def equals_dense(ours: np.ndarray, _recipe: np.ndarray) -> bool:
        model = h.fit_kernel_ridge(np.argwhere(known), y - y.mean(), sigma, tau)
        return abs(y.mean() + model(np.argwhere(~known)) - ours[~known]).max() < 1e-3 * np.ptp(y)

    job = image, known, sigma, tau
    return Contest(
        size, lambda: h.inpaint_ridge(*job), [lambda: h.inpaint_sparse(*job)], equals_dense
    )


def steered_inpainting(scale: float, rng: np.random.Generator) -> Contest:
    image, known, size = photograph(scale, rng)
    peer = partial(restoration.inpaint_biharmonic, image, ~known)
    return Contest(
        size,
        lambda: h.inpaint(image, known),
        [peer],
        lambda a, b: h.psnr(a, image) > h.psnr(b, image),
    )


def ransac(scale: float, rng: np.random.Generator) -> Contest:
    n = round(500 * scale)
    points = np.vstack([arc_points(rng, (0.5, 0.4, 0.3), n, 0.002), rng.random((3 * n, 2))])

    def peer() -> Any:
        return measure.ransac(points, measure.CircleModel, 3, 0.01, max_trials=2000, rng=0)[1]

    return Contest(
        f"{4 * n:,} points",
        lambda: h.ransac_circle(points, 0.01, 2000),
        [peer],
        lambda circle, inliers: np.sum(abs(circle.residuals(points)) < 0.01) > 0.95 * inliers.sum(),
    )


def faces(scale: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Small inputs have fewer pixels as well as fewer faces."""
    X, y = drawn_faces(round(5000 * scale), rng)
    return np.ascontiguousarray(X if scale >= 1 else X[:, ::3, ::3]).reshape(len(y), -1), y


def descent(scale: float, rng: np.random.Generator) -> Contest:
    X, y = faces(scale, rng)
    job = X, y, 0.003, 5000, 0.1, rng.normal(0, 0.01, X.shape[1] + 1)
    return Contest(
        "{}×{}".format(*X.shape), lambda: h.gradient_descent(*job), [lambda: h.descent_loop(*job)]
    )


def least_squares(scale: float, rng: np.random.Generator) -> Contest:
    X, y = faces(scale, rng)
    X, model = h.with_ones(X), linear_model.LinearRegression(fit_intercept=False)
    return Contest(
        "{}×{}".format(*X.shape), lambda: h.least_squares(X, y), [lambda: model.fit(X, y).coef_]
    )


def table(n: int, d: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Correlated features, of which up to eight carry the signal."""
    X = rng.normal(size=(n, d)) + 0.5 * rng.normal(size=(n, 1))
    return X, X[:, :8] @ rng.normal(size=min(d, 8)) + rng.normal(size=n)


def descent_on_table(n: int, d: int, rng: np.random.Generator) -> Contest:
    job = *table(n, d, rng), 1 / (d + 2), 5000, 0.1, np.zeros(d + 1)
    return Contest(f"{n:,}×{d:,}", lambda: h.gradient_descent(*job), [lambda: h.descent_loop(*job)])


def ridge(tau: float, n: int, d: int, rng: np.random.Generator) -> Contest:
    X, y = table(n, d, rng)
    model = linear_model.Ridge(tau) if tau else linear_model.LinearRegression()
    model.set_params(fit_intercept=False)
    return Contest(f"{n:,}×{d:,}", lambda: h.ridge(X, y, tau), [lambda: model.fit(X, y).coef_])


def leave_one_out(n: int, d: int, rng: np.random.Generator) -> Contest:
    X, y = table(n, d, rng)
    model = linear_model.RidgeCV([0.1], fit_intercept=False, store_cv_results=True)
    return Contest(
        f"{n:,}×{d:,}",
        lambda: h.leave_one_out(X, y, 0.1) ** 2,
        [lambda: model.fit(X, y).cv_results_.ravel()],
    )


def least_absolute(n: int, d: int, rng: np.random.Generator) -> Contest:
    X = h.with_ones(rng.uniform(0, 10, (n, d - 1)))
    y = X @ np.linspace(2, 1, d) + rng.standard_t(2, n)
    model = linear_model.QuantileRegressor(alpha=0, fit_intercept=False)
    return Contest(
        f"{n:,}×{d:,}",
        lambda: h.least_absolute(X, y),
        [lambda: model.fit(X, y).coef_],
        lambda a, b: h.absolute_error(X, y, a) <= h.absolute_error(X, y, b) + 1e-9 * n,
    )


def lasso(n: int, d: int, rng: np.random.Generator) -> Contest:
    """100 values of γ span three decades, as in scikit-learn."""
    X, y = table(n, d, rng)
    gammas = abs(X.T @ y).max() * np.geomspace(1, 1e-3, 100)
    alphas = gammas / n

    def cost(path: np.ndarray) -> np.ndarray:
        return np.sum((y - path @ X.T) ** 2, axis=1) / 2 + gammas * abs(path).sum(axis=1)

    def agree(ours: np.ndarray, theirs: tuple) -> bool:
        corners, path = theirs
        path = np.transpose([np.interp(-alphas, -corners, weights) for weights in path])
        excess = cost(path) / cost(ours) - 1  # ours must be the minimum, and theirs near it
        return bool(excess.min() > -1e-12 and excess.max() < 1e-4)

    lars = partial(linear_model.lars_path, method="lasso", Gram="auto", max_iter=10**4)
    peers: list[Callable[[], Any]] = [
        lambda: lars(X, y, alpha_min=alphas[-1])[::2],
        lambda: celer_path(X, y, "lasso", alphas=alphas, tol=1e-7)[:2],
    ]
    if n * d <= 10**6 or n > d:  # on a larger wide X it takes 50 times as long as lars_path
        descend = partial(linear_model.lasso_path, tol=1e-6, max_iter=10**5)
        peers.append(lambda: descend(X, y, alphas=alphas)[:2])
    return Contest(f"{n:,}×{d:,}", lambda: h.lasso_path(X, y, gammas), peers, agree)


def wave(n: int, d: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float]:
    """Noisy values of a smooth function, and a σ that suits them."""
    X, sigma = rng.uniform(0, 6, (n, d)), {1: 0.5, 2: 1.0}.get(d, 1.2 * d**0.5)
    return X, np.sin(X.sum(axis=1) / d**0.5 / sigma) + rng.normal(0, 0.2, n), sigma


def svr(n: int, d: int, rng: np.random.Generator) -> Contest:
    X, y, sigma = wave(n, d, rng)
    model = svm.SVR(C=1, epsilon=0.1, gamma=0.5 / sigma**2)
    return Contest(
        f"{n:,}×{d}",
        lambda: h.fit_svr(X, y, 1, 0.1, sigma),
        [lambda: model.fit(X, y)],
        lambda ours, theirs: np.allclose(ours(X[:500]), theirs.predict(X[:500]), atol=5e-3),
    )


def kernel_ridge(n: int, d: int, rng: np.random.Generator) -> Contest:
    X, y, sigma = wave(n, d, rng)
    model = KernelRidge(0.1, kernel="rbf", gamma=0.5 / sigma**2)
    return Contest(
        f"{n:,}×{d}",
        lambda: h.fit_kernel_ridge(X, y, sigma, 0.1),
        [lambda: model.fit(X, y)],
        lambda ours, theirs: np.allclose(ours(X[:500]), theirs.predict(X[:500]), atol=1e-6),
    )


def classify(n: int, d: int, rng: np.random.Generator) -> Contest:
    """There are a tenth as many queries as points, but no fewer than the course's share."""
    X, queries = rng.normal(size=(n, d)), rng.normal(size=(max(n // 10, min(3 * n // 8, 96)), d))
    labels = np.sign(X[:, 0] + rng.normal(size=n))
    model = neighbors.KNeighborsClassifier(5)
    return Contest(
        f"{n:,}×{d}",
        lambda: h.classify_neighbors(X, labels, queries, 5),
        [lambda: model.fit(X, labels).predict(queries)],
    )


def tree(n: int, d: int, rng: np.random.Generator) -> Contest:
    X, queries = rng.normal(size=(2, n, d))
    peer = partial(h.nearest_by_brute_force, X, queries)
    return Contest(f"{n:,}×{d}", lambda: h.KDTree(X).nearest(queries), [peer])


def scaled(make: Shaped, n: int, d: int) -> Scaled:
    """The longer side grows and shrinks. A wide X shrinks on both sides."""

    def at(scale: float, rng: np.random.Generator) -> Contest:
        if n > d:
            return make(max(round(n * scale), 15), d, rng)
        return make(round(n * min(scale, 1)), round(d * scale), rng)

    return at


LASSO_PEERS = "`lars_path`, `lasso_path`, celer"
VOTE, VOTE_PEER = "`classify_neighbors`", "`KNeighborsClassifier`"

# The method, its peer, the target for (peer's time ÷ ours) at scale 1, and the contest.
CONTESTS: list[tuple[str, str, float, Scaled]] = [
    (
        "`inpaint_ridge`, σ = 3, τ = 0.1",
        "the sheet's recipe",
        15,
        partial(ridge_inpainting, 3, 0.1),
    ),
    (
        "`inpaint_ridge`, σ = 6, τ = 0.01",
        "the sheet's recipe",
        15,
        partial(ridge_inpainting, 6, 0.01),
    ),
    ("`inpaint`", "`inpaint_biharmonic`", 1, steered_inpainting),
    ("`ransac_circle`, 2,000 trials", "`measure.ransac`", 20, ransac),
    ("`gradient_descent`, 5,000 steps", "the plain loop", 30, descent),
    ("`least_squares`", "`LinearRegression`", 3, least_squares),
    ("`leave_one_out`", "`RidgeCV`", 5, scaled(leave_one_out, 50, 9)),
    ("`least_absolute`", "`QuantileRegressor`", 10, scaled(least_absolute, 5000, 2)),
    ("`lasso_path`, tall", LASSO_PEERS, 1, scaled(lasso, 442, 10)),
    ("`lasso_path`, wide", LASSO_PEERS, 1, scaled(lasso, 200, 1000)),
    ("`fit_svr`", "`SVR`", 10, scaled(svr, 2000, 1)),
    ("`fit_kernel_ridge`", "`KernelRidge`", 10, scaled(kernel_ridge, 2000, 1)),
    (f"{VOTE}, course size", VOTE_PEER, 2, scaled(classify, 256, 2)),
    (f"{VOTE}, large", VOTE_PEER, 1, scaled(classify, 200_000, 2)),
    ("`KDTree`, build and search", "brute force", 5, scaled(tree, 20_000, 2)),
]

TABLES = [(442, 10), (200, 1000), (5000, 200), (100_000, 50), (500, 5000)]
CLOUDS = [(200, 1), (2000, 1), (10_000, 1), (2000, 2), (10_000, 2), (442, 10), (2000, 10)]

# The method, its peer, the contest, and its shapes as (rows, features).
GRIDS: list[tuple[str, str, Shaped, list[tuple[int, int]]]] = [
    ("`least_squares`", "`LinearRegression`", partial(ridge, 0), TABLES),
    ("`ridge`", "`Ridge`", partial(ridge, 1), TABLES),
    ("`leave_one_out`", "`RidgeCV`", leave_one_out, TABLES),
    ("`gradient_descent`", "the plain loop", descent_on_table, [*TABLES[:3], (20_000, 10)]),
    ("`least_absolute`", "`QuantileRegressor`", least_absolute, [(50, 2), (2000, 20), (100, 300)]),
    ("`lasso_path`", LASSO_PEERS, lasso, TABLES),
    ("`fit_svr`", "`SVR`", svr, CLOUDS),
    ("`fit_kernel_ridge`", "`KernelRidge`", kernel_ridge, [(n, d) for n, d in CLOUDS if n < 10**4]),
    (VOTE, VOTE_PEER, classify, [(256, 2), (20_000, 2), (20_000, 10), (20_000, 30), (2000, 784)]),
    ("`KDTree`", "brute force", tree, [(256, 2), (10_000, 2), (10_000, 5), (2000, 10)]),
]
