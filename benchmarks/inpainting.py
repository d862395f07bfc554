"""`inpaint` against its peers, on photographs it was not tuned on, and how all the methods grow."""

from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
from numpy.typing import ArrayLike
from skimage import data, draw, restoration
from sklearn.datasets import load_sample_image

import helpers as h

from .measure import figure, header, peak_megabytes, row, timed

Damage = float | str
Fill = Callable[..., np.ndarray]

NAMES = ["brick", "chelsea", "coffee", "gravel", "hubble_deep_field", "immunohistochemistry"]
NAMES += ["page", "retina", "rocket", "text"]
SCATTERED: list[Damage] = [0.1, 0.5, 0.9, 0.99]
CLUSTERED: list[Damage] = ["scratches", "holes", "one diagonal scratch"]
SHAPES = {
    (4, 5000): SCATTERED,
    (5000, 4): SCATTERED,
    (64, 64): [*SCATTERED, *CLUSTERED, "one wide hole"],
    (300, 300): [*SCATTERED, *CLUSTERED, "one wide hole"],
    (1000, 1500): [0.9, 0.99, *CLUSTERED],  # with more missing, the peer takes minutes
}
GROWTH: list[tuple[Fill, dict[str, float], Damage, tuple[int, int]]] = [
    (h.inpaint_ridge, {}, 0.5, (4, 16_000)),
    (h.inpaint_ridge, {}, 0.5, (16_000, 4)),
    (h.inpaint_ridge, {}, "one diagonal scratch", (3000, 4000)),
    (h.inpaint_ridge, {"sigma": 10}, "one wide hole", (800, 800)),
    (h.inpaint_ridge, {"sigma": 30}, 0.001, (1000, 1000)),
    (h.inpaint_nadaraya_watson, {"sigma": 5}, "one wide hole", (800, 800)),
    (h.inpaint_nadaraya_watson, {}, "one wide hole", (2000, 2000)),
    (h.inpaint_nadaraya_watson, {}, "one diagonal scratch", (3000, 4000)),
    (h.inpaint_nadaraya_watson, {}, 0.001, (1000, 1000)),
    (h.inpaint_nadaraya_watson, {"sigma": 50}, 0.1, (1000, 1000)),
    (h.inpaint, {}, "one scratch", (3000, 4000)),
    (h.inpaint, {}, "one diagonal scratch", (3000, 4000)),
    (h.inpaint, {}, "one wide hole", (2000, 2000)),
    (h.inpaint, {}, 0.001, (1000, 1000)),
]


def photographs(side: int) -> dict[str, np.ndarray]:
    """The middle of each, in colour where it has any."""
    whole = {name: getattr(data, name)() for name in NAMES}
    whole |= {"flower": load_sample_image("flower.jpg"), "motorcycle": data.stereo_motorcycle()[0]}
    middles = {}
    for name, image in whole.items():
        top, left = (max(size - side, 0) // 2 for size in image.shape[:2])
        middles[name] = image[top : top + side, left : left + side].astype(float)
    return middles


def known_pixels(kind: Damage, shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """A share of the pixels at random, or all but the damage that is named."""
    if not isinstance(kind, str):
        return rng.random(shape) < kind
    known, (height, width) = np.ones(shape, bool), shape

    def scratch(start: ArrayLike, end: ArrayLike) -> None:
        rows, columns = draw.line(*np.append(start, end))
        for down, across in np.ndindex(4, 4):
            known[rows + down, columns + across] = False

    if kind == "one scratch":
        scratch((height // 2, width // 2), (height * 3 // 5, width * 3 // 5))
    elif kind == "one diagonal scratch":
        scratch((0, 0), (height - 4, width - 4))
    elif kind == "one wide hole":
        known[height // 4 : height * 3 // 4, width // 4 : width * 3 // 4] = False
    else:
        for _ in range(10):
            start, end = rng.integers(np.subtract(shape, 4), size=(2, 2))
            if kind == "holes":
                known[draw.disk(start, rng.integers(6, 18), shape=shape)] = False
            else:
                scratch(start, end)
    return known


def label(kind: Damage) -> str:
    if isinstance(kind, str):
        return f"all but {kind if kind.startswith('one') else f'10 {kind}'}"
    return f"{100 * kind:g}%"


def biharmonic(image: np.ndarray, known: np.ndarray) -> np.ndarray:
    return restoration.inpaint_biharmonic(image, ~known, channel_axis=2 if image.ndim > 2 else None)


def frequency_selective(image: np.ndarray, known: np.ndarray) -> np.ndarray:
    """OpenCV's FSR_FAST. It wants bytes, with the colours in the order blue, green, red."""
    import cv2  # only here, as the tests use this file's masks and do not install OpenCV

    given = (np.atleast_3d(image)[..., ::-1] * known[..., None]).astype(np.uint8)
    filled = np.zeros_like(given)
    cv2.xphoto.inpaint(given, known.astype(np.uint8), filled, cv2.xphoto.INPAINT_FSR_FAST)
    return filled[..., ::-1].reshape(image.shape)


def contest(
    peer: Fill, images: dict[str, np.ndarray], kind: Damage, rng: np.random.Generator
) -> tuple[dict[str, float], list[float]]:
    """The gain in dB of `inpaint` over the peer on each picture, and its speed-ups."""
    gains, speed_ups = {}, []
    for name, image in images.items():
        known = known_pixels(kind, image.shape[:2], rng)
        (slow, theirs), (quick, ours) = (
            timed(partial(fill, image, known), 0.1) for fill in (peer, h.inpaint)
        )
        gains[name] = h.psnr(ours, image, 255) - h.psnr(theirs, image, 255)
        speed_ups.append(slow / quick)
    return gains, speed_ups


def quality(title: str, peer: Fill, side: int, kinds: list[Damage]) -> None:
    columns = "Mean gain (dB)", "Least gain", "Greatest gain", "Speed-up, median", "Least"
    header(f"Known pixels, against {title} on {side}×{side}", *columns)
    rng, images = np.random.default_rng(42), photographs(side)
    for kind in kinds:
        gains, speed_ups = contest(peer, images, kind, rng)
        order = sorted(gains, key=gains.__getitem__)
        row(
            label(kind),
            f"**{np.mean(list(gains.values())):+.2f}**",
            *(f"{gains[name]:+.2f} ({name})" for name in (order[0], order[-1])),
            f"{figure(median(speed_ups))}×",
            f"{figure(min(speed_ups))}×",
        )


def mirrored(image: np.ndarray, height: int, width: int) -> np.ndarray:
    """A picture of any shape, with as much detail in each pixel as this one."""
    part = image[:height, :width]
    padding = [(0, height - part.shape[0]), (0, width - part.shape[1]), (0, 0)]
    return np.pad(part, padding[: image.ndim], "reflect")


def shapes() -> None:
    header("Shape, against biharmonic", "Mean gain (dB)", "Speed-up, median", "Least", "With")
    rng, image = np.random.default_rng(43), data.coffee()[100:].astype(float)
    for (height, width), kinds in SHAPES.items():
        picture = {"coffee": mirrored(image, height, width)}
        gains, speed_ups = zip(*(contest(biharmonic, picture, kind, rng) for kind in kinds))
        ratios = [ratio for (ratio,) in speed_ups]
        row(
            f"{height:,}×{width:,}",
            f"{np.mean([gain['coffee'] for gain in gains]):+.2f}",
            *(f"{figure(ratio)}×" for ratio in (median(ratios), min(ratios))),
            f"{label(kinds[np.argmin(ratios)])} known",
        )


def growth() -> None:
    header("Call", "Known pixels", "Shape", "Seconds", "Peak MB", "Time ÷ that at a tenth the size")
    rng, image = np.random.default_rng(44), data.gravel().astype(float)
    for method, settings, kind, shape in GROWTH:
        # A strip grows in length alone.
        tenth = np.divide(shape, 10**0.5) if min(shape) > 4 else np.maximum(np.divide(shape, 10), 4)
        jobs = [
            partial(method, mirrored(image, *size), known_pixels(kind, size, rng), **settings)
            for size in (tuple(tenth.astype(int)), shape)
        ]
        small, large = (timed(job, 0.1)[0] for job in jobs)
        row(
            f"`{method.__name__}`" + "".join(f", σ = {sigma}" for sigma in settings.values()),
            label(kind),
            "{:,}×{:,}".format(*shape),
            figure(large),
            figure(peak_megabytes(jobs[1])),
            f"{large / small:.1f}×",
        )


def main() -> None:
    quality("biharmonic", biharmonic, 300, [0.05, 0.1, 0.2, 0.3, "scratches", "holes"])
    quality("FSR", frequency_selective, 100, [0.1, 0.3])  # it takes seconds even so
    shapes()
    growth()
