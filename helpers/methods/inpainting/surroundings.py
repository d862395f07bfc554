"""The known pixels that matter: those around the damage."""

import numpy as np

from ..arguments import Mask

BAND = 3  # pixels around the damage in which slopes are read; farther edges may have turned


class Surroundings:
    """Flat indices into the picture. A square of 2×2 pixels goes by its first pixel.

    `gaps` are the missing pixels, and `rim` the known ones that touch one. The rim screens off
    what lies behind it. `squares` are those in and around the damage, and `intact` those of
    them without a missing pixel. `seen` is the share of the rim that is in an intact square:
    near 1 for scratches and holes, and near 0 if the known pixels are few and scattered.
    """

    def __init__(self, known: Mask) -> None:
        missing, width = ~known, known.shape[1]
        self.gaps, near = np.flatnonzero(missing), grown(missing, 1)
        self.rim = np.flatnonzero(near & known)
        near = grown(near, BAND - 1)
        near[-1] = near[:, -1] = False
        self.squares = np.flatnonzero(near)
        for down, across in np.ndindex(2, 2):
            near[:-1, :-1] &= known[down:, across:][: len(known) - 1, : width - 1]
        self.intact = np.flatnonzero(near)
        touching = [near.take(self.rim - i, mode="wrap") for i in (0, 1, width, width + 1)]
        self.seen = float(np.any(touching, axis=0).mean())


def grown(mask: Mask, pixels: int) -> Mask:
    """The mask with a border of this width around all that it marks."""
    mask = mask.copy()
    for view in [mask, mask.T] * pixels:
        view[1:] |= view[:-1]
        view[:-1] |= view[1:]
    return mask
