"""What every inpainting method shares: checked arguments, and ways to score the result."""

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import Array, Mask, Seed, as_floats, positive, within_limit
from ..linear.scoring import rmse

MAX_PIXELS = 52_000_000


def as_mask(known: ArrayLike) -> Mask:
    """Booleans, from those or from a mask of two values, such as 0 and 255, in grey or colour."""
    mask = np.asarray(known)
    within_limit("known", int(np.prod(mask.shape[:2])), MAX_PIXELS, "pixels")
    if mask.dtype != bool:
        if mask.dtype.kind not in "iu":
            mask = as_floats("known", mask)
        marks = mask[mask != 0]
        if (marks != marks[:1]).any():
            raise ValueError("known must be a mask, such as image != 0, but holds many values")
    if mask.shape[2:] == (4,):  # opacity alone marks nothing
        mask = np.logical_and(mask[..., :3], mask[..., 3:])
    return np.asarray(mask.any(axis=2) if mask.ndim == 3 else mask, bool)


def white_level(name: str, image: ArrayLike) -> int:
    """Whether a picture is on a scale of 0–1, 0–255 or 16 bits. A fill may overshoot a little."""
    values, kind = as_floats(name, image), np.asarray(image).dtype
    if kind.kind in "fb" and values.max() <= 1.5:
        return 1
    if kind != np.uint16 and np.mean(values > 300) > 0.3:
        raise ValueError(f"{name} is on no usual scale: use 0–1, 0–255, or the type uint16")
    return 65535 if kind == np.uint16 and values.max() > 255 else 255


def as_image(image: ArrayLike, known: ArrayLike) -> tuple[Array, Mask]:
    """A float copy of the image, (height, width[, channels]), with its boolean mask.

    Until they are filled, its missing pixels repeat a known one. So it has their range.
    """
    known = np.ascontiguousarray(as_mask(known))
    given, image = image, as_floats("image", image, finite=False)
    if image.ndim not in (2, 3):
        raise ValueError(f"image must be (height, width[, channels]), but has shape {image.shape}")
    if known.shape != image.shape[:2]:
        raise ValueError(f"known has shape {known.shape}, but the image has {image.shape[:2]}")
    if not known.any():
        raise ValueError("known marks no pixel as known, so there is nothing to learn from")
    if np.may_share_memory(image, given) or not image.flags.c_contiguous:
        image = image.copy()
    pixels = image.reshape(known.size, -1)
    pixels[np.flatnonzero(~known)] = pixels[known.argmax()]
    if not np.isfinite([image.min(), image.max()]).all():
        raise ValueError("image contains NaN or infinity among its known pixels")
    return image, known


def channel_ranges(picture: Array) -> tuple[Array, Array]:
    """The least and the greatest value of each channel. Rows first is many times quicker."""
    return picture.min(axis=0).min(axis=0), picture.max(axis=0).max(axis=0)


def scatter(values: Array, known: Mask) -> Array:
    """A picture with these values at the known pixels and zero elsewhere."""
    picture = np.zeros(known.shape)
    picture[known] = values
    return picture


def hold_out(known: ArrayLike, share: float = 0.2, rng: Seed = 0) -> tuple[Mask, Mask]:
    """Split the known pixels at random into a mask to fit on and a mask to test on."""
    pixels = np.flatnonzero(known := as_mask(known))
    count = round(share * len(pixels))
    if not 0 < count < len(pixels):
        raise ValueError(f"a share of {share} of {len(pixels)} known pixels leaves one side empty")
    held = np.zeros(known.shape, bool)
    held.flat[np.random.default_rng(rng).choice(pixels, count, replace=False)] = True
    return known & ~held, held


def psnr(image: ArrayLike, truth: ArrayLike, peak: float | None = None) -> float:
    """Peak signal-to-noise ratio in decibels. Halving the RMSE adds 6 dB."""
    error = rmse(image, truth)
    peak = white_level("truth", truth) if peak is None else positive("peak", peak)
    return float(20 * np.log10(peak / error)) if error else np.inf
