"""Classification by a vote among the nearest training points."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import spatial

from ...textbook import lesson09_neighbors as textbook
from ..arguments import Array, Indices, as_rows, whole
from ..pairs import MEMORY, blocks, lifted_centers, lifted_points
from ..threads import one_thread

TREE_FEATURES = 10  # with more, a tree prunes next to nothing
TIED = 1e-13  # distances this alike differ only by the order in which their terms were added
MANY_QUERIES = 2000  # fewer do not repay starting threads


def nearest_by_brute_force(points: ArrayLike, queries: ArrayLike) -> Indices:
    """The index of the point nearest to each query, from all the distances, a block at a time."""
    points = as_rows("points", points)
    queries = as_rows("queries", queries, points.shape[1])
    parts = blocks(len(queries), len(points), MEMORY // 2)
    return np.concatenate([textbook.nearest_points(points, queries[part]) for part in parts])


def k_nearest(X: Array, queries: Array, k: int) -> Indices:
    """For each query, the indices of its k nearest rows of X: nearest first, then earliest."""
    if X.shape[1] <= TREE_FEATURES:
        return by_tree(spatial.KDTree(X, leafsize=16, balanced_tree=False), queries, k, k + 1)
    origin, near = np.median(X[:: 1 + len(X) // 100], axis=0), np.empty((len(queries), k), np.intp)
    lifted, count = lifted_points(X - origin), min(k + 1, len(X))
    for part in blocks(len(queries), len(X), MEMORY):
        centers = lifted_centers(queries[part] - origin)
        squared, rows = centers @ lifted, np.arange(len(centers))
        index, least = np.empty((len(rows), count), np.intp), np.empty((len(rows), count))
        for place in range(count):
            index[:, place] = squared.argmin(axis=1)
            least[:, place], squared[rows, index[:, place]] = squared[rows, index[:, place]], np.inf
        # The product's terms cancel. Where that could change the order, measure properly.
        error = TIED * (centers[:, -1] + abs(least[:, -1]))
        if (unclear := np.any(np.diff(least) <= error[:, None], axis=1)).any():
            exact = spatial.distance.cdist(queries[part][unclear], X)
            order = exact.argsort(axis=1)
            index[unclear] = earliest_first(np.take_along_axis(exact, order, 1), order)[:, :count]
        near[part] = index[:, :k]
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
