"""The walk along the LASSO's path, from corner to corner."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from ..arguments import Array
from .active_set import ActiveSet, Piece


def walk(
    active: ActiveSet, gammas: Array, top: float = np.inf, length: float = np.inf
) -> tuple[Array, Array]:
    """Walk down from γ = `top` to the lowest of the rising `gammas`, or for `length` corners.

    Returns the γ at which it stopped followed by those that it passed, and the weights at each.
    """
    waiting = gammas.tolist()
    pieces: list[Piece] = []  # one for each γ that is passed
    for count, corner in enumerate(corners(active, top)):
        if passed := len(waiting) - bisect_left(waiting, corner):
            pieces += [active.piece()] * passed
            del waiting[-passed:]
        if not waiting or (count >= length and corner < top):  # ties alone are no progress
            break
    stops = np.append(max(corner, gammas[0]), gammas[len(waiting) :])
    return stops, weights_at(stops, [active.piece(), *reversed(pieces)], active.X.shape[1])


def weights_at(gammas: Array, pieces: list[Piece], d: int) -> Array:
    """A row of d weights for each γ, read off its piece."""
    rows = np.arange(len(gammas)).repeat([len(piece.columns) for piece in pieces])
    columns, signs, base, rate = map(np.concatenate, zip(*pieces))
    sizes, weights = base - gammas[rows] * rate, np.zeros((len(gammas), d))
    is_zero = sizes <= 1e-13 * abs(base)  # but for rounding
    weights[rows, columns] = np.where(is_zero, 0, signs * sizes)
    return weights


def corners(active: ActiveSet, corner: float) -> Iterator[float]:
    """The γ at which each straight piece ends. Until the next is asked for, `active` holds it."""
    bar = active.bars()
    for _ in range(100 * max(active.X.shape)):  # real paths have a few corners for each column
        w, c, k = active.w, active.c, active.size
        size, sign = abs(c[0]), np.sign(c[0])
        size[size <= bar] = 0
        joins = size / np.maximum(1 - sign * c[1], 1e-100)  # where a correlation reaches ±γ
        join, leave = joins.item(j := int(joins.argmax())), 0.0
        if k and w[0][w[0].argmin()] < 0:  # else every weight would last until γ = 0
            leaves = w[0] / np.where(w[1] < 0, w[1], -np.inf)  # where a shrinking weight reaches 0
            leave = leaves.item(i := int(leaves.argmax()))
        yield (corner := min(max(join, leave), corner))
        if leave > join:
            active.remove(i)
            bar = active.bars()
        else:
            active.add(j, float(sign[j]))
            bar[j] = np.inf  # either it is active now, or the active columns span it
    raise ValueError("X has so many tied columns that the LASSO path did not converge")
