import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from strategies import generators, problems

import helpers as h


def limit(X, alpha):
    X1 = h.with_ones(X)
    hessian = (X1.T @ X1 + alpha * np.diag([1] * X.shape[1] + [0])) / len(X)
    return 2 / np.linalg.eigvalsh(hessian)[-1]


@given(
    problems(60),
    st.floats(0.001, 0.999),
    st.integers(0, 700),
    st.sampled_from([0, 0.1, 50]),
    generators,
)
def test_the_shortcut_equals_the_loop(problem, share, steps, alpha, rng):
    X, y = problem
    job = X, y, share * limit(X, alpha), steps, alpha, rng.normal(size=X.shape[1] + 1)
    assert_allclose(h.gradient_descent(*job), h.descent_loop(*job), atol=1e-7)


@pytest.mark.parametrize("spread", ["even", "decaying"])
def test_a_long_run_on_many_features_equals_the_loop(rng, spread):
    X = rng.random((400, 300)) * (1 if spread == "even" else np.geomspace(1, 1e-3, 300))
    job = X, rng.uniform(0, 100, 400), 0.95 * limit(X, 0.1), 5000, 0.1, np.zeros(301)
    assert_allclose(h.gradient_descent(*job), h.descent_loop(*job), atol=1e-6)


def test_the_gradient_is_that_of_the_cost_with_a_free_bias(rng):
    X, y, w = rng.normal(size=(9, 3)), rng.normal(size=9), rng.normal(size=4)
    numeric = approx_fprime(w, lambda w: h.halved_mse(X, y, w) + 5 / 18 * w[:-1] @ w[:-1])
    assert_allclose(h.gradient(X, y, w, 5), numeric, atol=1e-5)


@pytest.mark.parametrize("steps", [1, 5000, 10**7])
def test_a_step_just_past_the_limit_is_refused(rng, steps):
    X, y = rng.random((80, 40)), rng.random(80)
    with pytest.raises(ValueError, match="step .* diverges"):
        h.gradient_descent(X, y, 1.01 * limit(X, 0), steps)


def test_a_start_at_the_minimum_stays_there(rng):
    assert not h.gradient_descent(rng.random((5, 2)), np.zeros(5), 0.1, 100).any()


def test_the_stand_in_faces_overfit_and_allow_the_sheets_step():
    (X, y), test = h.load_faces()
    assert (X.shape, test[0].shape) == ((5000, 2304), (2500, 2304))
    exact, early = h.least_squares(h.with_ones(X), y), h.gradient_descent(X, y, 0.003, 5000)
    assert h.halved_mse(X, y, exact) < h.halved_mse(X, y, early)
    assert h.halved_mse(*test, early) < min(h.halved_mse(*test, exact), test[1].var() / 2)
