"""Cut out the parts of a picture that hold the missing pixels, so that the rest costs nothing."""

from collections.abc import Iterator

import numpy as np

from ..arguments import Mask

Box = tuple[slice, slice]
SET_UP = 150**2  # starting on a patch costs about as much as this many pixels


def cut_patches(known: Mask, margin: int, longest: float = np.inf) -> Iterator[tuple[Box, Mask]]:
    """Boxes, each with the mask of its share of the missing pixels, which lie `margin` inside it.

    A share is halved whenever that saves work, or if it spans more than `longest` pixels.
    """
    missing = ~known

    def widened(core: Box) -> Box:
        rows, columns = (slice(max(s.start - margin, 0), s.stop + margin) for s in core)
        return rows, columns

    def cost(cores: list[Box]) -> int:
        return sum(known[widened(core)].size + SET_UP for core in cores)

    def cover(box: Box) -> list[Box]:
        marked = [s.start + np.flatnonzero(missing[box].any(1 - i)) for i, s in enumerate(box)]
        if not len(marked[0]):
            return []
        (top, bottom), (left, right) = ((int(m[0]), int(m[-1]) + 1) for m in marked)
        core = rows, columns = slice(top, bottom), slice(left, right)
        length = max(bottom - top, right - left)
        if length <= longest and (length <= 2 * margin or known[core].size <= SET_UP):
            return [core]
        if length == bottom - top:
            cut = top + length // 2
            halves = cover((slice(top, cut), columns)) + cover((slice(cut, bottom), columns))
        else:
            cut = left + length // 2
            halves = cover((rows, slice(left, cut))) + cover((rows, slice(cut, right)))
        return halves if length > longest or cost(halves) < cost([core]) else [core]

    for core in cover((slice(0, known.shape[0]), slice(0, known.shape[1]))):
        box = widened(core)
        share = np.zeros(known[box].shape, bool)
        inner = tuple(slice(c.start - b.start, c.stop - b.start) for c, b in zip(core, box))
        share[inner] = missing[core]
        yield box, share
