"""Classification by a vote among the nearest training points."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import spatial

from ...textbook import lesson09_neighbors as textbook
from ..arguments import Array, Indices, as_rows, whole
from ..pairs import MEMORY, blocks
from ..threads import one_thread
from .shortlist import shortlists

TREE_FEATURES = 10  # with more, a tree prunes next to nothing
TIED = 1e-13  # distances this alike differ only by the order in which their terms were added
SAMPLE = 500  # rows that are enough to show whether copies are common
MANY_QUERIES = 2000  # fewer do not repay starting threads


def nearest_by_brute_force(points: ArrayLike, queries: ArrayLike) -> Indices:
    """The index of the point nearest to each query, from all the distances, a block at a time."""
    points = as_rows("points", points)
    points, queries = in_safe_unit(points, as_rows("queries", queries, points.shape[1]))
    parts = blocks(len(queries), len(points), MEMORY // 2)
    return np.concatenate([textbook.nearest_points(points, queries[part]) for part in parts])


def in_safe_unit(X: Array, queries: Array) -> tuple[Array, Array]:
    """Both, rescaled without rounding if their squared distances could overflow or vanish."""
    exponent = math.frexp(max(X.max(), -X.min(), abs(queries).max()))[1]
    if abs(exponent) < 300:  # of 2, which leaves room for the squares of small differences
        return X, queries
    shift = 490 - exponent  # as high as squares allow, in case the largest value is a wild one
    return np.ldexp(X, shift), np.ldexp(queries, shift)


def k_nearest(X: Array, queries: Array, k: int) -> Indices:
    """For each query, the indices of its k nearest rows of X: nearest first, then earliest."""
    X, queries = in_safe_unit(X, queries)
    rows = first_copies(X, k)
    X = X[rows] if len(rows) < len(X) else X
    if X.shape[1] > TREE_FEATURES:
        return rows[by_products(X, queries, k)]
    return rows[by_tree(spatial.KDTree(X, leafsize=16, balanced_tree=False), queries, k, k + 1)]


def first_copies(X: Array, k: int) -> Indices:
    """The rows that could vote. Only the first k copies of a point can, and a search that met
    thousands of them would have to sort them all."""
    sample = X[:: 1 + len(X) // SAMPLE]
    blend = np.cos(np.arange(X.shape[1]))  # of the features, in which different points differ
    if len(X) < 2 * SAMPLE or len(np.unique(np.vecdot(sample, blend))) > 0.98 * len(sample):
        return np.arange(len(X))
    order = np.lexsort(X.T)
    spare = np.all(X[order[k:]] == X[order[:-k]], axis=1)
    return np.sort(np.append(order[:k], order[k:][~spare]))


def by_products(X: Array, queries: Array, k: int) -> Indices:
    """Measure the exact distance to each point on a query's shortlist."""
    near = np.empty((len(queries), k), np.intp)
    for batch, shortlist in shortlists(X, queries, k, TIED):
        query, index = np.divmod(np.flatnonzero(shortlist), len(X))
        place = np.arange(len(query)) - query.searchsorted(query)
        distance = np.full((len(batch), place.max() + 1), np.inf)
        listed = np.full(distance.shape, len(X))
        listed[query, place] = index
        for pairs in blocks(len(query), X.shape[1]):
            gaps = X[index[pairs]] - queries[batch[query[pairs]]]
            distance[query[pairs], place[pairs]] = np.sqrt(np.einsum("ij,ij->i", gaps, gaps))
        order = distance.argsort(axis=1)
        distance, listed = (np.take_along_axis(a, order, 1) for a in (distance, listed))
        near[batch] = earliest_first(distance, listed)[:, :k]
    return near


def by_tree(tree: spatial.KDTree, queries: Array, k: int, count: int) -> Indices:
    """Fetch `count` neighbours, and more for any query whose k-th is tied with the last."""
    count, workers = min(count, tree.n), -1 if len(queries) > MANY_QUERIES else 1
    near = np.empty((len(queries), k), np.intp)
    for part in blocks(len(queries), count, MEMORY):
        distance, index = tree.query(queries[part], range(1, count + 1), workers=workers)
        near[part] = earliest_first(distance, index)[:, :k]
        if count < tree.n and (more := distance[:, -1] <= distance[:, k - 1] * (1 + TIED)).any():
            near[part][more] = by_tree(tree, queries[part][more], k, 4 * count)
    return near


def earliest_first(distance: Array, index: Indices) -> Indices:
    """Rows of indices in order of distance, with each run of ties put in the order of X."""
    farther = distance[:, 1:] > distance[:, :-1] * (1 + TIED)
    if farther.all():
        return index
    run = np.pad(farther.cumsum(axis=1), [(0, 0), (1, 0)])
    return np.take_along_axis(index, np.lexsort([index, run]), 1)


def majority(votes: Indices) -> Indices:
    """For each row of class numbers, nearest voter first: the first voter in a largest camp."""
    camps = votes + (votes.max() + 1) * np.arange(len(votes))[:, None]  # one for each row and class
    _, camp, size = np.unique(camps, return_inverse=True, return_counts=True)
    return size[camp].reshape(votes.shape).argmax(axis=1)


def has_gaps(labels: np.ndarray) -> bool:
    try:
        return bool((labels != labels).any())
    except TypeError:  # pandas' NA will not even say whether it equals itself
        return True


@one_thread()
def classify_neighbors(X: ArrayLike, labels: ArrayLike, queries: ArrayLike, k: int) -> np.ndarray:
    """The most common label among each query's k nearest rows of X. Labels may be of any kind.

    A tied vote goes to the tied label with the nearest voter. Of equally distant rows, the
    earlier counts as nearer.
    """
    if np.ma.is_masked(labels):
        raise ValueError("labels contains a masked value")
    X, labels = as_rows("X", X), np.asarray(labels)
    queries, k = as_rows("queries", queries, X.shape[1]), whole("k", k, 1, len(X))
    if labels.shape not in ((len(X),), (len(X), 1)):
        raise ValueError(f"labels has shape {labels.shape}, but X has {len(X)} rows")
    if has_gaps(labels):
        raise ValueError("labels contains NaN, or another missing value")
    labels = labels.ravel()
    if labels.dtype == object:  # such labels need not be sortable
        numbering: dict[object, int] = {}
        classes = np.array([numbering.setdefault(label, len(numbering)) for label in labels])
    else:
        classes = np.unique(labels, return_inverse=True)[1]
    near = k_nearest(X, queries, k)
    return labels[near[np.arange(len(near)), majority(classes[near])]]
