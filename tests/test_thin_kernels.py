"""Kernel methods on many points of few features, where a thin factor stands in for K."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVR
from strategies import generators, powers_of_ten

import helpers as h
from helpers.methods.kernels import proximal_newton
from helpers.methods.kernels.matrices import DenseKernel, thin_kernel


def wave(rng, n, d):
    X = rng.uniform(0, 6, (n, d))
    return X, np.sin(X.sum(axis=1)) + rng.normal(0, 0.2, n)


@pytest.mark.parametrize(("d", "sigma"), [(1, 0.1), (1, 100), (2, 2), (3, 20)])
@pytest.mark.parametrize("tolerance", [1e-6, 1e-13])
def test_the_factor_misses_no_entry_by_more_than_it_says(rng, d, sigma, tolerance):
    X = wave(rng, 900, d)[0].round(2)  # with repeats
    thin = thin_kernel(X, sigma, tolerance)
    exact = np.exp(-np.sum((X - X[:, None]) ** 2, axis=2) / (2 * sigma**2))
    assert thin.left_out.max() <= tolerance
    bound = np.sqrt(np.outer(thin.left_out, thin.left_out)) + 2e-14
    assert (abs(exact - thin.L @ thin.L.T) <= bound).all()


@pytest.mark.parametrize("tau", [1e-6, 1e-2, 100])
@pytest.mark.parametrize(("d", "sigma"), [(1, 0.3), (2, 2)])
def test_kernel_ridge_matches_scikit_learn_among_the_points_and_beyond(rng, d, sigma, tau):
    (X, y), X_new = wave(rng, 900, d), rng.uniform(-2, 8, (300, d))
    model = h.fit_kernel_ridge(X, y, sigma, tau)
    oracle = KernelRidge(tau, kernel="rbf", gamma=0.5 / sigma**2).fit(X, y)
    assert model.shortcut is not None
    assert_allclose(model(X), oracle.predict(X), atol=1e-6)
    assert_allclose(model(X_new), oracle.predict(X_new), rtol=1e-5, atol=1e-5)


@given(
    generators,
    st.sampled_from([150, 250, 400]),
    st.sampled_from([1, 2, 6]),
    powers_of_ten(-4, 5),
    st.sampled_from([0, 0.01, 0.3]),
    powers_of_ten(-1, 1.5),
)
def test_svrs_two_values_enclose_those_of_the_exact_kernel(rng, n, d, C, epsilon, sigma):
    X, y = wave(rng, n, d)
    model = h.fit_svr(X, y, C, epsilon, sigma)
    beta = model.weights
    fitted = rbf_kernel(X, gamma=0.5 / sigma**2) @ beta
    primal = beta @ fitted / 2 + C * np.maximum(abs(y - fitted - model.bias) - epsilon, 0).sum()
    dual = y @ beta - epsilon * abs(beta).sum() - beta @ fitted / 2
    assert abs(beta).max() <= C and abs(beta.sum()) < 1e-8 * C
    assert_allclose([model.dual, dual, model.primal], primal, rtol=1e-5)


@pytest.mark.parametrize("is_thin", [True, False])
@pytest.mark.parametrize("count", [10, 300])
@pytest.mark.parametrize("least", [1e-7, 1e-2, 1e25])
@pytest.mark.parametrize("unit", [0, 1e-100, 1, 1e100])
def test_a_kernel_solves_with_a_tau_for_each_row(rng, is_thin, count, least, unit):
    X, rows = wave(rng, 400, 1)[0].round(1), np.sort(rng.permutation(400)[:count])
    K = thin_kernel(X, 0.5, 1e-13) if is_thin else DenseKernel(X, 0.5)
    tau, B = least * 10 ** rng.uniform(0, 4, count), rng.normal(size=(count, 2)) * [unit, 1]
    exact = np.linalg.solve(rbf_kernel(X[rows], gamma=2) + np.diag(tau), B)
    assert (abs(K.solve(rows, tau, B) - exact) <= 1e-2 * abs(exact).max(axis=0)).all()


@pytest.mark.parametrize("C", [1e-3, 0.1, 1, 30])
@pytest.mark.parametrize(("d", "sigma"), [(1, 0.5), (10, 4)])
def test_svr_puts_the_same_weights_exactly_on_their_bounds_as_scikit_learn(rng, d, sigma, C):
    X, y = wave(rng, 300, d)
    oracle, expected = SVR(C=C, gamma=0.5 / sigma**2, tol=1e-9).fit(X, y), np.zeros(300)
    expected[oracle.support_] = oracle.dual_coef_[0]
    weights = h.fit_svr(X, y, C, 0.1, sigma).weights
    for bound in -C, 0, C:
        assert_array_equal(weights == bound, expected == bound)


@pytest.mark.parametrize(("n", "d", "sigma", "most"), [(2000, 1, 0.5, 30), (400, 10, 4, 15)])
def test_svr_needs_few_steps_and_says_so_if_they_run_out(rng, monkeypatch, n, d, sigma, most):
    X, y = wave(rng, n, d)
    monkeypatch.setattr(proximal_newton, "MAX_STEPS", most)
    h.fit_svr(X, y, 1, 0.1, sigma)
    monkeypatch.setattr(proximal_newton, "MAX_STEPS", 3)
    with pytest.raises(ValueError, match="did not converge"):
        h.fit_svr(X, y, 1, 0.1, sigma)


@pytest.mark.parametrize("C", [1e-12, 1e-150])
@pytest.mark.parametrize("seed", range(10))
def test_svr_with_a_tiny_c_is_the_best_constant(seed, C):
    X, y = wave(np.random.default_rng(seed), 300, 1)
    model = h.fit_svr(X, y, C, 0.1, 0.5)
    least = min(np.maximum(abs(y - b) - 0.1, 0).sum() for b in np.append(y - 0.1, y + 0.1))
    assert_allclose([model.dual, model.primal], C * least, rtol=1e-8)


def test_fifty_thousand_points_fit_in_little_memory(rng):
    X, y = wave(rng, 50_000, 1)
    for model in h.fit_kernel_ridge(X, y, 1, 0.1), h.fit_svr(X, y, 1, 0.1, 1):
        assert h.rmse(model(X), np.sin(X[:, 0])) < 0.01


@pytest.mark.parametrize("tau", [None, 0.1])
def test_dense_kernel_ridge_holds_one_matrix(rng, tau):
    X, y = wave(rng, 1500, 10)
    X[0] = X[1]  # so that the default needs a second attempt
    tracemalloc.start()
    h.fit_kernel_ridge(X, y, 2, tau)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * 8 * len(X) ** 2
