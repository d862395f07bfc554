"""The quality of `inpaint` against biharmonic inpainting, on photographs it was not tuned on."""

from functools import partial

import numpy as np
from skimage import data, draw, restoration
from sklearn.datasets import load_sample_image

import helpers as h

from .measure import figure, header, row, timed

SIDE = 300
NAMES = ["brick", "chelsea", "coffee", "gravel", "hubble_deep_field", "immunohistochemistry"]
NAMES += ["page", "retina", "rocket", "text"]


def photographs() -> dict[str, np.ndarray]:
    """The middle of each, in colour where it has any."""
    whole = {name: getattr(data, name)() for name in NAMES}
    whole |= {"flower": load_sample_image("flower.jpg"), "motorcycle": data.stereo_motorcycle()[0]}
    middles = {}
    for name, image in whole.items():
        top, left = (max(size - SIDE, 0) // 2 for size in image.shape[:2])
        middles[name] = image[top : top + SIDE, left : left + SIDE].astype(float)
    return middles


def known_pixels(kind: float | str, shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    if not isinstance(kind, str):
        return rng.random(shape) < kind
    known = np.ones(shape, bool)
    for _ in range(10):
        start, end = rng.integers(np.subtract(shape, 4), size=(2, 2))
        if kind == "holes":
            known[draw.disk(start, rng.integers(6, 18), shape=shape)] = False
        else:
            rows, columns = draw.line(*start, *end)
            for down, across in np.ndindex(4, 4):
                known[rows + down, columns + across] = False
    return known


def main() -> None:
    header(
        "Known pixels", "Mean gain (dB)", "Least gain", "Greatest gain", "Speed-up, median", "Least"
    )
    rng = np.random.default_rng(42)
    kinds: list[float | str] = [0.05, 0.1, 0.2, 0.3, "scratches", "holes"]
    for kind in kinds:
        gains, speed_ups = {}, []
        for name, image in photographs().items():
            known, axis = known_pixels(kind, image.shape[:2], rng), -1 if image.ndim == 3 else None
            peer = partial(restoration.inpaint_biharmonic, image, ~known, channel_axis=axis)
            (slow, theirs), (quick, ours) = (
                timed(peer, 0.1),
                timed(partial(h.inpaint, image, known), 0.1),
            )
            gains[name] = h.psnr(ours, image) - h.psnr(theirs, image)
            speed_ups.append(slow / quick)
        order = sorted(gains, key=gains.__getitem__)
        row(
            f"all but 10 {kind}" if isinstance(kind, str) else f"{kind:.0%}",
            f"**{np.mean(list(gains.values())):+.2f}**",
            *(f"{gains[name]:+.2f} ({name})" for name in (order[0], order[-1])),
            f"{figure(float(np.median(speed_ups)))}×",
            f"{figure(min(speed_ups))}×",
        )
