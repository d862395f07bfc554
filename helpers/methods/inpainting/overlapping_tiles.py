"""Cover the missing pixels with overlapping tiles, and blend predictions without seams."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arguments import Array, Mask
from ..pairs import blocks

OVERLAP = 0.4  # of a step: enough to hide the seams, and each pixel is predicted about twice


class Tiles:
    """Squares that start every `step` pixels. Only those with a missing pixel are kept.

    They are sorted by their count of missing pixels, so that the tiles of a block are alike.
    A tile's centre is the mean place of those pixels.
    """

    def __init__(self, missing: Mask, step: int) -> None:
        overlap = round(OVERLAP * step)
        side = step + overlap
        self.grid = np.argwhere(np.ones((side, side)))  # a tile's pixels, from its corner
        ramps = np.minimum(self.grid + 1, side - self.grid) / (overlap + 1)
        self.window = ramps.clip(max=1).prod(axis=1)  # those over one pixel sum to 1

        needed = padded = np.pad(missing, (overlap, side - 1))
        for _ in "rows", "columns":
            needed = np.ascontiguousarray(sliding_window_view(needed, side, 0)[::step].any(2).T)
        masks = sliding_window_view(padded, (side, side))[::step, ::step][needed]
        masks = masks.reshape(-1, side**2)
        counts = np.count_nonzero(masks, axis=1)
        order = np.argsort(counts, kind="stable")
        self.counts, self.corners = counts[order], np.argwhere(needed)[order] * step - overlap
        self.centres = self.corners.astype(float)
        self.places = np.empty(masks.shape, np.uint16)  # in the grid, the missing pixels first
        for block in blocks(len(masks), side**2):
            mask = masks.take(order[block], axis=0)
            self.places[block] = np.argsort(~mask, axis=1, kind="stable")
            weights = mask * self.window
            self.centres[block] += weights @ self.grid / weights.sum(axis=1, keepdims=True)

    def offsets(self, block: slice) -> Array:
        """The missing pixels from each corner, (tiles, pixels, 2), padded to the same count."""
        places = self.places[block, : self.counts[block][-1]]
        return self.grid.astype(np.float32).take(places, axis=0)

    def blend(self, block: slice, predictions: Array, picture: Array) -> None:
        """Add to the picture its share of the (tiles, pixels, channels) values at the offsets."""
        _, width, channels = picture.shape
        real = np.arange(predictions.shape[1]) < self.counts[block, None]
        places = self.places[block, : predictions.shape[1]][real]
        starts = np.repeat(self.corners[block] @ [width, 1], self.counts[block])
        pixels, shares = starts + (self.grid @ [width, 1]).take(places), self.window.take(places)
        for i, channel in enumerate(picture.reshape(-1, channels).T):
            np.add.at(channel, pixels, shares * predictions[..., i][real])
