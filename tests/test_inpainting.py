import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.special import softmax
from skimage import data, metrics, restoration
from sklearn.kernel_ridge import KernelRidge
from strategies import generators, powers_of_ten

import helpers as h

METHODS = {
    "ridge": lambda image, known: h.inpaint_ridge(image, known, 3, 0.1),
    "wide ridge": lambda image, known: h.inpaint_ridge(image, known, 8, 0.1),
    "mean": lambda image, known: h.inpaint_nadaraya_watson(image, known, 1.5),
    "steered": h.inpaint,
}
each_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
CAMERA = data.camera()[100:170, 200:255].astype(float)


def mask(rng, shape, kind):
    known = rng.random(shape) < (0.6 if kind == "dense" else 0.1)
    if kind != "scattered":
        known[10:45, 12:40] = False
    known[0, 0] = True
    return known


def dense_ridge(image, known, sigma, tau):
    y = image[known]
    model = KernelRidge(tau, kernel="rbf", gamma=0.5 / sigma**2).fit(
        np.argwhere(known), y - y.mean()
    )
    return y.mean() + model.predict(np.argwhere(~known))


@pytest.mark.parametrize("kind", ["scattered", "hole", "dense"])
@pytest.mark.parametrize("sigma", [0.5, 3, 4.5, 6, 10])
@pytest.mark.parametrize("tau", [1e-3, 0.1, 10])
def test_ridge_equals_the_dense_solve_across_the_sliders(rng, kind, sigma, tau):
    known = mask(rng, CAMERA.shape, kind)
    error = h.inpaint_ridge(CAMERA, known, sigma, tau)[~known] - dense_ridge(
        CAMERA, known, sigma, tau
    )
    assert abs(error).max() < 1e-3 * np.ptp(CAMERA[known])


@given(
    generators, st.integers(1, 30), st.integers(2, 30), powers_of_ten(-1, 2), powers_of_ten(-4, 2)
)
def test_ridge_equals_the_dense_solve_on_noise_of_any_shape(rng, height, width, sigma, tau):
    image, known = rng.random((height, width)), rng.random((height, width)) < 0.3
    known[0, :2] = True, False
    filled = h.inpaint_ridge(image, known, sigma, tau)
    assert_allclose(filled[~known], dense_ridge(image, known, sigma, tau), atol=1e-3)


def test_the_sparse_recipe_is_right_with_a_wide_cutoff_and_fails_with_the_usual_one():
    image, known, _ = h.load_photo().crop(120, 120)
    exact = dense_ridge(image, known, 6, 1e-3)
    assert_allclose(h.inpaint_sparse(image, known, 6, 1e-3, cutoff=7)[~known], exact, atol=0.01)
    assert h.rmse(h.inpaint_sparse(image, known, 6, 1e-3)[~known], exact) > 20


def test_a_solve_that_cannot_converge_says_so(rng):
    with pytest.raises(ValueError, match="tau is too small"):
        h.inpaint_ridge(rng.random((12, 12)), rng.random((12, 12)) < 0.9, 2.4, 1e-25)


@given(generators, powers_of_ten(-2, 1.5), st.sampled_from(["scattered", "hole", "dense"]))
def test_nadaraya_watson_equals_the_softmax_formula(rng, sigma, kind):
    known = mask(rng, CAMERA.shape, kind)
    squared = cdist(np.argwhere(~known), np.argwhere(known), "sqeuclidean")
    expected = softmax(-squared / (2 * sigma**2), axis=1) @ CAMERA[known]
    assert_allclose(h.inpaint_nadaraya_watson(CAMERA, known, sigma)[~known], expected, atol=1e-4)


@each_method
def test_known_pixels_are_kept_and_the_others_ignored(rng, method):
    known = mask(rng, CAMERA.shape, "hole")
    spoilt = np.where(known, CAMERA, np.nan)
    filled = method(spoilt, known)
    assert_array_equal(filled, method(CAMERA.astype(np.uint8), known))
    assert_array_equal(filled[known], CAMERA[known])
    assert np.isfinite(filled).all() and np.isnan(spoilt[~known]).all()


@each_method
@pytest.mark.parametrize(("scale", "offset"), [(1 / 255, 0), (257, 0), (1e-9, 0), (1, -1e6)])
def test_the_value_scale_does_not_matter(rng, method, scale, offset):
    known = mask(rng, CAMERA.shape, "scattered")
    rescaled = (method(CAMERA * scale + offset, known) - offset) / scale
    assert_allclose(rescaled, method(CAMERA, known), atol=0.2)


@each_method
@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (2, 2), (40, 3), (90, 70), (20, 20, 3)])
@pytest.mark.parametrize("share", [0, 0.05, 0.5, 1])
def test_a_constant_picture_stays_constant(rng, method, shape, share):
    known = rng.random(shape[:2]) < share
    known[0, 0] = True
    assert_allclose(method(np.full(shape, 7), known), np.full(shape, 7.0))


@given(generators, st.integers(1, 60), st.integers(1, 60), powers_of_ten(-2.5, 0))
def test_inpaint_stays_within_the_known_range(rng, height, width, share):
    image, known = rng.normal(size=(height, width)), rng.random((height, width)) < share
    known[-1, 0] = True
    filled = h.inpaint(image, known)
    assert image[known].min() <= filled.min() and filled.max() <= image[known].max()


@pytest.mark.parametrize("share", [0.05, 0.1, 0.3])
def test_inpaint_beats_biharmonic_by_a_decibel(rng, share):
    gains = []
    for image in (
        data.coffee()[40:200, 200:360],
        data.brick()[:160, :160],
        data.rocket()[250:410, 240:400],
    ):
        known, axis = rng.random((160, 160)) < share, -1 if image.ndim == 3 else None
        theirs = restoration.inpaint_biharmonic(image / 1.0, ~known, channel_axis=axis)
        scores = [
            metrics.peak_signal_noise_ratio(image / 1.0, filled, data_range=255)
            for filled in (h.inpaint(image, known), theirs)
        ]
        gains.append(scores[0] - scores[1])
    assert min(gains) > 0 and np.mean(gains) > 1


def test_inpaint_carries_an_edge_through_a_scratch_and_a_slope_through_a_hole():
    rows, columns = np.indices((120, 120))
    edge = 100 * (1 + np.tanh((columns - 0.5 * rows - 30) / 1.5))
    assert abs(h.inpaint(edge, abs(rows - 60) > 2) - edge).max() < 25
    slope = rows + 0.5 * columns
    assert abs(h.inpaint(slope, np.hypot(rows - 60, columns - 60) > 25) - slope).max() < 5


def test_hold_out_divides_the_known_pixels(rng):
    known = rng.random((30, 40)) < 0.3
    fit, held = h.hold_out(known)
    assert_array_equal(fit ^ held, known)
    assert held.sum() == round(0.2 * known.sum()) and not (fit & held).any()
