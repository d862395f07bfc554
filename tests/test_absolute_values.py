"""Least absolute errors, SVR and the LASSO."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, QuantileRegressor, lars_path
from sklearn.svm import SVR
from strategies import generators, powers_of_ten, problems

import helpers as h
from helpers.methods.linear import lasso_homotopy, lasso_screening


@given(problems(25))
def test_least_absolute_costs_no_more_than_scikit_learn(problem):
    X, y = problem
    oracle = QuantileRegressor(alpha=0, fit_intercept=False).fit(X, y).coef_
    assert h.absolute_error(X, y, h.least_absolute(X, y)) <= h.absolute_error(X, y, oracle) + 1e-6


@given(generators, powers_of_ten(-9, 9), powers_of_ten(1, 12))
def test_the_robust_line_is_the_best_through_two_points(rng, scale, outlier):
    X = h.with_ones(rng.uniform(0, 10, 11))
    y = X @ [2, 1] + rng.normal(size=11)
    y[np.argsort(X[:, 0])[5]] += 1000  # a larger outlier on the same side cannot change the line
    lines = np.array([np.linalg.solve(X[[i, j]], y[[i, j]]) for i, j in combinations(range(11), 2)])
    wild = y + outlier * (y > 500)
    cost = h.absolute_error(X, y, h.least_absolute(X, wild * scale) / scale)
    assert cost == pytest.approx(h.absolute_error(X, y, lines).min(), abs=1e-6)


def test_least_absolute_recovers_an_exact_line_under_outliers():
    X = h.with_ones(np.arange(30))
    y = X @ [2, 1] + 1e6 * (np.arange(30) % 7 == 3)
    assert_allclose(h.least_absolute(X, y), [2, 1], atol=1e-8)


@pytest.mark.parametrize(
    ("C", "epsilon", "sigma"), list(product([1e-3, 1, 30], [0, 0.2, 5], [0.3, 2]))
)
def test_svr_matches_scikit_learn_with_or_without_free_vectors(rng, C, epsilon, sigma):
    X, X_new = rng.uniform(0, 6, (2, 50, 2))
    y = np.sin(X[:, 0]) + rng.normal(0, 0.2, 50)
    oracle = SVR(C=C, epsilon=epsilon, gamma=0.5 / sigma**2, tol=1e-9).fit(X, y)
    model = h.fit_svr(X, y, C, epsilon, sigma)
    assert_allclose(model(X_new), oracle.predict(X_new), atol=2e-4)
    assert list(model.support) == sorted(oracle.support_)


@settings(max_examples=200)
@given(
    generators,
    st.integers(1, 60),
    powers_of_ten(-5, 5),
    st.floats(0, 1.5),
    powers_of_ten(-2, 2),
    powers_of_ten(-6, 6),
)
def test_svr_closes_its_duality_gap(rng, n, C, epsilon, sigma, scale):
    x = rng.uniform(0, 6, n).round(1)  # with repeats
    y = scale * (100 + np.sin(x) + rng.normal(0, 0.3, n))
    model = h.fit_svr(x, y, C * scale, epsilon * scale, sigma)
    assert abs(model.gap) <= 1e-5 * model.primal + 1e-8 * C * scale**2
    assert abs(model.weights).max() <= C * scale * (1 + 1e-12)
    assert abs(model.weights.sum()) <= 1e-6 * C * scale


@pytest.mark.parametrize(("C", "epsilon", "sigma"), [(1e-3, 0.1, 1), (1, 0, 0.5), (100, 0.3, 0.1)])
def test_svr_on_many_points_matches_scikit_learn(rng, C, epsilon, sigma):
    X = rng.uniform(0, 6, (1200, 1))
    y = np.sin(2 * X[:, 0]) + rng.normal(0, 0.2, 1200)
    oracle = SVR(C=C, epsilon=epsilon, gamma=0.5 / sigma**2, tol=1e-5).fit(X, y)
    model = h.fit_svr(X, y, C, epsilon, sigma)
    assert_allclose(model(X), oracle.predict(X), atol=2e-3)
    assert abs(model.gap) < 1e-6 * model.primal


@pytest.mark.parametrize("C", [1e4, 1e5, 1e6])
def test_svr_converges_for_a_huge_c(rng, C):
    x = rng.uniform(0, 6, 200)
    model = h.fit_svr(x, np.sin(2 * x) + rng.normal(0, 0.2, 200), C, 0.01, 0.7)
    assert abs(model.gap) < 1e-5 * model.primal


def assert_optimal(X, y, gamma, w):
    correlation = X.T @ (y - X @ w)
    slack = 1e-6 * gamma + 1e-12 * (abs(X).T @ (abs(y) + abs(X) @ abs(w))).max()
    assert (abs(correlation) <= gamma + slack).all()
    assert_allclose(correlation[w != 0], gamma * np.sign(w[w != 0]), atol=slack, rtol=0)


@settings(max_examples=200)
@given(problems(30), powers_of_ten(-9, 2))
def test_lasso_meets_the_optimality_conditions(problem, gamma):
    assert_optimal(*problem, gamma, h.lasso(*problem, gamma))


@settings(max_examples=300)
@given(
    generators, st.integers(1, 9), st.integers(1, 14), st.sampled_from([0, 1e-6, 0.25, 0.5, 1, 2])
)
def test_lasso_survives_ties_copies_and_zero_columns(rng, n, d, gamma):
    X, y = rng.integers(-1, 2, (n, d)) * 1.0, rng.integers(-2, 3, n) * 1.0
    assert_optimal(X, y, gamma, h.lasso(X, y, gamma))


@pytest.mark.parametrize("closeness", [1e-1, 1e-4, 1e-8])
@pytest.mark.parametrize("shape", [(60, 20), (40, 200)])
def test_the_lasso_path_is_optimal_for_correlated_columns(rng, closeness, shape):
    X = rng.normal(size=(shape[0], 1)) + closeness * rng.normal(size=shape)
    y, gammas = X[:, 0] + rng.normal(size=shape[0]), rng.permutation(np.geomspace(1e-8, 100, 25))
    for gamma, w in zip(gammas, h.lasso_path(X, y, gammas)):
        assert_optimal(X, y, gamma, w)


def test_lasso_matches_scikit_learn_zeros_included(rng):
    X, y = rng.normal(size=(40, 60)), rng.normal(size=40)
    oracle = Lasso(3 / 40, fit_intercept=False, tol=1e-13, max_iter=10**6).fit(X, y).coef_
    assert_allclose(h.lasso(X, y, 3), oracle, atol=1e-8)
    assert np.array_equal(h.lasso(X, y, 3) == 0, oracle == 0)


def assert_equals_lars(X, y, gammas):
    corners, _, oracle = lars_path(X, y, method="lasso", alpha_min=min(gammas) / len(X))
    expected = np.transpose([np.interp(-gammas, -len(X) * corners, w) for w in oracle])
    path = h.lasso_path(X, y, gammas)
    assert_allclose(path, expected, atol=1e-8)
    assert np.array_equal(path == 0, abs(expected) < 1e-12)


def test_a_very_wide_path_matches_scikit_learn(rng):
    X = rng.normal(size=(100, 5000)) + 0.5 * rng.normal(size=(100, 1))
    y = X[:, :8] @ rng.normal(size=8) + rng.normal(size=100)
    assert lasso_screening.repays_stages(X)
    assert_equals_lars(X, y, rng.choice(abs(y @ X).max() * np.geomspace(2, 1e-2, 300), 300))


def test_a_column_that_the_screen_misses_still_joins(rng):
    """Column 1 has no correlation with y, but it is just what column 0 leaves over."""
    X, (y, error) = rng.normal(size=(100, 5000)), rng.normal(size=(2, 100))
    error -= y * (error @ y) / (y @ y)
    X[:, 0], X[:, 1] = y + error, error
    assert lasso_screening.repays_stages(X) and abs(y @ X).argmin() == 1
    assert np.flatnonzero(h.lasso(X, y, 5)).tolist() == [0, 1]
    assert_equals_lars(X, y, np.arange(5.0, 100))


@settings(max_examples=300)
@given(generators, st.integers(1, 12), st.sampled_from([None, 1, 1e-4, 1e-8]), st.integers(1, 4))
def test_the_path_is_optimal_however_poor_the_screen(rng, n, closeness, stage):
    X, y = rng.integers(-1, 2, (n, 40)) * 1.0, rng.integers(-2, 3, n) * 1.0
    if closeness:  # else there are ties, copies and zero columns
        X = rng.normal(size=(n, 1)) + closeness * rng.normal(size=X.shape)
    gammas = rng.choice([0, 1e-6, 1e-3, 0.1, 0.25, 0.5, 1, 2, 50], 6)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lasso_homotopy, "repays_stages", lambda X: True)
        patch.setattr(lasso_screening, "RIVALS", 1)
        patch.setattr(lasso_screening, "STAGE", stage)
        path = h.lasso_path(X, y, gammas)
    for gamma, w in zip(gammas, path):
        assert_optimal(X, y, gamma, w)


def test_a_tall_path_from_several_strips_matches_scikit_learn(rng):
    X = rng.normal(size=(2 * lasso_homotopy.STRIP + 1, 6))
    y = X @ rng.normal(size=6) + rng.normal(size=len(X))
    assert_equals_lars(X, y, np.geomspace(1, 1e4, 9))
