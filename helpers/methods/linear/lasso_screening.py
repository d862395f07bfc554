"""The LASSO's path for a very wide X, most of whose columns are nowhere near joining.

Each corner costs a product with every column that is watched. So walk in stages: watch only the
likely columns, then check the others all at once, and repeat the stage if one was missed. Weights
at which no correlation exceeds γ are optimal however they were found, so the path stays exact.
"""

import numpy as np

from ..arguments import Array, Indices, Mask
from .active_set import NOISE, ActiveSet
from .lasso_walk import walk

STAGE = 50  # corners: enough to repay the check, and no great loss if they must be repeated
FIRST_STAGE = 4  # the first columns to join move all the correlations most, so start with less
RIVALS = 300  # inactive columns to watch: with six for each corner, few stages miss one


def repays_stages(X: Array) -> bool:
    """Whether most columns could go unwatched, and a product with them takes over 0.1 ms."""
    return X.shape[1] > 4 * (len(X) + RIVALS) and X.size > 400_000


def walk_in_stages(start: ActiveSet, gammas: Array) -> Array:
    """A row of weights for each of the rising `gammas`. `start` is empty, and has all of X."""
    X, active, top = start.X, start, np.inf
    correlations: Array = abs(start.c[0])
    path, watched = np.zeros((len(gammas), X.shape[1])), np.arange(X.shape[1])
    while len(waiting := gammas[gammas < top]):
        chosen = watched[active.columns[: active.size]]
        length = min(FIRST_STAGE + active.size, STAGE)
        watched = np.union1d(chosen, likeliest(correlations, start.lengths, active.size + RIVALS))
        while True:
            trial = active.copy_for(X[:, watched], watched.searchsorted(chosen))
            stops, weights = walk(trial, waiting, top, length)
            correlations, missed = scan_columns(start, trial, stops, weights)
            missed[watched] = False
            if not missed.any():
                break
            watched = np.union1d(watched, np.flatnonzero(missed))
        active, top = trial, stops[0]
        path[gammas.searchsorted(top) : len(waiting), watched] = weights[1:]
    return path


def likeliest(correlations: Array, lengths: Array, count: int) -> Indices:
    """The columns that the smallest move of the residuals would bring level with the leader."""
    with np.errstate(all="ignore"):  # a column of zeros comes last, as infinity or NaN
        moves = (correlations.max() - correlations) / lengths
    return moves.argpartition(count)[:count]


def scan_columns(
    start: ActiveSet, trial: ActiveSet, gammas: Array, weights: Array
) -> tuple[Array, Mask]:
    """The size of each column's correlation at the first γ, and whether it may reach any γ."""
    bends = np.diff(np.sign(weights), axis=0).any(axis=1)
    # What holds at both ends of a straight piece holds between them.
    ends = np.append(True, bends) | np.append(bends, True)
    gammas, weights = gammas[ends], weights[ends]
    correlations = abs((start.y - weights @ trial.X.T) @ start.X)
    blur = start.noise + np.outer(NOISE * abs(weights) @ trial.lengths, start.lengths)
    return correlations[0], (correlations + blur >= gammas[:, None]).any(axis=0)
