"""Gaussian sums over a pixel grid, in time proportional to the number of pixels."""

from collections.abc import Callable

import numpy as np

from ...textbook.lesson02_inpainting import gaussian
from ..arguments import Array, positive
from ..pairs import blocks

BLOCK_ROWS = 24  # more rows multiply more zeros, and fewer make more calls
WIDE = 5  # from this σ on, the way through a coarse grid is the shorter one


class Band:
    """The matrix of height · gaussian((outputsᵢ − inputsⱼ)², σ), for sorted coordinates.

    Entries beyond `radius` are left out. The rest lie near the diagonal and are kept as
    a few small dense blocks, which multiply far faster than a sparse matrix does.
    """

    def __init__(
        self, outputs: Array, inputs: Array, sigma: float, radius: float, height: float = 1
    ) -> None:
        self.size = len(outputs)
        self.blocks = []
        for rows in blocks(self.size, 1, BLOCK_ROWS):
            ends = outputs[rows][[0, -1]] + [-radius, radius + 1e-9]
            columns = slice(*np.searchsorted(inputs, ends))
            gap = outputs[rows, None] - inputs[columns]
            within = abs(gap) <= radius
            self.blocks.append((rows, columns, height * within * gaussian(gap**2 * within, sigma)))

    def times(self, A: Array, out: Array | None = None) -> Array:
        """This matrix times A."""
        out = np.empty((self.size, A.shape[1])) if out is None else out
        for rows, columns, block in self.blocks:
            np.matmul(block, A[columns], out=out[rows])
        return out


class Blur:
    """The map grid → down · grid · acrossᵀ: a 2-D Gaussian is a product of two 1-D ones.

    Each call overwrites the last call's result. Fresh memory would cost as much as the sums.
    """

    def __init__(self, down: Band, across: Band) -> None:
        self.down, self.across = down, across
        self.halfway: Array | None = None
        self.result = np.empty((down.size, across.size))

    def __call__(self, grid: Array) -> Array:
        self.halfway = self.down.times(grid, self.halfway)
        self.across.times(self.halfway.T, self.result.T)
        return self.result


def pixel_width(sigma: float) -> float:
    """On pixels, a σ beyond these bounds acts like the bound, but its square may not exist."""
    return min(max(positive("sigma", sigma), 1e-3), 1e20)


def bump_bands(size: int, sigma: float, reach: float) -> tuple[Band, Band]:
    """From a coarse row of bumps up to `size` pixels, and down again.

    Gaussians of width σ/√2 multiply to one of width σ. So up · down is the kernel, to within
    its value at reach · σ, and a wide kernel needs few bumps.
    """
    width, spacing, margin = sigma / np.sqrt(2), np.pi * sigma / reach, reach * sigma / 2
    pixels, bumps = np.arange(float(size)), np.arange(-margin, size - 1 + margin + spacing, spacing)
    height = np.sqrt(spacing / (width * np.sqrt(np.pi)))  # gives each pixel's features length 1
    shape = width, reach * width, height
    return Band(pixels, bumps, *shape), Band(bumps, pixels, *shape)


def pixel_blur(shape: tuple[int, ...], sigma: float, reach: float) -> Callable[[Array], Array]:
    """The blur of an image of this shape onto its own pixels, followed out to reach · σ."""
    if sigma > WIDE:
        ups, downs = zip(*(bump_bands(size, sigma, reach) for size in shape))
        up, down = Blur(*ups), Blur(*downs)
        return lambda grid: up(down(grid))
    rows, columns = np.arange(float(shape[0])), np.arange(float(shape[1]))
    return Blur(*(Band(axis, axis, sigma, reach * sigma) for axis in (rows, columns)))
