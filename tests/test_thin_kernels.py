"""Kernel methods on many points of few features, where a thin factor stands in for K."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from strategies import generators, powers_of_ten

import helpers as h
from helpers.methods.kernels.matrices import thin_kernel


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
    st.sampled_from([150, 400]),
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
