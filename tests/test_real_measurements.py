"""Offsets, units, copies and wild values must not change an answer."""

import re

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.svm import SVR
from strategies import generators, powers_of_ten

import helpers as h
from helpers.textbook.lesson03_circles import arc_points
from helpers.textbook.lesson05_selection import leave_one_out as textbook_leave_one_out
from tools.notebooks import ROOT

SOLVERS = {
    "least squares": (h.least_squares, h.rmse),
    "ridge": (lambda X, y: h.ridge(X, y, 1e-30), h.rmse),
    "lasso": (lambda X, y: h.lasso(X, y, 0), h.rmse),
    "least absolute": (h.least_absolute, lambda fit, y: abs(fit - y).mean()),
}


@pytest.mark.parametrize("name", SOLVERS)
@given(generators, powers_of_ten(-6, 16), powers_of_ten(0, 8), st.integers(0, 2))
def test_a_shifted_rescaled_repeated_or_moved_column_gives_the_same_fit(
    name, rng, unit, shift, copies
):
    solve, cost = SOLVERS[name]
    t, g = rng.normal(size=60), rng.integers(0, 2, 60)
    plain, y = np.c_[t, t**0, g], t + 3 * g + rng.normal(0, 0.1, 60)
    X = rng.permutation(np.column_stack([*[(t + shift) * unit] * (1 + copies), t**0, g]), axis=1)
    assert cost(X @ solve(X, y), y) == pytest.approx(cost(plain @ solve(plain, y), y), 1e-3)


def test_time_stamps_keep_their_trend(rng):
    t = 1.7e9 + np.arange(3600.0)
    X, y = t[:, None] ** [0, 1, 2], ((t - t.mean()) / 1800) ** 2
    assert h.rmse(X @ h.least_squares(X, y), y) < 0.002
    t = 1.7e9 + np.linspace(0, 1, 10**6)
    assert h.least_squares(h.with_ones(t), 3 * (t - t[0]))[0] == pytest.approx(3, 1e-4)
    sent, delay = 1.7e12 + rng.uniform(0, 1e9, 200), rng.normal(10, 1, 200)
    X, y = np.c_[sent, sent + delay], delay + rng.normal(0, 0.09, 200)
    assert h.rmse(X @ h.lasso(X, y, 0), y) < 0.1


@pytest.mark.parametrize("name", [*SOLVERS, "leave one out"])
@given(generators, powers_of_ten(0, 13), st.integers(1, 6))
def test_raw_powers_give_the_fit_or_say_to_centre(name, rng, shift, degree):
    u = (t := shift + rng.uniform(-1, 1, 200)) - shift
    X, y = t[:, None] ** np.arange(degree + 1), u**degree
    try:
        errors = h.leave_one_out(X, y) if name not in SOLVERS else y - X @ SOLVERS[name][0](X, y)
    except ValueError as error:
        assert "Centre" in str(error) and shift**degree > 1e9
    else:
        # A penalty that is tiny beside y may still outweigh weights as huge as these.
        assert h.rmse(errors) < 0.01 * y.std() or (name == "ridge" and shift**degree > 1e13)


@pytest.mark.parametrize("solve", [h.least_squares, h.least_absolute, h.leave_one_out])
def test_a_cubic_in_time_stamps_or_a_row_of_fill_values_is_refused(rng, solve):
    t = 1.7e9 + np.arange(3600.0)
    with pytest.raises(ValueError, match=r"^X has columns \(0, 1, 2, 3\).* Centre"):
        solve(t[:, None] ** np.arange(4), ((t - t[0]) / 3600) ** 3)
    X = np.vstack([rng.normal(size=(50, 2)), [9.97e36, 9.97e36]])
    with pytest.raises(ValueError, match=r"^X has columns \(0, 1\).* wild"):
        solve(X, np.append(X[:50] @ [1, -1], 0))


DEPENDENT = {
    "minutes": lambda t, d: [t, t / 60, d],
    "fahrenheit": lambda t, d: [t, 1.8 * t + 32, d],
    "centred": lambda t, d: [t, t - t.mean(), d],
    "duration": lambda t, d: [t, t + d, d],
    "zeros": lambda t, d: [t, 0 * t, d],
}


@pytest.mark.parametrize("kind", DEPENDENT)
@pytest.mark.parametrize("name", SOLVERS)
@pytest.mark.parametrize("span", [10, 3600])
def test_truly_dependent_columns_beside_time_stamps_still_work(rng, name, kind, span):
    (solve, cost), u, d = SOLVERS[name], rng.random(100), rng.normal(size=100)
    groups, y = np.eye(3)[rng.integers(0, 3, 100)], u + d + rng.normal(0, 0.1, 100)
    X = np.column_stack([*DEPENDENT[kind](1.7e9 + span * u, d), groups, u**0])
    plain = np.c_[u, d, groups]
    assert cost(X @ solve(X, y), y) == pytest.approx(cost(plain @ solve(plain, y), y), 1e-3)


@given(generators, powers_of_ten(-6, 12), powers_of_ten(0, 7), st.integers(0, 2))
def test_leave_one_out_ignores_shifts_units_and_copies(rng, unit, shift, copies):
    t, y = rng.normal(size=(2, 30))
    X = rng.permutation(np.column_stack([*[(t + shift) * unit] * (1 + copies), t**0]), axis=1)
    assert_allclose(h.leave_one_out(X, y), textbook_leave_one_out(np.c_[t, t**0], y), atol=1e-6)


@pytest.mark.parametrize("name", SOLVERS)
@given(generators, powers_of_ten(3, 30))
def test_one_wild_input_fixes_one_weight_and_leaves_the_rest(name, rng, wild):
    (solve, cost), X = SOLVERS[name], rng.normal(size=(40, 3))
    y, X[0, 0] = X[:, 1:] @ [1, 2] + rng.normal(0, 0.1, 40), wild
    rest = np.append(y[0], X[1:, 1:] @ solve(X[1:, 1:], y[1:]))
    assert cost(X @ solve(X, y), y) == pytest.approx(cost(rest, y), 1e-2)


# Each takes the inputs, the targets and the inputs' unit, and returns its fitted values.
CURVES = {
    "polynomial": lambda x, y, unit: h.fit_polynomial(x, y, 5)(x),
    "conditional": lambda x, y, unit: h.conditional_gaussian(x, y, x)[0],
    "kernel ridge": lambda x, y, unit: h.fit_kernel_ridge(x, y, unit, 0.1)(x),
    "svr": lambda x, y, unit: h.fit_svr(x, y, 3, 0.1, unit)(x),
}


@pytest.mark.parametrize("name", CURVES)
@given(generators, st.sampled_from([40, 300]), powers_of_ten(-30, 30), powers_of_ten(0, 9))
def test_a_curve_ignores_the_origin_unit_and_order_of_its_inputs(name, rng, n, unit, shift):
    x, order = rng.uniform(0, 6, n), rng.permutation(n)
    y = np.sin(x) + rng.normal(0, 0.2, n)
    moved = CURVES[name]((x[order] + shift) * unit, y[order], unit)
    assert_allclose(moved, CURVES[name](x, y, 1)[order], atol=1e-4)


@pytest.mark.parametrize("name", ["kernel ridge", "svr"])
@given(generators, st.sampled_from([40, 300]), powers_of_ten(2, 30))
def test_a_kernel_fit_ignores_copied_columns_and_one_far_input(name, rng, n, far):
    X, y = rng.uniform(0, 6, (n, 2)), rng.normal(size=n)
    X[0, 0] = 50
    expected, X[0, 0] = CURVES[name](X, y, 3), far
    assert_allclose(CURVES[name](X[:, [1, 0, 0, 1]], y, 3 * 2**0.5), expected, atol=1e-5)


@given(generators, powers_of_ten(-3, 3), powers_of_ten(0, 9), st.integers(1, 4), st.booleans())
def test_the_bayesian_mean_is_exact_or_says_to_centre(rng, unit, shift, degree, wild):
    x, y = (rng.uniform(0, 6, 12) + shift) * unit, rng.normal(size=12)
    y[0] += 1e6 * wild
    Phi = sp.Matrix([[sp.Rational(v) ** j for j in range(degree + 1)] for v in x])
    w = (Phi.T * Phi + sp.eye(degree + 1) / 4).LUsolve(Phi.T * sp.Matrix([*map(sp.Rational, y)]))
    try:
        model = h.fit_bayesian_polynomial(x, y, degree, 4, 1)
    except ValueError as error:
        assert "Centre x" in str(error) and shift**degree > 1e9
    else:
        assert h.rmse(model(x), np.array(Phi * w, float).ravel()) < 0.02 * y.std()


@given(generators, powers_of_ten(-9, 12), powers_of_ten(0, 9), powers_of_ten(0, 12))
def test_descent_equals_the_loop_on_raw_columns_with_a_wild_target(rng, unit, shift, wild):
    t, g, y = rng.normal(size=(3, 30))
    X, y[0] = rng.permutation(np.c_[(t + shift) * unit, (t + shift) * unit, g], axis=1), wild
    job = X, y, 0.9 * h.Descent(X, y).step_limit, 300, 0.1, np.zeros(4)
    fits = [h.with_ones(X) @ descend(*job) for descend in (h.gradient_descent, h.descent_loop)]
    assert_allclose(*fits, atol=1e-7 * abs(y).max())


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_unit_of_the_targets_carries_through(rng, unit):
    X, y = rng.normal(size=(20, 2)), rng.normal(size=20)
    for job in (
        h.rmse,
        lambda y: h.least_absolute(X, y),
        lambda y: h.leave_one_out(X, y),
        lambda y: h.gradient_descent(X, y, 0.1, 50),
        lambda y: h.fit_kernel_ridge(X, y, 1, 0.1)(X),
    ):
        assert_allclose(job(y * unit) / unit, job(y))


def test_a_close_fit_keeps_its_conditional_variance(rng):
    x, noise = rng.normal(size=(2, 50))
    expected = np.var(noise - np.polyval(np.polyfit(x, noise, 1), x))
    assert h.conditional_gaussian(x, 1e9 * x + noise, 0)[1] == pytest.approx(expected, 1e-5)


@pytest.mark.parametrize("name", ["Longley", "Norris", "Pontius"])
def test_nists_files_give_the_certified_values(name):
    if not (path := ROOT.parent / "shared" / "nist" / f"{name}.dat").exists():
        pytest.skip("needs NIST's files in ../shared/nist")
    table, text = h.load_table(path), path.read_text()
    certified = np.array(re.findall(r"^ +B\d +(\S+) +\S+ *$", text, re.M), float)
    deviation = float(re.search(r"Standard Deviation +(\S*\d\S*)", text)[1])
    X, y = h.with_ones(table.drop(columns="y"), first=True), table.y
    if "x" in table:
        X = table.x.to_numpy(float)[:, None] ** np.arange(len(certified))
        curve = h.fit_polynomial(table.x, y, len(certified) - 1)
        assert_allclose(curve.convert(kind=np.polynomial.Polynomial).coef, certified, 1e-9)
        vague = h.fit_bayesian_polynomial(table.x, y, len(certified) - 1, 1e20, 1)
        assert_allclose(vague.weights, certified, 1e-9)
    for weights in h.least_squares(X, y), h.ridge(X, y, 1e-30), h.lasso(X, y, 0):
        assert_allclose(weights, certified, 1e-9)
        spare = 1 - len(certified) / len(y)
        assert h.rmse(X @ weights, y) / spare**0.5 == pytest.approx(deviation, 1e-8)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("wild", [50, 99999, -1e12])
def test_one_wild_target_does_not_blur_the_support(seed, wild):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 6, (200, 1))
    y = np.append(wild, np.sin(x[1:, 0]) + rng.normal(0, 0.1, 199))
    oracle = SVR(C=1, epsilon=0.1, gamma=0.5, tol=1e-9).fit(x, y.clip(-50, 50))
    assert list(h.fit_svr(x, y, 1, 0.1, 1).support) == sorted(oracle.support_)


def test_a_wild_target_that_a_huge_c_can_follow_is_followed():
    x, y = np.arange(9.0), np.array([0, 0.1, 0, 0.2, 5000, 0, 0.1, 0, 0.3])
    assert_allclose(h.fit_svr(x, y, 1e5, 0.01, 0.3)(x), y, atol=0.011)


@given(generators, st.sampled_from([2, 10, 11, 30]), st.integers(1, 5), st.booleans())
def test_neighbours_are_exact_and_ignore_the_order_of_the_columns(rng, d, k, dates):
    X, Q = rng.integers(0, 4, (2, 80, d))
    if dates:
        X[:, 0], Q[:, 0] = 1_700_000_000_000 + 86_400_000 * rng.integers(0, 9, (2, 80))
    squared = np.sum((X - Q[:, None]) ** 2, axis=2)
    first, order = squared.argmin(axis=1), rng.permutation(d)
    assert_array_equal(
        cdist(Q, X)[range(80), h.classify_neighbors(X, range(80), Q, 1)],
        cdist(Q, X)[range(80), first],
    )
    labels, unit = rng.integers(0, 3, 80), 1 if dates else 0.1
    votes = [
        h.classify_neighbors(unit * X[:, o], labels, unit * Q[:, o], k)
        for o in (order, order[::-1])
    ]
    assert_array_equal(*votes)


def test_a_column_of_targets_is_no_matrix_of_errors():
    X, y, w = [[1], [2], [3]], [[3], [5], [7]], [2, 1]
    assert h.halved_mse(X, y, w) == 0 == h.absolute_error(h.with_ones(X), y, w)
    assert h.gradient(X, y, w).tolist() == [0, 0]


def test_all_models_take_and_return_the_same_shapes():
    x = np.linspace(0, 6, 20)
    models = [
        h.fit_polynomial(x, np.sin(x), 7),
        h.fit_bayesian_polynomial(x, np.sin(x), 7, 1e3, 1e-4),
        h.fit_kernel_ridge(x, np.sin(x), 1),
        h.fit_svr(x, np.sin(x), 100, 0.001, 1),
    ]
    for model in models:
        for at, shape in (2, ()), ([2], (1,)), ([[2], [2]], (2,)):
            assert np.shape(model(at)) == shape and np.allclose(model(at), np.sin(2), atol=0.01)
    assert h.classify_neighbors([[0, 0], [5, 5]], ["a", "b"], [4, 4], 1).tolist() == ["b"]


@pytest.mark.parametrize(
    "store", [lambda a: a / 255, lambda a: np.uint16(257 * a), lambda a: a[..., None]]
)
def test_a_picture_on_any_usual_scale_is_saved_and_scored_rightly(tmp_path, rng, store):
    image, other = rng.integers(0, 256, (2, 9, 9))
    assert_array_equal(Image.open(h.save_image(tmp_path / "a", store(image))), image)
    assert h.psnr(store(other), store(image)) == pytest.approx(h.psnr(other, image, 255))


def test_masks_may_be_pictures_or_lists(rng):
    image, known = rng.random((9, 9)), rng.random((9, 9)) < 0.5
    expected = h.inpaint_sparse(image, known, 2, 0.1)
    for mask in 255 * known, np.dstack([known] * 3), known.tolist():
        assert_allclose(h.inpaint_sparse(image[..., None], mask, 2, 0.1)[..., 0], expected)
        assert_array_equal(h.hold_out(mask), h.hold_out(known))


@pytest.mark.parametrize("rest", [[[5, 5], [6, 6], [7, 7], [8, 8]], [[5, 5]] * 4])
def test_ransac_keeps_its_circles_when_the_leftovers_hold_none(rng, rest):
    points = arc_points(rng, (0, 0, 1), 40, 0).tolist() + rest
    [(circle, inliers)] = h.ransac_circles(points, 0.01, 200, count=3)
    assert len(inliers) == 40 and circle.radius == pytest.approx(1)


def test_a_gap_among_dates_with_a_time_zone_is_refused():
    dates = pd.to_datetime(["2020-01-01", None, "2021-01-01"], utc=True)
    for X in dates, pd.Series(dates), pd.DataFrame({"t": dates}):
        with pytest.raises(ValueError, match="^X "):
            h.least_squares(X, [1, 2, 3])


def test_an_opaque_alpha_channel_does_not_make_every_pixel_known(rng):
    image, known = rng.uniform(0, 255, (20, 20)), rng.random((20, 20)) < 0.4
    rgba = np.asarray(Image.fromarray(known).convert("RGBA"))
    assert_array_equal(h.inpaint(image, rgba), h.inpaint(image, known))
