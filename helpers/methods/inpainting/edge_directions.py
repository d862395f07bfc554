"""What the data say about the right kernel: how rough the picture is, and where its edges run."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates
from scipy.spatial import KDTree

from ..arguments import Array, Indices
from ..pairs import blocks

SURVEYED = 200, 4000  # known pixels: one for 30 missing ones, so that it costs a tenth of a fit
RING = 18  # neighbours of each, about two and a half spacings' worth
WINDOW = 0.9  # in steps: a narrower mean follows noise, and a wider one misses bends
FAINT = 0.1  # of the mean edge energy; below it a direction is taken for noise
MOST_STRETCH = 14  # a longer kernel would run off a curved edge


class Steering(NamedTuple):
    """The structure tensor (yy, xy, xx) at some places, in units of the mean edge energy.

    It is the local mean of ∇f ∇fᵀ. Its leading eigenvector points across the edge, and the
    gap between its eigenvalues says how clear the edge is.
    """

    tensor: Array
    blur: float

    def at(self, places: Array) -> "Steering":
        """From a grid to places (n, 2) between its points."""
        parts = [map_coordinates(part, places.T, order=1, mode="nearest") for part in self.tensor]
        return Steering(np.array(parts), self.blur)

    def coherence(self) -> Array:
        """How clear the direction is, from 0 to 1."""
        yy, xy, xx = self.tensor
        return np.hypot((yy - xx) / 2, xy) / ((yy + xx) / 2 + FAINT)  # eigenvalues: mean ± gap

    def maps(self) -> Array:
        """2×2 matrices A. The steered length of an offset (down, across) is ‖offset · A‖."""
        (yy, xy, xx), coherence = self.tensor, self.coherence()
        ratio = (1 + coherence) / (1 - coherence).clip(1e-6)  # of the two eigenvalues
        stretch = np.minimum(ratio**0.8, MOST_STRETCH)  # 0.8: a draft exaggerates
        angle, s = np.arctan2(2 * xy, yy - xx) / 2, np.sqrt(stretch ** (1 - 1.5 * self.blur))
        cos, sin = np.cos(angle), np.sin(angle)
        return np.stack([cos * s, -sin / s, sin * s, cos / s], -1).reshape(*s.shape, 2, 2)


def survey(tree: KDTree, values: Array, missing: int) -> tuple[float, float]:
    """The spacing of the known pixels, and the exponent p in (Δ value)² ∝ distanceᵖ.

    p is near 0 for pure noise, 1 for sharp edges, and 2 for a smooth surface.
    """
    count = min(tree.n, int(np.clip(missing // 30, *SURVEYED)))
    sample = np.linspace(0, tree.n - 1, count).astype(int)
    distance, index = tree.query(tree.data[sample], range(2, RING + 2))
    # Tiles must suit the denser parts, so take the lower quartile, whose ring is a fifth smaller.
    spacing = np.sort(distance[:, -1])[count // 4] * np.sqrt(np.pi / (0.8 * RING))
    # Specks of damage may lie far apart, but the pixels around each are as close as ever.
    spacing = min(spacing, 1.5 * np.sqrt(1 + missing / tree.n))
    close = distance < 4 * spacing  # the others belong to another speck
    ranks = np.count_nonzero(close.sum(axis=0) >= 8)
    if ranks < 5:  # too few to measure: assume ordinary edges
        return spacing, 1.0
    distance, index, close = distance[:, :ranks], index[:, :ranks], close[:, :ranks]
    changes = values.take(index, axis=0, mode="clip") - values[sample, None]
    squares = np.einsum("ijc,ijc->ij", changes, changes) + 1e-12
    x, y = (np.log(part.mean(axis=0, where=close)) for part in (distance, squares))
    return spacing, float(np.polyfit(x, y, 1, w=close.mean(axis=0))[0])


def steer(draft: Array, step: int, blur: float = 0, squares: Indices | None = None) -> Steering:
    """Read the edge directions off a (height, width, channels) draft, every `step` pixels.

    Slopes are taken on squares of 2×2 pixels: on all, or on those whose first pixels have these
    flat indices. A blurry picture (`blur` up to 0.6) is averaged more widely and steered less.
    """
    height, width, _ = draft.shape
    if squares is None:
        squares = np.arange(height * width).reshape(height, width)[:-1, :-1].ravel()
    products, half = slope_products(draft, squares), (step + 1) // 2
    sums = np.zeros((4, (height + half) // step + 1, (width + half) // step + 1), np.float32)
    if (energy := products[0] + products[2]).any():
        weight = (energy / energy.mean() + FAINT) ** -0.3  # lets faint edges count too
        products *= weight / np.mean(weight * energy / 2)
        for block in blocks(len(squares), 1):
            row, column = np.divmod(squares[block], width)
            cells = (row + half) // step * sums.shape[2] + (column + half) // step
            for total, part in zip(sums, [*products[:, block], np.ones(len(cells))]):
                np.add.at(total.ravel(), cells, part.astype(np.float32))
    sums = gaussian_filter(sums, WINDOW + 2 * blur, axes=(1, 2))
    # One more square, a flat one, keeps the kernel round where there is next to no evidence.
    return Steering(sums[:3] / (sums[3] + 1), blur)


def slope_products(draft: Array, squares: Indices) -> Array:
    """Rows dy², dy·dx and dx², summed over the channels."""
    _, width, channels = draft.shape
    pixels, products = draft.reshape(-1, channels), np.empty((3, len(squares)))
    for block in blocks(len(squares), 4 * channels):
        a, b, c, d = (pixels.take(squares[block] + i, axis=0) for i in (0, 1, width, width + 1))
        dy, dx = (c + d) - (a + b), (b + d) - (a + c)
        for row, pair in zip(products, [(dy, dy), (dy, dx), (dx, dx)]):
            row[block] = np.einsum("ic,ic->i", *pair)
    return products
