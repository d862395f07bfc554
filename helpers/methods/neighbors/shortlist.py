"""Rule out most points as neighbours, by rough distances from one matrix product.

‖x − q‖² = ‖x‖² − 2qᵀx + ‖q‖², and the last term is the same for all the points x. The terms cancel,
so rounding matters, but it has a bound: no true neighbour is ever ruled out.
"""

from collections.abc import Iterator

import numpy as np

from ..arguments import Array, Indices, Mask
from ..pairs import MEMORY, blocks

ORIGIN_SAMPLE = 30  # rows whose median is central enough
SINGLE_FEATURES = 4000  # with more, single precision's bound rules out too little
SINGLE_SQUARES = 1e-20, 1e30  # well inside its range of 1e±38
LAYERS = 32  # points in a group: with more, finding the groups' minima gets no quicker


def shortlists(X: Array, queries: Array, k: int, tied: float) -> Iterator[tuple[Indices, Mask]]:
    """Batches of query numbers, and for each query a mask over X that holds its k nearest points,
    and any others whose distance is within the share `tied` of theirs.

    Single precision is twice as fast. Only the queries that it leaves crowded get double.
    """
    sample = X[:: 1 + len(X) // ORIGIN_SAMPLE]
    origin, waiting = np.sort(sample, axis=0)[len(sample) // 2], np.ones(len(queries), bool)
    for precision in np.float32, np.float64:
        if not len(numbers := np.flatnonzero(waiting)):
            break
        is_single = precision is np.float32
        points, centers = (with_squares(A, origin, precision) for A in (X, queries[numbers]))
        if is_single and not suits_single(points, centers):
            continue
        for part in blocks(len(numbers), len(X), MEMORY):
            listed, crowded = within_reach(points, centers[part], k, tied)
            sharp = ~(crowded & is_single)
            if sharp.mean() < 0.5:  # these data need double precision, so do not do all twice
                break
            done = numbers[part][sharp]
            waiting[done] = False
            yield done, listed[sharp]


@np.errstate(over="ignore")  # suits_single will see it
def with_squares(X: Array, origin: Array, precision: type[np.floating]) -> Array:
    """Rows (x, ‖x‖²), with x measured from the origin, so that less will cancel."""
    rows = np.empty((len(X), X.shape[1] + 1), precision)
    x = np.subtract(X, origin, out=rows[:, :-1])
    rows[:, -1] = np.vecdot(x, x)
    return rows


def suits_single(points: Array, centers: Array) -> bool:
    low, high = SINGLE_SQUARES
    largest = max(points[:, -1].max(), centers[:, -1].max())
    return points.shape[1] <= SINGLE_FEATURES and low < largest < high


def within_reach(points: Array, centers: Array, k: int, tied: float) -> tuple[Mask, Mask]:
    """Each centre's shortlist, and whether it is so long that a sharper one would repay."""
    factors, squares = -2 * centers, centers[:, -1]
    factors[:, -1] = 1
    scores = factors @ points.T  # ‖x − q‖² − ‖q‖²
    # k groups each have a point within this reach, and their minima are quick to find.
    layers = min(1 + len(points) // (20 * k), LAYERS)  # few of the nearest share one of 20k groups
    groups = len(points) // layers
    minima = scores[:, : layers * groups].reshape(len(scores), layers, groups).min(axis=1)
    reach = np.partition(minima, k - 1)[:, k - 1]
    # Rounding moves a score by at most (d + 3)·eps·(‖x‖² + ‖q‖‖x‖), and ‖x‖ ≤ ‖q‖ + ‖x − q‖. The
    # margin covers that twice: a neighbour's score may be too high, and the reach too low.
    floats, terms = np.finfo(scores.dtype), points.shape[1] + 3
    share = max(8 * terms * floats.eps, 4 * tied)
    reach += share * (squares + abs(reach + squares)) + terms * floats.tiny
    # k groups are always within reach. Once a quarter are, measuring costs more than the product.
    crowded = np.count_nonzero(minima <= reach[:, None], axis=1) > 2 * k + groups / 4
    return scores <= reach[:, None], crowded
