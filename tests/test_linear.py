import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge, RidgeCV
from strategies import powers_of_ten, problems

import helpers as h


def exact_ridge(X, y, tau):
    X, y = (sp.Matrix(a).applyfunc(sp.Rational) for a in (X, y))
    return np.array((X.T * X + sp.Rational(tau) * sp.eye(X.cols)).LUsolve(X.T * y), float).ravel()


@given(problems(), powers_of_ten(-3, 3))
def test_ridge_matches_scikit_learn_and_both_sheet_formulas(problem, tau):
    X, y = problem
    expected = Ridge(tau, fit_intercept=False, solver="svd").fit(X, y).coef_
    for w in h.ridge(X, y, tau), h.ridge_primal(X, y, tau), X.T @ h.ridge_dual(X, y, tau):
        assert_allclose(w, expected, atol=1e-6)


@given(problems())
def test_least_squares_is_the_shortest_solution(problem):
    X, y = problem
    assert_allclose(h.least_squares(X, y), np.linalg.pinv(X, 1e-12) @ y, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("condition", [1e2, 1e5, 1e6, 1e8, 1e11])
def test_ill_conditioned_input_keeps_the_accuracy_of_qr(rng, condition):
    U, V = np.linalg.qr(rng.normal(size=(60, 12)))[0], np.linalg.qr(rng.normal(size=(12, 12)))[0]
    X, w = U * np.geomspace(1, 1 / condition, 12) @ V, rng.normal(size=12)
    assert_allclose(h.least_squares(X, X @ w), w, atol=1e-14 * condition)


@pytest.mark.parametrize("shape", [(12, 4), (4, 12)])
def test_a_tiny_penalty_matches_exact_fractions(rng, shape):
    X, y = rng.integers(-9, 9, shape), rng.integers(-9, 9, shape[0])
    assert_allclose(h.ridge(X, y, 1e-12), exact_ridge(X, y, 1e-12), atol=1e-12)


@pytest.mark.parametrize("shape", [(12, 4), (4, 12)])
@pytest.mark.parametrize("offset", [0, 10, 100, 1000, 10_000, 100_000])
def test_ridge_corrects_itself_as_often_as_the_condition_needs(rng, shape, offset):
    X = offset + rng.integers(-9, 9, shape)
    y = X @ rng.integers(-9, 9, shape[1])
    expected = exact_ridge(X, y, 2**-10)
    error = abs(h.ridge(X, y, 2**-10) - expected).max() / abs(expected).max()
    assert error < 1e-15 * np.linalg.cond(X)


@pytest.mark.parametrize("shape", [(12, 4), (4, 12)])
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_ridge_says_where_x_is_not_finite(shape, bad):
    X = np.eye(*shape)
    X[3, 2] = bad
    with pytest.raises(ValueError, match=r"X contains NaN or infinity, first at index \[3, 2\]"):
        h.ridge(X, np.ones(len(X)), 1)


@pytest.mark.parametrize("scales", [[1e-12, 1, 1e12], [1e200] * 3, [1e-200] * 3])
def test_the_units_of_the_columns_do_not_matter(rng, scales):
    X, y = rng.normal(size=(20, 3)), rng.normal(size=20)
    assert_allclose(h.least_squares(X * scales, y) * scales, np.linalg.lstsq(X, y)[0])


def test_zero_columns_get_zero_weight():
    assert_allclose(h.least_squares([[0, 1], [0, 2]], [2, 4]), [0, 2], atol=1e-14)
    assert_allclose(h.least_squares(np.zeros((3, 2)), [1, 2, 3]), [0, 0])


@given(problems(), powers_of_ten(-2, 2))
def test_leave_one_out_equals_refitting(problem, penalty):
    X, y = problem
    for tau in 0, penalty:
        refits = [h.ridge(np.delete(X, i, 0), np.delete(y, i), tau) for i in range(len(y))]
        expected = y - np.sum(X * refits, axis=1)
        assert_allclose(h.leave_one_out(X, y, tau), expected, rtol=1e-5, atol=1e-7)


def test_leave_one_out_matches_scikit_learn(rng):
    X, y = rng.normal(size=(50, 9)), rng.normal(size=50)
    oracle = RidgeCV([0.3], fit_intercept=False, store_cv_results=True).fit(X, y)
    assert_allclose(h.leave_one_out(X, y, 0.3) ** 2, oracle.cv_results_.ravel())


def test_kernel_ridge_matches_scikit_learn(rng):
    X, y, X_new = rng.normal(size=(30, 2)), rng.normal(size=30), rng.normal(size=(2500, 2))
    oracle = KernelRidge(0.1, kernel="rbf", gamma=1 / (2 * 0.8**2)).fit(X, y)
    assert_allclose(h.fit_kernel_ridge(X, y, 0.8, 0.1)(X_new), oracle.predict(X_new), atol=1e-10)


@pytest.mark.parametrize("degree", [0, 1, 5, 10])
def test_polynomials_match_exact_fractions(degree):
    heights, weights = h.load_heights()
    x, y = heights[weights > 0].astype(int), weights[weights > 0]
    Phi = sp.Matrix([[int(v) ** j for j in range(degree + 1)] for v in x])
    w = (Phi.T * Phi).LUsolve(Phi.T * sp.Matrix(y.astype(int)))
    exact = [float(sum(c * at**j for j, c in enumerate(w))) for at in (163, 171, 184)]
    assert_allclose(h.fit_polynomial(x, y, degree)([163, 171, 184]), exact, rtol=1e-9)


@pytest.mark.parametrize(("prior", "noise"), [(3, 60), (10**12, 1), (sp.Rational(1, 10**18), 9)])
def test_the_bayesian_posterior_matches_exact_fractions(prior, noise):
    heights, weights = h.load_heights()
    x, y = heights[weights > 0].astype(int), weights[weights > 0].astype(int)
    Phi, phi = (sp.Matrix([[int(v) ** j for j in range(6)] for v in at]) for at in (x, [171]))
    covariance = (Phi.T * Phi / noise + sp.eye(6) / prior).inv()
    model = h.fit_bayesian_polynomial(x, y, 5, float(prior), noise)
    assert_allclose(model(171), float((phi * covariance * Phi.T * sp.Matrix(y))[0] / noise), 1e-6)
    assert_allclose(model.variance(171), float(noise + (phi * covariance * phi.T)[0]), 1e-6)


def test_conditioning_a_gaussian_gives_the_least_squares_line(rng):
    x, y = rng.multivariate_normal([170, 70], [[50, 80], [80, 200]], 30).T
    line = np.polynomial.Polynomial.fit(x, y, 1)
    mean, variance = h.conditional_gaussian(x, y, [160, 180])
    assert_allclose(mean, line(np.array([160, 180])))
    assert_allclose(variance, np.var(y - line(x)))


@pytest.mark.parametrize("tau", [0, 1e-12, 1])
@pytest.mark.parametrize("kind", ["wide", "repeated row", "lone category", "wild value", "dates"])
def test_leave_one_out_matches_exact_fractions_where_rows_fix_their_own_fit(rng, kind, tau):
    X, y = rng.integers(-9, 9, (7, 3 if kind[0] == "l" or "wild" in kind else 9)), rng.random(7)
    if kind == "repeated row":
        X[1] = X[0]
    elif kind == "lone category":
        X = np.c_[X, np.eye(7, dtype=int)[2]]
    elif kind == "wild value":
        X[0, 0] = 10**15
    elif kind == "dates":
        X[:, 4] += 1_700_000_000_000
    fits = [exact_ridge(np.delete(X, i, 0), np.delete(y, i), tau or 1e-60) for i in range(7)]
    expected = y - np.sum(X * fits, axis=1)
    assert_allclose(h.leave_one_out(X, y, tau), expected, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize("tau", [0, 1e-9])
def test_leave_one_out_on_wide_data_needs_no_refits(rng, monkeypatch, tau):
    X, y = rng.normal(size=(40, 80)), rng.normal(size=40)
    monkeypatch.delattr("helpers.methods.linear.scoring.ridge")
    for rows in range(40), [0, *range(39)]:
        expected = y[-1] - X[rows][-1] @ np.linalg.lstsq(X[rows][:-1], y[:-1])[0]
        assert h.leave_one_out(X[rows], y, tau)[-1] == pytest.approx(expected, 1e-4)
