"""Each bad call raises a ValueError that names the argument and the cause."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import helpers as h

X, y = np.array([[1.0, 2], [3, 5], [4, 4]]), np.array([1.0, 2, 3])
IMAGE, KNOWN = np.ones((4, 5)), np.eye(4, 5, dtype=bool)
LINE = np.array([[0.1, 0.1], [0.2, 0.3], [0.4, 0.7], [0.5, 0.9]])
MANY = np.arange(20_000.0)

CALLS = [
    (h.ridge, (X, y[:2], 1), "X has 3 rows but y has length 2"),
    (h.ridge, (X, y, -1), "tau must be .* zero or positive"),
    (h.ridge, (X, y, np.nan), "tau must be a finite"),
    (h.ridge, (X * 1j, y, 1), "X must be .* real"),
    (h.least_squares, (X, [1, np.nan, 2]), r"y contains NaN .* \[1\]"),
    (h.least_squares, (X, np.ma.masked_equal(y, 2)), "y contains NaN"),
    (h.least_squares, ([], []), "X is empty"),
    (h.least_squares, (X, X), "y must be one-dimensional"),
    (h.least_squares, ([["a"]], [1]), "X must be an array of real numbers"),
    (h.leave_one_out, (X[:1], y[:1]), "X has one row"),
    (h.rmse, (y[:, None], y), "predicted has shape"),
    (h.fit_kernel_ridge, ([1, 1, 2], y, 1, 0), "tau = 0 is too small.* repeat"),
    (h.fit_polynomial, ([1, 1, 2], y, 2), "degree 2 needs 3 distinct x"),
    (h.fit_polynomial, (y, y, 1.5), "degree must be a whole number"),
    (h.fit_bayesian_polynomial, (y, y, 1, 0, 1), "prior_variance must be"),
    (h.conditional_gaussian, ([2, 2, 2], y, 1), "x is constant"),
    (h.inpaint_ridge, (IMAGE, KNOWN, 0, 1), "sigma must be"),
    (h.inpaint_ridge, (IMAGE, KNOWN, 1, 0), "tau must be"),
    (h.inpaint_nadaraya_watson, (IMAGE, KNOWN, -1), "sigma must be"),
    *[
        (method, arguments, message)
        for method in (h.inpaint, h.inpaint_ridge, h.inpaint_nadaraya_watson)
        for arguments, message in [
            ((IMAGE, KNOWN & False), "known marks no pixel"),
            ((IMAGE, KNOWN.T), r"known has shape \(5, 4\)"),
            ((IMAGE, KNOWN * np.arange(5)), "known must be a mask"),
            ((IMAGE * np.nan, KNOWN), "image contains NaN"),
            ((y, KNOWN), "image must be"),
            ((IMAGE, np.broadcast_to(True, (9000, 9000))), "the limit is"),
        ]
    ],
    (h.fit_circle, (LINE,), "points are collinear"),
    (h.fit_circle, (LINE + 1e7,), "points are collinear"),
    (h.fit_circle, (X[:2],), "points has too few"),
    (h.fit_circle, (X, "best"), "method must be"),
    (h.ransac_circle, (LINE, 0.1, 10), "points are collinear"),
    (h.ransac_circle, (X, 0, 10), "tolerance must be"),
    (h.ransac_circle, (X, 1, 0), "trials must be"),
    (h.find_circles, (np.ones((9, 3)),), r"points must have shape \(n, 2\)"),
    (h.trials_needed, (0,), "share must be"),
    (h.trials_needed, (0.5, 1), "confidence must"),
    (h.gradient_descent, (X, y, 0.01, -1), "steps must be"),
    (h.gradient_descent, (X, y, 0.01, 5, 0, [0, 0]), "start has length 2"),
    (h.fit_svr, (X, y, 0, 0.1, 1), "C must be"),
    (h.fit_svr, (X, y, 1, -0.1, 1), "epsilon must be"),
    (h.fit_svr, (MANY, MANY, 1, 0.1, 0.1), "20,000 rows; the limit is 10,000 where"),
    (h.fit_kernel_ridge, (MANY, MANY, 0.1, 1), "20,000 rows; the limit is 10,000 where"),
    (h.fit_svr, (np.ones(10**6 + 1), np.ones(10**6 + 1), 1, 0.1, 1), "the limit is 1,000,000"),
    (h.fit_svr, (X, y, 1, 0.1, 1e200), "sigma must be .* scale"),
    (h.lasso, (X * 1e200, y, 1), "X has a column beyond .* scale"),
    (h.lasso, (X * [1, np.nan], y, 1), r"X contains NaN .* \[0, 1\]"),
    (h.lasso, (X, y, -1), "gamma must be"),
    (h.parity_features, (np.ones((2, 40)),), "the limit is"),
    (h.cube, (21,), "m must be .* 1 to 20"),
    (h.fourier_weights, (y,), "y must have 2ᵐ entries"),
    (h.classify_neighbors, (X, y, X, 4), "k must be .* 1 to 3"),
    (h.classify_neighbors, (X, y[:2], X, 1), "labels has shape"),
    (h.classify_neighbors, (X, [1, np.nan, 1], X, 1), "labels contains NaN"),
    (h.classify_neighbors, (X, np.ma.masked_equal(y, 2), X, 1), "labels contains a masked"),
    (h.classify_neighbors, (X, pd.array(["a", None, "b"]), X, 1), "labels contains NaN"),
    (h.classify_neighbors, (X, [1, pd.NA, 2], X, 1), "labels contains NaN"),
    (h.least_squares, (np.array(["2020", "NaT", "2021"], "M8[D]"), y), "X contains NaN"),
    (h.psnr, (IMAGE, 4000 * IMAGE), "truth is on no usual scale"),
    (h.KDTree(X).nearest, (np.ones((2, 3)),), "queries must have shape"),
    (h.KDTree, (X, "random"), "axis must be"),
    (h.check, ("rigde", print), "exercise must be one of"),
    (h.check, ("ridge", y), "function must be"),
]


@pytest.mark.parametrize(("function", "arguments", "message"), CALLS)
def test_the_error_names_the_cause(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_the_methods_import_no_teaching_aids_files_or_oracles():
    program = """
import importlib, pkgutil, sys, helpers.methods
for module in pkgutil.walk_packages(helpers.methods.__path__, "helpers.methods."):
    importlib.import_module(module.name)
print(*sys.modules)
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "helpers.methods.kernels.support_vectors" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "PIL", "sklearn", "skimage", "helpers.data"}
