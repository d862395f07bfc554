"""Attempts in the forms that students really write, and mistakes that nobody declared."""

from functools import partial

import numpy as np
import pytest
import right_answers as right
from numpy.linalg import solve
from scipy import ndimage, optimize, sparse
from scipy.spatial.distance import cdist

import helpers as h


def kernel_ridge(X, y, Q, sigma, tau, power=2, cutoff=np.inf, centre=1, solve=solve, eye=np.eye):
    G, k = (
        np.exp(-(d**power) / 2 / sigma**2) * (d < cutoff * sigma)
        for d in (cdist(X, X), cdist(Q, X))
    )
    return centre * y.mean() + k @ solve(G + tau * eye(len(X)), y - centre * y.mean())


def tree(points, axis, split, leaf=lambda i: i, first=0, side=np.less):
    def grow(members, depth):
        if len(members) == 1:
            return leaf(members[0])
        j = depth % 2 if axis == "alternate" else points[members].std(axis=0).argmax()
        x = points[members, j]
        middle = sorted(x)[len(x) // 2 if side is np.less else (len(x) - 1) // 2]
        cut = middle if split == "median" else (min(x) + max(x)) / 2
        return [j, cut, *(grow(members[side(x, cut) == low], depth + 1) for low in (True, False))]

    return grow(np.arange(len(points)), first)


def visits_every_leaf(tree, points, queries):
    def nearest(node, q):
        if not isinstance(node, tuple):
            return node
        return min(
            nearest(node[2], q), nearest(node[3], q), key=lambda i: sum((points[i] - q) ** 2)
        )

    return [nearest(tree, q) for q in queries]


def double_loop(X, sigma, radius):
    G = sparse.lil_matrix((len(X), len(X)))
    for i in range(len(X)):
        for j in range(len(X)):
            if (d := np.hypot(*(X[i] - X[j]))) <= radius:
                G[i, j] = np.exp(-(d**2) / (2 * sigma**2))
    return G


def row_loop(X, sigma, radius):
    rows = []
    for x in X:
        d = np.linalg.norm(X - x, axis=1)
        rows.append(sparse.csr_matrix(np.exp(-(d**2) / (2 * sigma**2)) * (d <= radius)))
    return sparse.vstack(rows)


def explicit_inverse(x, y, x_new, degree, prior, noise):
    Phi = np.vander(x, degree + 1)
    covariance = np.linalg.inv(Phi.T @ Phi / noise + np.eye(degree + 1) / prior)
    return np.vander(x_new, degree + 1) @ (covariance @ Phi.T @ y / noise)


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("kernel_ridge", partial(kernel_ridge, solve=lambda A, b: sparse.linalg.lsqr(A, b)[0])),
        ("kernel_ridge", partial(kernel_ridge, cutoff=4)),
        ("kernel_ridge", partial(kernel_ridge, centre=0, cutoff=4)),
        ("algebraic_circle", lambda P: ((c := right.algebraic_circle(P))[:2], c[2])),
        ("geometric_circle", h.fit_circle),
        ("ridge", lambda X, y, tau: right.ridge(X, y, tau)[:, None]),
        ("ridge", lambda X, y, tau: np.asmatrix(right.ridge(X, y, tau), np.float32)),
        ("closed_form", lambda X, y: (np.array((w := right.closed_form(X, y))[:-1]), w[-1])),
        ("parity_features", lambda x: iter(right.parity_features(x))),
        ("halved_mse", lambda *case: np.array([[right.halved_mse(*case)]])),
        ("sparse_kernel", row_loop),
        ("bayesian_mean", explicit_inverse),
        ("build_tree", tree),
        ("build_tree", partial(tree, first=1, side=np.less_equal, leaf=lambda i: [i])),
    ],
)
def test_a_right_answer_passes_in_any_natural_form(name, attempt):
    for seed in range(5):
        assert (result := h.check(name, attempt, seed)).passed, result


def with_penalty(term):
    return lambda X, y, w, a: right.gradient(X, y, w, 0) + np.append(term(w[:-1], a / len(y)), 0)


def from_far_away(points):
    def f(c):
        return (d := np.hypot(*(points - c).T)) - d.mean()

    c = optimize.least_squares(f, points.mean(axis=0) + [0, 1e4]).x
    return *c, np.hypot(*(points - c).T).mean()


def returns_inside_the_loop(X, y):
    errors = np.zeros(len(y))
    for i in range(len(y)):
        w = np.linalg.lstsq(np.delete(X, i, 0), np.delete(y, i))[0]
        errors[i] = y[i] - X[i] @ w
        return errors


@pytest.mark.parametrize(
    ("name", "attempt", "cause"),
    [
        ("build_tree", partial(tree, leaf=lambda i: 0), "leaves are not the points' indices"),
        ("build_tree", partial(tree, leaf=lambda i: None), "leaves are not the points' indices"),
        ("tree_search", lambda tree, P, Q: cdist(Q, P).argmin(axis=1), "brute force"),
        ("tree_search", visits_every_leaf, "too few points are skipped"),
        ("sparse_kernel", double_loop, "loop over single entries"),
        ("sparse_kernel", lambda *case: row_loop(*case).toarray(), "dense"),
        ("gradient", with_penalty(lambda w, a: 0 * w), "penalty term is missing"),
        ("gradient", with_penalty(lambda w, a: 0 * w + a * w @ w / 2), "penalty's value"),
        ("gradient", with_penalty(lambda w, a: a * np.sign(w)), "penalty term is wrong"),
        ("kernel_ridge", partial(kernel_ridge, power=1), "distance is not squared"),
        ("kernel_ridge", partial(kernel_ridge, power=1, centre=0), "distance is not squared"),
        ("kernel_ridge", partial(kernel_ridge, eye=lambda n: 1), "τ added to every entry"),
        ("ridge", lambda X, y, tau: solve(X.T @ X, X.T @ y), "τ is ignored"),
        ("ridge", lambda X, y, t: solve(X.T @ X + t * np.eye(len(X)), X.T @ y), "len(X)"),
        ("ridge", partial(lambda X, y, t: solve(X.T @ X + t * np.eye(len(X)), X.T @ y)), "columns"),
        ("geometric_circle", from_far_away, "runs away"),
        ("geometric_circle", lambda P: right.geometric_circle(P) * [1, 1, -1], "negative"),
        (
            "penalised_descent",
            lambda X, y, e, T, a, w: right.penalised_descent(X, y, e, T, a * len(y), w),
            "1/n",
        ),
        ("tube_loss", lambda r, e: right.tube_loss(r, e / 2), "ε is halved"),
        ("leave_one_out", lambda X, y: right.leave_one_out(X, y) / len(y), "n times too small"),
        (
            "line",
            lambda x, t: np.multiply(right.line(x, t), [-1, 1, 1]),
            "first entry has the wrong sign",
        ),
        ("closed_form", lambda X, y: right.closed_form(X, y)[::-1], "reverse order"),
        ("leave_one_out", returns_inside_the_loop, "`return errors` belongs after the loop"),
        ("rmse", lambda p, t: np.sqrt(np.mean((p + t) ** 2)), "`p + t` should be `p - t`"),
    ],
)
def test_the_true_cause_is_named(name, attempt, cause):
    result = h.check(name, attempt)
    assert not result.passed and cause in (result.mistake or ""), result


@pytest.mark.parametrize(
    ("name", "attempt", "false_cause"),
    [
        ("polynomial", lambda x, y, q, d: right.polynomial(x, y, q, min(d, 4)), "raw monomials"),
        (
            "bayesian_mean",
            lambda *a: right.bayesian_mean(*a) if a[3] < 5 else 42 + 0 * a[2],
            "digits",
        ),
    ],
)
def test_no_cause_is_named_without_evidence(name, attempt, false_cause):
    assert h.check(name, partial(attempt)).mistake is None
    result = h.check(name, attempt)
    assert not result.passed and false_cause not in (result.mistake or "")


def test_an_edited_copy_of_code_that_writes_files_is_never_run(tmp_path):
    def attempt(cost):
        with open(tmp_path / "log", "a") as file:
            file.write("x")
        return cost + 2

    h.check("years", attempt)
    assert [path.name for path in tmp_path.iterdir()] == ["log"]
    assert set((tmp_path / "log").read_text()) == {"x"} and (tmp_path / "log").stat().st_size < 50


def test_two_slips_at_once_are_both_named():
    result = h.check("gaussian_kernel", lambda A, B, s: np.exp(-cdist(B, A) / (2 * s**2)))
    assert "** 2`" in result.mistake and "cdist(A, B)" in result.mistake, result


def test_a_coincidence_is_not_taken_for_a_cause():
    doubled_diagonal = partial(kernel_ridge, solve=lambda A, b: solve(A + np.eye(len(A)), b))
    assert h.check("kernel_ridge", doubled_diagonal).mistake is None
    assert "leaves" in h.check("build_tree", partial(tree, leaf=lambda i: 0)).mistake


def identity_of_the_wrong_size(X, y, tau):
    N, D = X.shape
    return solve(X @ X.T + tau * np.eye(D), y) + 0 * N


def best_count_never_reset(points, tolerance, trials, count):
    rng, found = np.random.default_rng(1), []
    best, most = None, 0
    for _ in range(count):
        for _ in range(trials):
            circle = right.algebraic_circle(rng.choice(points, 3, replace=False))
            near = abs(np.hypot(*(points - circle[:2]).T) - circle[2]) < tolerance
            if np.sum(near) > most:
                best, most = circle, np.sum(near)
        found.append(best)
        points = points[abs(np.hypot(*(points - best[:2]).T) - best[2]) >= tolerance]
    return found


def test_a_repair_names_the_slip_and_not_an_edit_that_offsets_it():
    assert "`D` should be `N`" in h.check("ridge_dual", identity_of_the_wrong_size).mistake
    assert "np.mean" not in h.check("ransac_circles", best_count_never_reset).mistake


def test_a_hole_must_take_its_own_nearest_value_and_not_just_any():
    def attempt(image, known, sigma):
        far = ndimage.distance_transform_edt(~known) > 4 * sigma
        return np.where(far, image[known][0], right.inpaint_mean(image, known, sigma))

    assert "no known one in reach" in h.check("inpaint_mean", attempt).mistake


def test_one_misreading_of_two_arguments_is_named():
    def attempt(x, x_new, degree, prior, noise):
        return right.bayesian_variance(x, x_new, degree, prior**2, noise**2)

    assert "squared once too often" in h.check("bayesian_variance", attempt).mistake


def test_a_caret_is_repaired_with_the_precedence_of_a_power():
    result = h.check(
        "ransac_trials", lambda w, p: 1 if w == 1 else np.ceil(np.log(1 - p) / np.log(1 - w ^ 3))
    )
    assert "`1 - w ** 3`" in result.mistake


def test_slack_in_the_answer_is_not_taken_for_a_wrong_power():
    def attempt(K, y, beta, C, epsilon):
        free = (abs(beta) > 1e-6) & (abs(beta) < C - 1e-6)
        return right.svr_bias(K, y, beta, C, epsilon) if free.any() else np.mean(y - K @ beta)

    result = h.check("svr_bias", attempt)
    assert not result.passed and "ε" not in (result.mistake or "")


def best_distance_never_reset(points, queries):
    result, best, index = [], np.inf, 0
    for q in queries:
        for i, p in enumerate(points):
            if np.linalg.norm(p - q) < best:
                best, index = np.linalg.norm(p - q), i
        result.append(index)
    return result


def last_fold_left_out(model, X, y, folds):
    predicted = np.zeros(len(y))
    for fold in range(max(folds)):
        if (out := folds == fold).any():
            Z, Z_out = (right.standardise(X[~out], X[rows]) for rows in (~out, out))
            predicted[out] = model(Z, y[~out], Z_out)
    return predicted


def compares_with_nan(X, X_new):
    std = np.nanstd(X, axis=0)
    Z = (X_new - np.nanmean(X, axis=0)) / np.where(std == 0, 1, std)
    Z[Z == np.nan] = 0  # noqa: SIM300 (as students write it)
    return Z


@pytest.mark.parametrize(
    ("name", "attempt", "cause"),
    [
        ("nearest_points", best_distance_never_reset, "`best = np.inf` belongs inside the loop"),
        ("cross_validate", last_fold_left_out, "`range(max(folds) + 1)`"),
        ("standardise", compares_with_nan, "`np.isnan(Z)`"),
        ("accuracy", lambda a, b: f"{np.mean(a == b):.0%}", "text is returned"),
    ],
)
def test_the_classic_slips_get_their_own_repair(name, attempt, cause):
    assert cause in h.check(name, attempt).mistake


def count_set_in_place_of_raised(predicted, true):
    count = 0
    for a, b in zip(predicted, true):
        if a == b:
            count = +1
    return 100 * count / len(true)


def wrong_negative_factor(A, B, sigma):
    scaled = cdist(A, B) ** 2 / sigma**2
    return np.exp(-1.5 * scaled)


def test_a_number_with_a_sign_is_repaired_like_any_other():
    assert "`count += +1`" in h.check("accuracy", count_set_in_place_of_raised).mistake
    assert "should be `-0.5`" in h.check("gaussian_kernel", wrong_negative_factor).mistake
