from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import spatial
from sklearn.neighbors import KNeighborsClassifier
from strategies import generators, powers_of_ten

import helpers as h
from helpers.methods.neighbors.shortlist import shortlists
from helpers.methods.neighbors.voting import TIED, k_nearest

each_kind = pytest.mark.parametrize(
    "kind", list(product(["alternate", "variance"], ["median", "midpoint"]))
)


@given(generators, st.sampled_from([1, 3, 7]), st.sampled_from([1, 2, 5, 30]))
def test_the_classifier_matches_scikit_learn(rng, k, d):
    X, queries = 1e6 + rng.normal(size=(2, 60, d))
    labels = rng.choice(["cat", "dog"], 60)
    expected = KNeighborsClassifier(k, algorithm="kd_tree").fit(X, labels).predict(queries)
    assert_array_equal(h.classify_neighbors(X, labels, queries, k), expected)


def test_a_tie_goes_to_the_tied_label_with_the_nearest_voter():
    assert list(h.classify_neighbors([0, 1], [1, -1], [0.4, 0.6], 2)) == [1, -1]
    assert list(h.classify_neighbors(range(5), list("cbaab"), [0], 5)) == ["b"]
    assert list(h.classify_neighbors(range(3), [None, "a", 2], [0, 2], 3)) == [None, 2]


@each_kind
@given(generators, st.integers(1, 150), st.integers(1, 6), powers_of_ten(-200, 200), st.booleans())
def test_the_tree_is_exact_at_any_scale_and_with_duplicates(kind, rng, n, d, scale, coarse):
    points, queries = rng.normal(size=(n, d)), rng.normal(0, 2, (25, d))
    points = points.round() if coarse else points
    tree, expected = h.KDTree(points * scale, *kind), spatial.KDTree(points).query(queries)[0]
    for found in tree.nearest(queries * scale), [tree.search(q).index for q in queries * scale]:
        assert_allclose(np.linalg.norm(points[found] - queries, axis=1), expected)


@each_kind
def test_many_queries_deep_trees_and_adjacent_floats(rng, kind):
    points, queries = rng.random((500, 3)), rng.random((40_000, 3))
    assert_array_equal(
        h.KDTree(points, *kind).nearest(queries), spatial.KDTree(points).query(queries)[1]
    )
    for line in 0.5 ** np.arange(300), 1 + np.finfo(float).eps * np.arange(9):
        assert_array_equal(h.KDTree(line, *kind).nearest(line), np.arange(len(line)))


def test_the_four_kinds_cut_where_they_say():
    points = [[0, 0], [1, 1], [2, 2], [7, 30]]
    roots = {
        ("alternate", "median"): (0, 1.5),
        ("alternate", "midpoint"): (0, 3.5),
        ("variance", "median"): (1, 1.5),
        ("variance", "midpoint"): (1, 15),
    }
    for kind, expected in roots.items():
        tree = h.KDTree(points, *kind)
        assert (tree.axes[0], tree.cuts[0]) == expected
    assert h.KDTree(points, "alternate").axes[1] == 1


@given(generators, st.sampled_from([2, 12]), st.sampled_from([1, 4, 60]), st.sampled_from([2, 9]))
def test_among_many_copies_and_ties_the_earliest_rows_vote(rng, d, k, levels):
    X = rng.integers(0, levels, (rng.choice([5, 3000]), d))
    X, queries = X[rng.integers(0, len(X), 1500)], rng.integers(0, levels, (20, d))
    squared = np.sum((X - queries[:, None]) ** 2, axis=2)
    assert_array_equal(k_nearest(1.0 * X, 1.0 * queries, k), squared.argsort(kind="stable")[:, :k])


@pytest.mark.parametrize("d", [2, 12])
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_neighbours_are_the_same_in_any_unit(rng, d, unit):
    X, queries = rng.normal(size=(2, 50, d))
    expected = spatial.KDTree(X).query(queries)[1]
    assert_array_equal(h.nearest_by_brute_force(X * unit, queries * unit), expected)
    assert_array_equal(h.classify_neighbors(X * unit, range(50), queries * unit, 1), expected)


def assert_nearest(X, queries, k):
    expected = spatial.distance.cdist(queries, X).argsort(kind="stable")[:, :k]
    assert_array_equal(k_nearest(X, queries, k), expected)


@given(generators, st.sampled_from([11, 60, 800]), powers_of_ten(0, 4))
def test_neighbours_are_told_apart_beyond_single_precision(rng, d, spread):
    """Each query has ten points round it whose distances agree in eight digits."""
    queries, steps = spread * rng.normal(size=(60, d)), rng.normal(size=(10, 60, d))
    steps /= np.linalg.norm(steps, axis=2, keepdims=True)
    steps *= 0.5 + 1e-9 * rng.permutation(10)[:, None, None]
    others = spread * rng.normal(size=(500, d))
    assert_nearest(rng.permutation(np.vstack([*(queries + steps), others])), queries, 3)


@pytest.mark.parametrize("unit", [1e-60, 1e-42, 1e-22, 1e-9, 1e14, 1e19, 1e40])
@pytest.mark.parametrize("wild", [0, 1, 1e25])
def test_neighbours_survive_the_ends_of_single_precisions_range(rng, unit, wild):
    X, queries = unit * rng.normal(size=(2, 200, 12))
    X[0, 0] = wild
    assert_nearest(X, queries, 3)


@pytest.mark.parametrize("far", [0, 20, 300])
def test_shortlists_stay_short_in_a_far_cluster(rng, far):
    X, queries = rng.normal(size=(4000, 12)), rng.normal(size=(300, 12))
    X[:1000] += 1e4
    queries[:far] += 1e4
    batches, masks = zip(*shortlists(X, queries, 3, TIED))
    assert sorted(np.concatenate(batches)) == list(range(300))
    assert np.vstack(masks).sum(axis=1).max() < 10
    assert_nearest(X, queries, 3)
