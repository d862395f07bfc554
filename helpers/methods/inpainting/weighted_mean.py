"""Inpainting by a kernel-weighted mean of the known pixels."""

import numpy as np
from numpy.typing import ArrayLike

from ...textbook.lesson02_inpainting import gaussian
from ..arguments import Array
from ..pairs import CACHE
from ..threads import one_thread
from .gaussian_sums import pixel_blur, pixel_width
from .images import as_image
from .patches import cut_patches

NEGLIGIBLE = 25  # a weight of e⁻²⁵ times the nearest pixel's changes no mean
SAFE = 300  # a product of two factors within e^±300 neither overflows nor underflows


@one_thread()
def inpaint_nadaraya_watson(image: ArrayLike, known: ArrayLike, sigma: float = 1.5) -> Array:
    """Fill the unknown pixels with Σ yᵢκᵢ / Σ κᵢ, equation (11). Finite for every σ > 0."""
    filled, known = as_image(image, known)
    picture, sigma = np.atleast_3d(filled), pixel_width(sigma)
    # In units of σ: 9 to make the weights negligible, and 8 pixels to cross an ordinary gap.
    reach = min(9 + 8 / sigma, 26)  # beyond 26, a product of two weights underflows
    far, nearby = np.zeros((2, *known.shape), bool)
    for box, wanted in cut_patches(known, int(reach * sigma) + 1):
        blur, nearby[box] = pixel_blur(wanted.shape, sigma, reach), known[box]
        total = blur(known[box].astype(float)).copy()  # Σ κᵢ
        close = wanted & (total > 1e9 * np.exp(-(reach**2) / 2))  # nothing beyond reach matters
        far[box] |= wanted & ~close
        for channel in np.moveaxis(picture[box], 2, 0):
            np.divide(blur(channel * known[box]), total, out=channel, where=close)
    if far.any():
        shifted_means(picture, np.array(np.nonzero(nearby)), np.array(np.nonzero(far)), sigma)
    return filled


def shifted_means(picture: Array, points: np.ndarray, queries: np.ndarray, sigma: float) -> None:
    """Fill pixels whose weights would all underflow. Both sets of pixels have the shape (2, n).

    The queries are halved until they see few of the points, or see them all from one side.
    """
    low, high = queries.min(axis=1, keepdims=True), queries.max(axis=1, keepdims=True)
    centre, half = (low + high) / 2, (high - low) / 2
    squared = np.square(points - centre).sum(axis=0)
    # A query's offset u from the centre adds −2u·p to its squared distance from a point p, and
    # a constant. So measure p from the nearest point, and drop it if it is far for every u.
    excess, sideways = squared - squared.min(), points - points[:, [squared.argmin()]]
    swing = 2 * (half * abs(sideways)).sum(axis=0)
    matters = excess - swing < 2 * sigma**2 * NEGLIGIBLE
    points, excess, sideways = (a.compress(matters, axis=-1) for a in (points, excess, sideways))
    if points.shape[1] * queries.shape[1] <= CACHE or not half.any():
        squared = excess[:, None] - 2 * sideways.T @ (queries - centre)
        weights = gaussian(np.minimum(squared - squared.min(axis=0), 2 * sigma**2 * SAFE), sigma)
        picture[*queries] = (picture[*points].T @ weights / weights.sum(axis=0)).T
    elif swing[matters].max() < 2 * sigma**2 * SAFE:
        # Each weight is a product of one factor for the point, one for rows and one for columns.
        (rows, i), (columns, j) = (np.unique(axis, return_inverse=True) for axis in sideways)
        grids = np.zeros((picture.shape[2] + 1, len(rows), len(columns)))
        grids[-1, i, j] = gaussian(excess, sigma)
        grids[:-1, i, j] = grids[-1, i, j] * picture[*points].T
        down, across = (
            np.exp(np.outer(np.arange(-h, h + 1), p) / sigma**2)
            for h, p in zip(half[:, 0], (rows, columns))
        )
        sums = (down @ grids @ across.T)[:, *(queries - low)]
        picture[*queries] = (sums[:-1] / sums[-1]).T
    else:
        first = queries[half.argmax()] <= centre[half.argmax()]
        for part in first, ~first:
            shifted_means(picture, points, queries.compress(part, axis=1), sigma)
