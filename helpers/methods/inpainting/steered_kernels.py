"""Inpainting with kernels that follow the edges.

The constants here and in the files that it uses gave the best PSNR for their time on the tuning
pictures that docs/benchmarks.md names. The benchmark judges them on other pictures.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import map_coordinates
from scipy.spatial import KDTree

from ..arguments import Array, Indices, Mask, Progress
from ..pairs import CACHE, blocks
from ..threads import one_thread
from .edge_directions import steer, survey
from .images import as_image, channel_ranges
from .overlapping_tiles import Tiles
from .surroundings import Surroundings
from .tile_ridge import local_ridge

NEIGHBOURS = 24  # known pixels that each tile is fitted to; the time grows with their square
REDRAFTS = 3.2  # times the share of the rim that shows no slope; each gains less than the last
DEEP = 2.5  # spacings from any known pixel: there, all neighbours lie on one side
SHRINK = 4  # times smaller is the picture that fills those; most holes are shallow in it
FAR = 8  # spacings: a pixel beyond tells a tile nothing, and costs digits
POWERS = 0.5, 1.8  # of the kernel −rᵖ: a lower one is spiky, and at 2 its matrix is singular
BATCH = 1024  # tiles fitted at once: fewer make more calls, and more leave the cache


@one_thread()
def inpaint(image: ArrayLike, known: ArrayLike, progress: Progress = iter) -> Array:
    """The best reconstruction that we can make of a grey or colour image, with nothing to tune.

    It keeps the known pixels, and stays within their range. `progress` may wrap the loops
    over the work in a progress bar, as `tqdm` does.
    """
    filled, known = as_image(image, known)
    if not known.all():
        picture = np.atleast_3d(filled)
        low, high = channel_ranges(picture)
        reconstruct(picture, known, progress)
        rows = picture.reshape(len(picture), -1)  # long rows are clipped far faster than pixels
        rows.clip(np.tile(low, known.shape[1]), np.tile(high, known.shape[1]), out=rows)
    return filled


def reconstruct(picture: Array, known: Mask, progress: Progress) -> None:
    """Fill the picture in place, by one small kernel ridge model for each tile.

    The kernels are steered by the slopes that the known pixels show. Where those show few,
    the result is only a draft, whose slopes steer the next one.
    """
    around, pixels = Surroundings(known), picture.reshape(known.size, -1)
    values = pixels.take(around.rim, axis=0)
    origin = values[0].copy()
    unit = abs(values - origin).max() or 1
    values = ((values - origin) / unit).astype(np.float32)
    tree = indexed(np.column_stack(np.divmod(around.rim, known.shape[1])))
    spacing, smoothness = survey(tree, values, len(around.gaps))
    power = 0.45 + 0.9 * smoothness  # a little smoother than the data, whose noise looks rough
    blur = float(np.clip(smoothness - 1.3, 0, 0.6))  # above 0 only if nothing is in sharp focus
    # A tile must lie well within its neighbours, which reach farther if strung along a rim.
    step = int(np.clip(round((1.5 + around.seen) * spacing), 3, 32))
    tiles = Tiles(~known, step)
    shallow = max(DEEP * spacing, 1.5 * SHRINK)  # any deeper point lies in an empty coarse cell
    depth, _ = tree.query(tiles.centres, distance_upper_bound=shallow)
    if len(deep := tiles.centres[np.isinf(depth)]):
        pixels[around.gaps] = 0
        borrowed = (coarse_values(picture, known, deep, progress) - origin) / unit
        values = np.vstack([values, borrowed], dtype=np.float32)
        tree = indexed(np.vstack([tree.data, deep]))
    batches = blocks(len(tiles.centres), 1, BATCH)
    nearest = [neighbours(tree, tiles.centres[batch], FAR * spacing) for batch in batches]
    points, corners = tree.data.astype(np.float32), tiles.corners[:, None].astype(np.float32)

    def fit(squares: Indices) -> None:
        steering = steer(picture, step, blur, squares).at(tiles.centres / step)
        maps = (steering.maps() / spacing).astype(np.float32)
        # Along a clear edge the picture is smoother.
        powers = (power + 0.6 * (steering.coherence() - 0.5)).clip(*POWERS).astype(np.float32)
        pixels[around.gaps] = 0
        for batch, near in zip(progress(batches), nearest):
            X = (points.take(near, axis=0) - corners[batch]) @ maps[batch]
            model = local_ridge(X, values.take(near, axis=0), powers[batch], 1.3 * blur)
            for part in blocks(len(near), near.shape[1] * tiles.counts[batch][-1], 2 * CACHE):
                block = slice(batch.start + part.start, batch.start + part.stop)
                tiles.blend(block, model.predict(part, tiles.offsets(block) @ maps[block]), picture)
        pixels[around.gaps] = origin + unit * pixels.take(around.gaps, axis=0)

    fit(around.intact)
    for _ in range(int(REDRAFTS * (1 - around.seen))):
        fit(around.squares)


def indexed(points: ArrayLike) -> KDTree:
    """The tree that is quickest to build. Pixels are spread too evenly to need a better one."""
    return KDTree(points, leafsize=16, balanced_tree=False, compact_nodes=False)


def neighbours(tree: KDTree, centres: Array, reach: float) -> np.ndarray:
    """The nearest few points to each centre. The very nearest stands in for any out of reach."""
    ranks = range(1, min(NEIGHBOURS, tree.n) + 1)
    _, index = tree.query(centres, ranks, distance_upper_bound=reach)
    return np.where(index < tree.n, index, index[:, :1]).astype(np.int32)


def coarse_values(picture: Array, known: Mask, places: Array, progress: Progress) -> Array:
    """The values at `places` according to a smaller picture, in which holes are less deep.

    The picture must be zero where it is not known.
    """
    counts = cell_sums(known.astype(np.uint8))
    small = cell_sums(picture) / np.maximum(counts, 1)[..., None]
    reconstruct(small, counts > 0, progress)
    at = (places.T - (SHRINK - 1) / 2) / SHRINK
    channels = [map_coordinates(c, at, order=1, mode="nearest") for c in np.moveaxis(small, 2, 0)]
    return np.stack(channels, -1)


def cell_sums(field: np.ndarray) -> np.ndarray:
    """The sums over cells of SHRINK × SHRINK pixels."""
    sums = np.zeros_like(field[::SHRINK, ::SHRINK])
    for down, across in np.ndindex(SHRINK, SHRINK):
        part = field[down::SHRINK, across::SHRINK]
        sums[: part.shape[0], : part.shape[1]] += part
    return sums
