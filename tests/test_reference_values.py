"""The figures that the courses' own files are known to give. Skipped without those files."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import helpers as h
from benchmarks.scenes import all_found


def test_portrait(real):
    real("portrait")
    image, known, _ = h.load_photo()
    assert (image.shape, known.sum(), round(image[known].mean(), 2)) == ((338, 250), 8450, 67.86)
    fit, held = h.hold_out(known)
    fills = (
        h.inpaint(image, fit),
        h.inpaint_ridge(image, fit, 4, 0.1),
        h.inpaint_nadaraya_watson(image, fit, 1.5),
    )
    steered, ridge, mean = (h.rmse(filled[held], image[held]) for filled in fills)
    assert steered < ridge < mean < 14


@pytest.mark.parametrize("seed", range(3))
def test_circles(real, seed):
    real("circles")
    circles = [
        (0.648, 0.327, 0.3),
        (0.274, 0.254, 0.159),
        (0.74, 0.274, 0.132),
        (0.223, 0.807, 0.17),
    ]
    found = h.find_circles(h.load_points(), seed)
    assert all_found(found[:4], np.array(circles), 0.002)
    assert all_found(found[4:], np.array([(0.46, 0.53, 0.34), (0.73, 0.69, 0.23)]), 0.02)


def test_fairface(real):
    if np.load(real("faces") / "age_regression_Xte.npy", mmap_mode="r").dtype != np.uint8:
        pytest.skip("the reference costs are for the FairFace arrays, not the sheet's own")
    train, test = h.load_faces()
    run = h.Descent(*train, start=np.random.default_rng(0).normal(0, 0.01, 2305))
    exact, early = h.least_squares(h.with_ones(train[0]), train[1]), run.after(0.003, 5000)
    assert_allclose([h.halved_mse(*d, exact) for d in (train, test)], [50.86, 231.89], atol=0.005)
    assert_allclose([h.halved_mse(*d, early) for d in (train, test)], [102.9, 111.6], atol=0.05)
    assert round(2 / run.step_limit, 1) == 386.6


def test_sine(real):
    real("sine")
    (x, y), (x_val, y_val) = h.load_sine()
    theta = h.least_squares(h.sine_features(x, 3), y)
    kernel = h.fit_kernel_ridge(x, y, 0.15 / np.sqrt(2))
    assert_allclose(h.rmse(h.sine_features(x_val, 3) @ theta, y_val), 0.17748780353359, 1e-12)
    assert_allclose(h.rmse(kernel(x_val), y_val), 0.24224710462885, 1e-12)
    means = [abs(h.leave_one_out(h.sine_features(x, n), y)).mean() for n in range(1, 10)]
    expected = [0.6028, 0.5354, 0.1720, 0.1736, 0.1741, 0.1796, 0.1774, 0.1865, 0.1952]
    assert_allclose(means, expected, atol=5e-5)


def test_heights(real):
    real("heights")
    heights, weights = h.load_heights()
    x, y, wanted = heights[weights > 0], weights[weights > 0], heights[np.isnan(weights)]
    for model, expected in [
        (h.fit_polynomial(x, y, 1), [62.50891, 68.98115, 60.89085]),
        (h.fit_polynomial(x, y, 5), [56.49103, 68.76739, 54.63511]),
        (h.fit_polynomial(x, y, 10), [52, 87.51882, 53]),
        (h.fit_bayesian_polynomial(x, y, 5, 3, 1), [60.37253, 68.17688, 58.69615]),
        (h.fit_bayesian_polynomial(x, y, 5, 3, 62.3925), [60.76983, 68.35166, 59.09628]),
    ]:
        assert_allclose(model(wanted), expected, atol=1e-5)
    assert round(h.conditional_gaussian(x, y, wanted)[1], 3) == 71.729


def test_line(real):
    real("line")
    (x, t), (x_z, z) = h.load_line()
    X, Z = h.with_ones(x, first=True), h.with_ones(x_z, first=True)
    assert_allclose(h.least_squares(X, t), [3.61709, 1.25596], atol=1e-5)
    assert_allclose(h.least_squares(Z, z), [6.05088, 0.56059], atol=1e-5)
    assert_allclose(h.least_absolute(Z, z), [3.80891, 1.19942], atol=1e-5)


def test_classes(real):
    real("classes")
    (X, labels), (Q, truth) = h.load_classes()
    assert [np.sum(h.classify_neighbors(X, labels, Q, k) == truth) for k in (1, 3, 5)] == [
        85,
        86,
        90,
    ]
    for axis in "alternate", "variance":
        for split, depth in ("median", 8), ("midpoint", 12):
            tree = h.KDTree(X, axis, split)
            assert tree.depth == depth
            assert np.array_equal(tree.nearest(Q), h.nearest_by_brute_force(X, Q))
