"""Inpainting on strips, wide holes, specks and scratches: right, and with a cost that follows
the damage."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy import ndimage
from scipy.spatial.distance import cdist
from scipy.special import softmax
from skimage import data, draw, restoration
from strategies import generators, powers_of_ten
from test_inpainting import dense_ridge, each_method

import helpers as h
from benchmarks.inpainting import known_pixels
from helpers.methods.inpainting.edge_directions import steer
from helpers.methods.inpainting.exact_ridge import influence
from helpers.methods.inpainting.overlapping_tiles import Tiles
from helpers.methods.inpainting.patches import cut_patches
from helpers.methods.inpainting.tile_ridge import local_ridge


def damaged(rng, shape, share):
    """Scattered known pixels, with a few rectangles that are all missing or all known."""
    known = rng.random(shape) < share
    for top, left, height, width in rng.integers([*shape, *shape], size=(3, 4)):
        known[top : top + height, left : left + width] = rng.random() < 0.3
    known.flat[rng.choice(known.size, 2, replace=False)] = True, False
    return known


def softmax_means(image, known, queries, sigma):
    squared = cdist(queries, np.argwhere(known), "sqeuclidean")
    return softmax(-squared / (2 * sigma**2), axis=1) @ image[known]


@pytest.mark.parametrize("shape", [(2, 1500), (1500, 2)])
@pytest.mark.parametrize(("sigma", "tau"), [(1, 1e-3), (3, 0.1), (3, 1e-3), (6, 10)])
def test_ridge_on_a_long_strip_equals_the_dense_solve(rng, shape, sigma, tau):
    image, known = rng.choice([0.0, 1], shape), rng.random(shape) < 0.5
    known.flat[1000:1100] = False
    filled = h.inpaint_ridge(image, known, sigma, tau)
    assert_allclose(filled[~known], dense_ridge(image, known, sigma, tau), atol=1e-3)


@given(generators, powers_of_ten(-0.3, 0.5), powers_of_ten(-5, 1))
def test_no_data_beyond_the_influence_can_move_a_prediction(rng, sigma, tau):
    gap, margin = int(rng.integers(1, 2 + 4 * sigma)), influence(sigma, tau)
    period = rng.integers(2, 3 + 5 * sigma)  # stripes ring on for longest
    known = np.tile(np.arange(2 * margin) % period < rng.integers(1, period + 1), (3, 1))
    X, query = np.argwhere(known) + [0, gap], [[1, 0]]

    def weights(count):
        near = X[np.argsort(X[:, 1], kind="stable")][:count]
        G = h.gaussian_kernel(near, near, sigma) + tau * np.eye(count)
        found = np.linalg.solve(G, h.gaussian_kernel(near, query, sigma)[:, 0])
        return np.pad(found, (0, len(X) - count))

    assert abs(weights(len(X)) - weights(np.sum(X[:, 1] < gap + margin))).sum() < 1e-4


@pytest.mark.parametrize(("sigma", "share"), [(2, 0.9), (12, 0.004), (40, 0.2), (1e4, 0.2)])
def test_ridge_in_colour_equals_the_dense_solve_for_any_width(rng, sigma, share):
    side = int(np.sqrt(min(1500 / share, 10_000)))
    image, known = rng.random((side, side, 2)) * [1, 100], rng.random((side, side)) < share
    filled = h.inpaint_ridge(image, known, sigma, 0.01)
    for i, scale in enumerate([1, 100]):
        expected = dense_ridge(image[..., i], known, sigma, 0.01)
        assert_allclose(filled[..., i][~known], expected, atol=1e-3 * scale)


@given(generators, powers_of_ten(-2, 2), st.sampled_from([1e-4, 0.003, 0.1, 1]))
def test_nadaraya_watson_equals_the_softmax_formula_deep_in_holes(rng, sigma, share):
    shape = rng.permutation([rng.integers(2, 120), rng.integers(200, 700)])
    image, known = rng.random((*shape, 2)), damaged(rng, tuple(shape), share)
    queries = rng.choice(np.argwhere(~known), 60)
    filled = h.inpaint_nadaraya_watson(image, known, sigma)
    assert_allclose(filled[*queries.T], softmax_means(image, known, queries, sigma), atol=1e-6)


@pytest.mark.parametrize("sigma", [0.3, 5, 8])
def test_nadaraya_watson_in_a_round_hole_whose_whole_rim_counts(rng, sigma):
    image, known = rng.random((331, 331)), np.ones((331, 331), bool)
    known[draw.disk((165, 165), 160)] = False
    queries = np.column_stack([np.arange(10, 321, 5), np.full(63, 165)])
    filled = h.inpaint_nadaraya_watson(image, known, sigma)
    assert_allclose(filled[*queries.T], softmax_means(image, known, queries, sigma), atol=1e-6)


def test_widths_whose_square_does_not_exist_give_the_limits():
    image, known = np.array([[1.0, 0, 0, 7]]), np.array([[True, False, False, True]])
    assert_allclose(h.inpaint_nadaraya_watson(image, known, 1e-200), [[1, 1, 7, 7]])
    assert_allclose(h.inpaint_nadaraya_watson(image, known, 1e200), [[1, 4, 4, 7]])
    for sigma in 1e-200, 1e200:
        assert_allclose(h.inpaint_ridge(image, known, sigma), [[1, 4, 4, 7]], atol=6e-3)


def test_the_sparse_recipe_refuses_what_would_fill_the_memory():
    with pytest.raises(ValueError, match="inpaint_ridge.*limit"):
        h.inpaint_sparse(np.zeros((1000, 1000)), np.tri(1000, dtype=bool), 3, 0.1)


@given(generators, st.integers(1, 60), st.integers(30, 900))
def test_patches_hold_each_missing_pixel_once_with_its_margin(rng, margin, longest):
    known = damaged(rng, (300, 500), rng.choice([0.5, 0.9999, 1]))
    covered = np.zeros(known.shape, int)
    for box, wanted in cut_patches(known, margin, longest):
        covered[box] += wanted
        pixels = np.argwhere(wanted) + [side.start for side in box]
        for side, low, high in zip(box, pixels.min(axis=0), pixels.max(axis=0)):
            assert side.start <= max(low - margin, 0) and high + margin < side.stop
            assert high - low < longest
    assert_array_equal(covered, ~known)


def test_the_patches_of_a_diagonal_scratch_leave_most_of_the_picture_out():
    known = ~np.eye(3000, dtype=bool)
    assert sum(wanted.size for _, wanted in cut_patches(known, 20)) < 0.1 * known.size


@each_method
def test_a_scratch_needs_little_more_memory_than_the_result(rng, method):
    image, known = rng.random((1500, 1500, 3)), np.ones((1500, 1500), bool)
    known[700:704, 600:900] = False
    tracemalloc.start()
    method(image, known)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.4 * image.nbytes


@each_method
def test_the_order_in_memory_does_not_matter_and_the_input_is_left_alone(rng, method):
    image, known = rng.random((40, 50, 3)), damaged(rng, (40, 50), 0.5)
    image.flags.writeable = known.flags.writeable = False
    assert_array_equal(method(*map(np.asfortranarray, (image, known))), method(image, known))


@given(generators, st.integers(3, 32))
def test_blended_tiles_give_back_a_plane_on_the_missing_pixels_alone(rng, step):
    known = damaged(rng, (50, 70), 0.8)
    tiles, picture = Tiles(~known, step), np.zeros((50, 70, 2))
    everything = slice(0, len(tiles.counts))
    tiles.blend(everything, tiles.corners[:, None] + tiles.offsets(everything), picture)
    assert_allclose(picture, np.dstack(np.indices(known.shape) * ~known))


@given(generators, st.integers(1, 24), st.floats(0.5, 1.8), st.sampled_from([0, 0.5]))
def test_each_tile_is_ridge_with_a_free_bias(rng, k, power, blunt):
    X, y, X_new = rng.normal(size=(5, k, 2)), rng.random((5, k, 3)), rng.normal(size=(5, 7, 2))
    found = local_ridge(X, y, np.full(5, power), blunt).predict(slice(2, 3), X_new[2:3])[0]
    G, kappa = (-((cdist(A, X[2]) ** 2 + blunt**2) ** (power / 2)) for A in (X[2], X_new[2]))
    tau = 0.02 * (2 - power) ** 2 + 0.012 * blunt - 1e-5 * G[0].min()
    system = np.block([[G + tau * np.eye(k), np.ones((k, 1))], [np.ones(k), 0]])
    solution = np.linalg.solve(system, np.vstack([y[2], np.zeros(3)]))
    assert_allclose(found, kappa @ solution[:k] + solution[k], atol=1e-3)


def test_kernels_are_stretched_along_stripes():
    rows, columns = np.indices((60, 60))
    steered = steer(np.sin((rows + columns) / 4)[..., None], 5).maps()[6, 6]
    assert np.linalg.norm([1, 1] @ steered) > 5 * np.linalg.norm([1, -1] @ steered)


@given(generators, st.sampled_from([1e-4, 0.01, 0.3, 0.999, 1]), powers_of_ten(-30, 30))
def test_inpaint_is_finite_on_any_mixture_of_damage(rng, share, scale):
    shape = tuple(rng.permutation([rng.choice([1, 2, 5, 90]), rng.integers(2, 300)]))
    image, known = scale * (np.indices(shape).sum(axis=0) // 9 % 2), damaged(rng, shape, share)
    filled = h.inpaint(image, known)
    assert np.isfinite(filled).all()
    assert_array_equal(filled[known], image[known])


@pytest.mark.parametrize("specks", [[(0, 0), (299, 299)], [(40, 50)], [(9, 9), (150, 9), (9, 290)]])
def test_specks_far_apart_are_each_filled_from_their_own_surroundings(specks):
    slope, known = np.tensordot([1, 0.5], np.indices((300, 300)), 1), np.ones((300, 300), bool)
    known[*np.transpose(specks)] = False
    assert abs(h.inpaint(slope, known) - slope).max() < 1.5


def test_a_slope_is_carried_through_a_hole_that_is_deep_at_three_scales():
    rows, columns = np.indices((600, 600))
    slope, known = rows + 0.5 * columns, np.hypot(rows - 300, columns - 300) > 250
    filled = h.inpaint(slope, known)
    assert abs(filled - slope).max() < 250 / 4  # a flat fill is off by more than the radius
    assert abs(ndimage.laplace(filled)[1:-1, 1:-1]).max() < 5  # no seams


@pytest.mark.parametrize("kind", ["scratches", "holes"])
def test_inpaint_beats_biharmonic_on_clustered_damage(rng, kind):
    gains = []
    for image in [
        data.astronaut()[50:350, 100:400] / 1.0,
        data.camera()[50:350, 100:400] / 1.0,
    ] * 4:
        known, axis = known_pixels(kind, (300, 300), rng), -1 if image.ndim == 3 else None
        theirs = restoration.inpaint_biharmonic(image, ~known, channel_axis=axis)
        gains.append(h.psnr(h.inpaint(image, known), image) - h.psnr(theirs, image))
    assert np.mean(gains) > 1


@each_method
def test_a_one_bit_mask_from_pillow_whose_true_is_the_byte_255(rng, method):
    image, known = rng.random((60, 60)), np.pad(np.zeros((40, 40), bool), 10, constant_values=True)
    assert_array_equal(method(image, np.asarray(Image.fromarray(known))), method(image, known))
