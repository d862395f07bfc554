"""Exercises of 09_nearest_neighbors."""

from itertools import product
from typing import Any

import numpy as np
from numpy import ndarray as Array
from scipy.spatial.distance import cdist

from ...textbook.lesson09_neighbors import (
    Tree,
    accuracy,
    build_tree,
    classify_neighbors,
    nearest_points,
    tree_search,
)
from ..exercise import Case, Cause, Exercise, Function, Mistake, rounded
from ..watchdog import Stopped, at_most_lines


def vote_cases(rng: np.random.Generator) -> list[Case]:
    return [
        {
            "X": rng.normal(size=(n, 2)).round(3),
            "labels": rng.permutation(np.resize([1, -1], n)),
            "queries": rounded(rng, m, 2),
            "k": k,
        }
        for n, m, k in [(4, 3, 1), (5, 4, 3), (4, 6, 2), (40, 60, 5), (40, 60, 4)]
    ]


def vote_sum(X: Array, labels: Array, queries: Array, k: int) -> Array:
    return labels[np.argsort(cdist(queries, X))[:, :k]].sum(axis=1)


def differs_in_ties_only(got: Array, *case: Any) -> bool:
    votes = vote_sum(*case)
    return np.array_equal(got[votes != 0], np.sign(votes[votes != 0]))


def build_cases(rng: np.random.Generator) -> list[Case]:
    small = np.array([[1.0, 7], [2, 1], [8, 2], [3, 19]])
    kinds = list(product(["alternate", "variance"], ["median", "midpoint"]))
    clouds = small, rng.exponential(size=(13, 2)), rng.exponential([1, 2], (40, 2))
    return [{"points": P, "axis": a, "split": s} for P in clouds for a, s in kinds]


def list_cuts(tree: Tree) -> list[float]:
    """Axis and cut of the root, then of its left subtree, then of its right one."""
    if not isinstance(tree, tuple | list) or len(tree) != 4:
        return []
    return [*tree[:2], *list_cuts(tree[2]), *list_cuts(tree[3])]


def leaves(tree: Tree) -> list[int]:
    if isinstance(tree, tuple | list) and len(tree) == 4:
        return leaves(tree[2]) + leaves(tree[3])
    return [np.ravel(tree).item()]


def judge_tree(tree: Tree, points: Array, axis: str, split: str) -> Cause | None:
    """Any tree passes that holds each point once, and whose every node obeys the two choices."""
    try:
        if sorted(leaves(tree)) == list(range(len(points))):
            first = tree[0] if axis == "alternate" else 0
            return judge_node(tree, points, axis, split, first)
    except (TypeError, ValueError, IndexError, RecursionError):
        pass
    hint = "A node is (axis, cut, left, right), and a leaf the index of its point in all of points."
    return Cause("the leaves are not the points' indices, each once", hint)


def judge_node(node: Tree, points: Array, axis: str, split: str, turn: int) -> Cause | None:
    if len(members := leaves(node)) == 1:
        return None
    j, cut, left, right = node
    x, n = np.sort(points[members, j]), len(members)
    if points[leaves(left), j].max() > cut or points[leaves(right), j].min() < cut:
        return Cause("points lie on the wrong side of a cut", "Values below the cut go left.")
    if axis == "alternate" and j != turn % 2:
        return Cause("the axes do not alternate", "Pass the depth, plus one, to both children.")
    if axis == "variance" and j != points[members].var(axis=0).argmax():
        hint = "Each node compares the variances of its own points."
        return Cause("a cut is not on the axis of larger variance", hint)
    if split == "median" and not x[n // 2 - 1] <= cut <= x[min((n + 1) // 2, n - 1)]:
        return Cause("a cut is not at the median", "Take the median of the node's own points.")
    if split == "midpoint" and not np.isclose(cut, (x[0] + x[-1]) / 2):
        what = "the mean, not the midpoint" if np.isclose(cut, x.mean()) else "no midpoint"
        return Cause(f"a cut is at {what}", "Cut at (min + max) / 2 of the node's own points.")
    faults = (judge_node(side, points, axis, split, turn + 1) for side in (left, right))
    return next(filter(None, faults), None)


def usual_tree(points: Array) -> Tree:
    return build_tree(points, "variance", "median")


def searches_the_tree(function: Function) -> Cause | None:
    rng = np.random.default_rng(0)
    points, queries = rng.random((2048, 2)), rng.random((100, 2))
    tree = usual_tree(points)
    try:
        with at_most_lines(len(points) * len(queries) // 2):
            found = function(tree[2], points, queries)  # a tree that holds only half of the points
    except Stopped:
        hint = "Skip the far side of a cut if the cut is farther away than the best point so far."
        return Cause("too few points are skipped, which is close to brute force", hint)
    if not set(np.ravel(found)) <= set(leaves(tree[2])):
        return Cause("the tree is not used: this is brute force", "Walk down the tree instead.")
    return None


def search_cases(rng: np.random.Generator) -> list[Case]:
    clouds = [(np.array([[0.0, 0], [2, 5], [4, 0], [9, 4]]), np.array([[2.5, 0.5], [8, 3]]))]
    for n, scale in (1, 1), (60, 0.01), (60, 100):
        clouds.append((scale * rng.random((n, 2)), scale * rng.random((150, 2))))
    return [{"tree": usual_tree(P), "points": P, "queries": Q} for P, Q in clouds]


def faulty_search(tree: Any, points: Array, queries: Array, cross: Any) -> list[int]:
    """A search that looks beyond a cut only if cross(gap, best squared distance) says so."""

    def visit(node: Any, q: Array, best: tuple[float, int]) -> tuple[float, int]:
        if isinstance(node, int):
            return min(best, (np.sum((points[node] - q) ** 2), node))
        gap = q[node[0]] - node[1]
        near, far = node[2:] if gap <= 0 else node[:1:-1]
        best = visit(near, q, best)
        return visit(far, q, best) if cross(abs(gap), best[0]) else best

    return [visit(tree, q, (np.inf, 0))[1] for q in queries]


EXERCISES = [
    Exercise(
        "classify_neighbors",
        vote_cases,
        classify_neighbors,
        [
            Mistake(
                "break ties by the nearest voter",
                "The sheet's odd k never tie. For an even k, a tie must not give 0, which is no "
                "label, nor always favour one class.",
                lambda *case: np.sign(vote_sum(*case)),
                symptom=differs_in_ties_only,
                excused=True,
            ),
            Mistake(
                "the farthest points vote",
                "np.argsort puts the smallest distance first.",
                lambda X, labels, Q, k: np.sign(labels[np.argsort(-cdist(Q, X))[:, :k]].sum(1)),
            ),
            Mistake(
                "k is ignored",
                "Only the nearest point votes.",
                lambda X, labels, Q, k: classify_neighbors(X, labels, Q, 1),
            ),
        ],
    ),
    Exercise(
        "accuracy",
        lambda rng: [
            {
                "predicted": (p := rng.choice([-1, 1], n)),
                "true": p * np.where(np.arange(n) < k, -1, 1),
            }
            for n, k in [(4, 1), (7, 0), (96, 11)]
        ],
        accuracy,
        [
            Mistake("a share, not a percentage", "Multiply by 100.", lambda p, t: np.mean(p == t)),
            Mistake(
                "the error rate",
                "Count the labels that agree.",
                lambda p, t: 100 - accuracy(p, t),
            ),
        ],
    ),
    Exercise(
        "nearest_points",
        lambda rng: [{k: c[k] for k in ("points", "queries")} for c in search_cases(rng)],
        nearest_points,
        [
            Mistake(
                "the distances in place of the indices",
                "min gives the value, and argmin its place.",
                lambda P, Q: cdist(Q, P).min(axis=1),
            ),
            Mistake(
                "the city-block distance",
                "Square the differences before you add them.",
                lambda P, Q: cdist(Q, P, "cityblock").argmin(axis=1),
            ),
        ],
    ),
    Exercise(
        "build_tree",
        build_cases,
        build_tree,
        [
            Mistake(
                "every cut is at the median",
                "The midpoint lies halfway between the node's extremes.",
                lambda P, axis, split: build_tree(P, axis, "median"),
            ),
            Mistake(
                "every cut is at the midpoint",
                "The median has half of the points on each side.",
                lambda P, axis, split: build_tree(P, axis, "midpoint"),
            ),
            Mistake(
                "the axes always alternate",
                "With 'variance', each node looks at its own points.",
                lambda P, axis, split: build_tree(P, "alternate", split),
            ),
        ],
        read=list_cuts,
        judge=judge_tree,
    ),
    Exercise(
        "tree_search",
        search_cases,
        tree_search,
        [
            Mistake(
                "no backtracking",
                "The nearest point can lie just across a cut from the query's leaf.",
                lambda tree, P, Q: faulty_search(tree, P, Q, lambda gap, best: False),
            ),
            Mistake(
                "a plain gap compared with a squared distance",
                "It fails only where distances are below 1. Square both sides, or neither.",
                lambda tree, P, Q: faulty_search(tree, P, Q, lambda gap, best: gap < best),
            ),
            Mistake(
                "a squared gap compared with a plain distance",
                "It fails only where distances are above 1. Square both sides, or neither.",
                lambda tree, P, Q: faulty_search(
                    tree, P, Q, lambda gap, best: gap**2 < np.sqrt(best)
                ),
            ),
        ],
        rule=searches_the_tree,
    ),
]
