import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PIL import Image, ImageDraw
from scipy.optimize import least_squares
from skimage.color import rgb2gray
from skimage.data import coffee, coins
from skimage.feature import canny
from skimage.measure import CircleModel
from strategies import generators, powers_of_ten

import helpers as h
from benchmarks import scenes
from benchmarks.circles import hough_circles
from benchmarks.scenes import all_found, random_scene
from helpers.methods.circles import finding, sample_consensus
from helpers.textbook.lesson03_circles import arc_points
from tools.notebooks import ROOT


@given(generators, st.integers(60, 360), st.integers(5, 60))
def test_both_fits_match_their_oracles(rng, degrees, count):
    points = arc_points(rng, (3, -2, 5), count, 0.02, 0, degrees)
    model = CircleModel.from_estimate(points)
    assert_allclose(
        h.fit_circle(points, "algebraic").as_array(), [*model.center, model.radius], 1e-6
    )
    oracle = least_squares(lambda c: np.hypot(*(points - c[:2]).T) - c[2], [3, -2, 5], method="lm")
    assert np.sum(h.fit_circle(points).residuals(points) ** 2) / 2 <= oracle.cost * (1 + 1e-9)


@given(generators, powers_of_ten(-6, 6), st.floats(-1e6, 1e6))
def test_fits_follow_any_offset_and_scale(rng, scale, offset):
    points = arc_points(rng, (0, 0, 1), 20, 0.02, 0, 180)
    for method in "algebraic", "geometric":
        moved = h.fit_circle((points + offset) * scale, method).as_array() / scale
        assert_allclose(
            moved - [offset, offset, 0], h.fit_circle(points, method).as_array(), atol=1e-6
        )


@given(generators)
def test_a_fit_with_a_distant_outlier_still_ends_at_a_minimum(rng):
    points = np.vstack([arc_points(rng, (0, 0, 1), 50, 0.02), arc_points(rng, (0, 0, 9), 1, 0.5)])
    cost = np.sum(h.fit_circle(points).residuals(points) ** 2)
    best_line = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)[1] ** 2
    assert cost < best_line


def test_a_point_at_the_centre_and_large_integers_are_handled():
    square = np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [0, 0]])
    assert np.sum(h.fit_circle(square).residuals(square) ** 2) < 0.6  # the centre itself costs 0.8
    big = (square[:4] * 100 + 20_000).astype(np.int16)
    for circle in h.fit_circle(big), h.ransac_circle(big, 1, 10):
        assert_allclose(circle.as_array(), [20_000, 20_000, 100])


@given(generators, powers_of_ten(-3, 0.5))
def test_ransac_returns_the_best_of_exactly_its_trials(rng, tolerance):
    points = np.vstack([arc_points(rng, (0.5, 0.5, 0.3), 30, 0.005), rng.random((40, 2))])
    counts = []
    for triple in sample_consensus.draw_triples(70, 25, np.random.default_rng(7)):
        residuals = CircleModel.from_estimate(points[triple]).residuals(points)
        counts.append(np.sum(abs(residuals) < tolerance))
    circle = h.ransac_circle(points, tolerance, 25, rng=7)
    assert np.sum(abs(circle.residuals(points)) < tolerance) == max(counts)


def test_triples_are_distinct_and_equally_likely(rng):
    triples, counts = np.unique(
        sample_consensus.draw_triples(4, 24_000, rng), axis=0, return_counts=True
    )
    assert [len(set(triple)) for triple in triples] == [3] * 24
    assert abs(counts - 1000).max() < 130


@pytest.mark.parametrize(
    "share", [Fraction(1, 10), Fraction(1, 2), Fraction(999, 1000), Fraction(1)]
)
def test_the_number_of_trials_is_the_least_that_suffices(share):
    count = h.trials_needed(float(share))
    assert (1 - share**3) ** count <= Fraction(1, 100) < (1 - share**3) ** (count - 1)


def test_the_number_of_trials_survives_a_tiny_share():
    assert h.trials_needed(1e-7) == pytest.approx(math.log(100) * 1e21)


def test_find_circles_is_right_on_random_scenes():
    some = map(random_scene, range(5000, 5040))
    assert sum(all_found(h.find_circles(points), *truth) for points, *truth in some) >= 38


@pytest.mark.parametrize("count", [6, 8, 12, 30, 300, 3000])
def test_find_circles_finds_nothing_in_clutter(rng, count):
    for points in (
        rng.random((count, 2)),
        rng.normal(size=(count, 2)),
        rng.integers(0, 60, (count, 2)),
    ):
        assert h.find_circles(points) == []


@pytest.mark.parametrize(("count", "noise"), [(12, 0), (60, 0), (300, 0.05), (5000, 0.01)])
def test_a_lone_circle_is_found_once(rng, count, noise):
    found = h.find_circles(arc_points(rng, (4, 5, 1), count, noise))
    assert all_found(found, np.array([[4, 5, 1]]), 0.02)


def test_clutter_that_comes_in_clumps_gives_no_phantoms(rng):
    points = np.vstack([arc_points(rng, (0.5, 0.5, 0.3), 150, 0.004), rng.random((800, 2))])
    repeated = np.vstack([points + rng.normal(0, 0.002, points.shape) for _ in range(8)])
    assert all_found(h.find_circles(repeated), np.array([[0.5, 0.5, 0.3]]), 0.005)


def test_concentric_circles_are_told_apart(rng):
    truth = np.array([[0, 0, 1], [0, 0, 0.9], [0, 0, 0.4]])
    rings = [arc_points(rng, circle, 150, 0.008) for circle in truth]
    assert all_found(h.find_circles(np.vstack([*rings, rng.uniform(-1, 1, (400, 2))])), truth, 0.01)


@pytest.mark.parametrize(("side", "spacing"), [(2, 20), (2, 3), (10, 4)])
def test_small_rings_that_stand_apart_are_found_despite_a_stray_row(rng, side, spacing):
    truth = np.array([(spacing * i, spacing * j, 1) for i, j in np.ndindex(side, side)])
    points = np.vstack([*(arc_points(rng, c, 100, 0.01) for c in truth), [9999, 9999]])
    assert all_found(h.find_circles(points), truth, 0.01)


@pytest.mark.parametrize(("count", "noise"), [(6, 0), (8, 0.003), (15, 0.02)])
def test_a_few_points_make_one_circle(rng, count, noise):
    for _ in range(10):
        angle = 2 * np.pi * (np.arange(count) + rng.random(count)) / count
        points = np.c_[np.cos(angle), np.sin(angle)] * rng.normal(1, noise, (count, 1))
        assert all_found(h.find_circles(points), np.array([[0, 0, 1]]), 0.03)
    with pytest.raises(ValueError, match="use fit_circle"):
        h.find_circles(points[:5])


def test_a_slightly_unround_part_is_one_circle_but_two_close_rings_are_not(rng):
    angle = np.linspace(0, 2 * np.pi, 300, endpoint=False)
    lobed = np.c_[np.cos(angle), np.sin(angle)] * (1 + 0.008 * np.cos(3 * angle))[:, None]
    assert all_found(h.find_circles(lobed), np.array([[0, 0, 1]]), 0.001)
    truth = np.array([[0, 0, 1], [0, 0, 0.97]])
    close = np.vstack([arc_points(rng, circle, 150, 0.002) for circle in truth])
    assert all_found(h.find_circles(close), truth, 0.001)


@pytest.mark.parametrize("kind", [*scenes.KINDS][1:])
def test_every_kind_of_scene_is_solved(kind):
    for seed in range(1 if "hundred" in kind else 5):
        points, *truth = scenes.KINDS[kind](seed)
        assert all_found(h.find_circles(points), *truth), seed


@pytest.mark.parametrize("sigma", [1.5, 2, 2.5, 3])
def test_the_coins_are_those_that_the_hough_transform_is_told_to_find(sigma):
    # In finer edges the transform itself goes wrong.
    points, truth = np.argwhere(canny(coins(), sigma)), hough_circles(canny(coins(), max(sigma, 2)))
    assert len(truth) == 24 and all_found(h.find_circles(points), truth, 4)
    # The search's own seed is not a lucky one.
    rings = finding.search(points.astype(float), np.random.default_rng(1))
    assert all_found([ring.circle for ring in rings], truth, 4)


@pytest.mark.parametrize("degrees", [7, 30, 45])
def test_a_pictures_edges_may_be_turned_and_rescaled(degrees):
    edges, turn = canny(coins(), 2), 0.37 * np.exp(1j * np.radians(degrees))
    z, truth = np.argwhere(edges) @ [1, 1j] * turn, hough_circles(edges)
    centers = truth[:, :2] @ [1, 1j] * turn
    truth = np.c_[centers.real, centers.imag, 0.37 * truth[:, 2]]
    assert all_found(h.find_circles(np.c_[z.real, z.imag]), truth, 0.37 * 4)


@pytest.mark.parametrize("pen", [1, 3, 6])
def test_circles_drawn_with_any_pen_are_found_among_other_shapes(pen):
    truth = np.array([(60, 60, 22), (70, 200, 40), (200, 100, 60), (220, 170, 50)])
    draw = ImageDraw.Draw(page := Image.new("1", (400, 300)))
    for y, x, r in truth:
        draw.circle((x, y), r, outline=1, width=pen)
    draw.rectangle((300, 30, 360, 90), outline=1, width=pen)
    draw.ellipse((270, 110, 380, 160), outline=1, width=pen)
    draw.line((0, 290, 400, 240), fill=1, width=pen)
    assert all_found(h.find_circles(np.argwhere(page)), truth - [0, 0, (pen - 1) / 2], 1)


@pytest.mark.parametrize("noise", [0, 5e-4])
def test_a_fine_scan_of_a_square_room_is_not_taken_for_pixels(rng, noise):
    truth, angle = np.array([(2, 0.5, 0.15), (-1, -2.2, 0.18)]), np.arange(0.001, 6.28, 0.006)
    rays, reach = scenes.cast_rays(angle, truth, 3)
    assert all_found(h.find_circles(rays * rng.normal(reach, noise)[:, None]), truth, 0.005)


@pytest.mark.parametrize("noise", [0, 0.002])
def test_a_profile_scanned_at_even_steps_is_not_taken_for_rounded(rng, noise):
    truth, x = np.array([(2, 0, 0.6), (6.5, 0, 0.45)]), np.arange(0, 10, 0.04)
    height = np.sqrt(np.maximum(truth[:, 2] ** 2 - (x[:, None] - truth[:, 0]) ** 2, 0)).max(axis=1)
    assert all_found(h.find_circles(np.c_[x, rng.normal(height, noise)]), truth, 0.01)


@given(generators)
def test_a_line_at_any_slant_holds_no_circle(rng):
    assert h.find_circles(rng.normal(size=2) + np.outer(rng.random(30), rng.normal(size=2))) == []


def test_dashed_circles_in_a_picture_are_found():
    truth, angle = np.array([(200, 200, 100), (230, 230, 50)]), np.linspace(0, 2 * np.pi, 3000)
    dashes = np.c_[np.cos(angle), np.sin(angle)][np.sin(16 * angle) > -0.3]
    points = np.vstack([center + r * dashes for *center, r in truth]).round()
    assert all_found(h.find_circles(points), truth, 0.5)


def test_strokes_that_merely_touch_a_circle_do_not_make_one():
    """The cup and saucer are seen at a slant, so the picture holds only ellipses."""
    assert h.find_circles(np.argwhere(canny(rgb2gray(coffee()), 2))) == []


@pytest.mark.parametrize("seed", range(3))
def test_specks_do_not_hide_a_finely_measured_unround_arc(seed):
    rng = np.random.default_rng(seed)
    angle = rng.uniform(0, np.pi, 70)
    arc = np.c_[np.cos(angle), np.sin(angle)] * (1 + 0.008 * np.cos(5 * angle))[:, None]
    points = np.vstack([arc, rng.uniform([-0.6, 0], [0.6, 0.6], (4, 2))])
    [circle] = h.find_circles(points)
    assert_allclose(circle.as_array(), h.fit_circle(arc).as_array(), atol=1e-9)


@pytest.mark.parametrize("make", [random_scene, scenes.picture])
def test_seed_order_axes_and_a_distant_row_change_nothing(rng, make):
    points = make(3)[0]
    expected = np.array([circle.as_array() for circle in h.find_circles(points)])
    other = rng.permutation(np.vstack([points, points[0] + 1e4 * np.ptp(points)]))[:, ::-1]
    found = [circle.as_array()[[1, 0, 2]] for circle in h.find_circles(other, rng=5)]
    assert len(expected) > 1
    assert_allclose(found, expected, 1e-9)


T = np.linspace(0, 2 * np.pi, 200, endpoint=False)


@pytest.mark.parametrize(
    "points",
    [
        np.c_[2 * np.cos(T), np.sin(T)],
        np.c_[3 * T, np.sin(3 * T)],
        np.c_[T, T**2],
        np.c_[T, 0 * T],
        [p for p in np.ndindex(60, 60) if 0 in p or 59 in p],
        list(np.ndindex(30, 30)),
        list(np.ndindex(3, 3)),
        [p for p in np.ndindex(41, 41) if math.dist(p, (20, 20)) < 18],
    ],
    ids=["ellipse", "wave", "parabola", "line", "square", "grid", "dot", "filled disc"],
)
def test_other_shapes_are_no_circles(points):
    assert h.find_circles(points) == []


@pytest.mark.parametrize("seed", [201, 203, 312, 322, 331, 343])
def test_a_noisy_or_sparse_ellipse_is_no_arcs(seed):
    points = scenes.ellipse(seed)[0]
    assert h.find_circles(points) == h.find_circles(points @ [[0.6, 0.8], [-0.8, 0.6]]) == []


@pytest.mark.parametrize("seed", [201, 203])
def test_an_ellipse_with_specks_is_not_four_arcs(rng, seed):
    points = np.vstack([scenes.ellipse(seed)[0], rng.uniform(-0.5, 0.5, (8, 2))])
    assert h.find_circles(points) == []


@pytest.mark.parametrize("noise", [0, 0.002])
def test_the_two_arcs_of_a_lens_are_no_ellipse(rng, noise):
    truth = np.array([[-0.3, 0, 1], [0.3, 0, 1]])
    arcs = [arc_points(rng, c, 80, noise, start, 145) for c, start in zip(truth, [-72.5, 107.5])]
    assert all_found(h.find_circles(np.vstack(arcs)), truth, 0.01)


@pytest.mark.parametrize(("dashes", "degrees"), [(4, 60), (12, 12)])
def test_a_dashed_ring_is_one_circle(rng, dashes, degrees):
    starts = np.arange(dashes) * 360 / dashes
    points = np.vstack([arc_points(rng, (0, 0, 1), 40, 0.002, a, degrees) for a in starts])
    assert all_found(h.find_circles(points), np.array([[0, 0, 1]]), 0.002)


def test_nist_sets_give_their_certified_circle():
    if not (folder := ROOT.parent / "shared" / "nist").exists():
        pytest.skip("needs NIST's files in ../shared/nist")
    fits = h.load_table(folder / "circle_fits.csv").set_index("set")
    for number, rows in h.load_table(folder / "circle_points.csv").groupby("set"):
        points = rows[["x", "y"]]
        [circle] = h.find_circles(points) if len(points) >= 6 else [h.fit_circle(points)]
        assert_allclose(circle.as_array(), fits.loc[number], atol=1e-7)
