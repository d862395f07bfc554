"""Random scenes of many kinds, with the truth to judge a search by."""

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw
from skimage.draw import disk, rectangle
from skimage.feature import canny

from helpers.methods.arguments import Array
from helpers.methods.circles.fitting import Circle
from helpers.textbook.lesson03_circles import arc_points

Scene = tuple[np.ndarray, Array, Array | float]  # the points, the true circles, and the tolerance
NOTHING = np.empty((0, 3))


def random_scene(seed: int) -> Scene:
    """1–6 circles and half arcs of 60–330 points, with 0–70% clutter, at any offset and scale."""
    rng = np.random.default_rng(seed)
    noise, parts = rng.uniform(0.001, 0.006), []
    truth: list[Array] = []
    for _ in range(rng.integers(1, 7)):
        radius = rng.uniform(0.08, 0.35)
        circle = np.append(rng.uniform(radius, 1 - radius, 2), radius)
        if all(np.linalg.norm(circle - other) > 0.06 for other in truth):
            truth.append(circle)
            count, degrees = int(rng.integers(60, 331)), rng.choice([180, 360])
            parts.append(arc_points(rng, tuple(circle), count, noise, rng.uniform(0, 360), degrees))
    share = rng.uniform(0, 0.7)
    parts.append(rng.random((int(sum(map(len, parts)) * share / (1 - share)), 2)))
    scale = 10 ** rng.uniform(-3, 3.5)
    offset = scale * rng.uniform(-100, 100, 2)
    points = offset + scale * rng.permutation(np.vstack(parts))
    return points, np.append(offset, 0) + scale * np.array(truth), 0.01 * scale


def small_rings(seed: int) -> Scene:
    """2–8 rings of very different sizes, far apart, with some stray rows."""
    rng = np.random.default_rng(seed)
    spacing, count = 10 ** rng.uniform(1.3, 4), rng.integers(2, 9)
    centers = spacing * (
        rng.permutation(list(np.ndindex(3, 3)))[:count] + rng.random((count, 2)) / 3
    )
    truth = np.c_[centers, 10 ** rng.uniform(-1, 0.5, count)]
    rings = [arc_points(rng, c, int(rng.integers(40, 200)), 0.01 * c[2]) for c in truth]
    strays = rng.uniform(-spacing, 3 * spacing, (rng.choice([1, 10, 300]), 2))
    return np.vstack([*rings, strays]), truth, 0.02 * truth[:, 2]


def many_rings(seed: int, side: int = 10) -> Scene:
    """A hundred rings, which may touch or cross, with up to 40% clutter."""
    rng = np.random.default_rng(seed)
    spacing, count = rng.uniform(1.8, 4), int(rng.integers(50, 120))
    centers = spacing * (np.array(list(np.ndindex(side, side))) + rng.random((side**2, 2)) / 4)
    truth = np.c_[centers, rng.uniform(0.6, 1.1, side**2)]
    rings = [arc_points(rng, c, count, 0.01) for c in truth]
    clutter = rng.uniform(-1, spacing * side, (int(side**2 * count * rng.uniform(0, 0.67)), 2))
    return np.vstack([*rings, clutter]), truth, 0.03


def close_rings(seed: int) -> Scene:
    """Two or three concentric rings, 6 to 15 noise widths apart, with or without clutter."""
    rng = np.random.default_rng(seed)
    noise = rng.uniform(0.002, 0.01)
    radii = 1 - noise * rng.uniform(6, 15) * np.arange(rng.integers(2, 4))
    truth = np.c_[0 * radii, 0 * radii, radii]
    rings = [arc_points(rng, c, int(rng.integers(100, 300)), noise) for c in truth]
    return np.vstack([*rings, rng.uniform(-1.2, 1.2, (rng.choice([0, 400]), 2))]), truth, noise


def few_points(seed: int) -> Scene:
    """6–8 points that are exact to two decimals, or 12–30 points with 2% noise."""
    rng = np.random.default_rng(seed)
    count, noise = (rng.integers(6, 9), 0) if seed % 2 else (rng.integers(12, 31), 0.1)
    return arc_points(rng, (3, 4, 5), int(count), noise).round(2), np.array([[3, 4, 5]]), 0.3


def outline(rng: np.random.Generator, count: int, degrees: float = 360) -> tuple[Array, Array]:
    """Angles, evenly spaced or not, and their points on the unit circle."""
    steps = rng.random(count) if rng.random() < 0.5 else np.arange(count) / count
    angle = np.radians(rng.uniform(0, 360) + degrees * steps)
    return angle, np.c_[np.cos(angle), np.sin(angle)]


def unround_part(seed: int) -> Scene:
    """One part with 2–7 lobes of up to 1%, probed all round or on a half, with a few specks."""
    rng = np.random.default_rng(seed)
    angle, unit = outline(rng, int(10 ** rng.uniform(1.3, 3.3)), rng.choice([180, 360]))
    radius = 1 + rng.uniform(0.001, 0.01) * np.cos(rng.integers(2, 8) * angle)
    radius += rng.normal(0, 10 ** rng.uniform(-5, -2.5), len(angle))
    specks = rng.uniform(-1, 1, (rng.choice([0, 5]), 2))
    return np.vstack([unit * radius[:, None], specks]), np.array([[0, 0, 1]]), 0.03


def ellipse(seed: int) -> Scene:
    """An ellipse 1.4 to 3 times as long as it is wide, which is no circle."""
    rng = np.random.default_rng(seed)
    points = outline(rng, int(rng.integers(60, 1000)))[1] * [rng.uniform(1.4, 3), 1]
    return points + rng.normal(0, rng.choice([0, 0.003, 0.015]), points.shape), NOTHING, 0


def ellipse_among_circles(seed: int) -> Scene:
    """The same ellipse, crossed by two circles, with none, little or much clutter."""
    rng = np.random.default_rng([seed, 1])
    truth = np.c_[rng.uniform(-2, 2, (2, 2)), rng.uniform(0.4, 1.2, 2)]
    rings = [arc_points(rng, c, 150, 0.006) for c in truth]
    clutter = rng.uniform(-3, 3, (rng.choice([0, 30, 500]), 2))
    return np.vstack([ellipse(seed)[0], *rings, clutter]), truth, 0.02


def even_arcs(seed: int) -> Scene:
    """2–5 rings and arcs that may cross, probed at even steps of 2% to 25% of a radius."""
    rng = np.random.default_rng(seed)
    count, step = rng.integers(2, 6), 10 ** rng.uniform(-1.7, -0.6)
    truth = np.c_[rng.uniform(0, rng.choice([3, 8]), (count, 2)), rng.uniform(0.8, 1.3, count)]
    arcs = []
    for *center, radius in truth:
        angle = rng.uniform(0, 7) + np.arange(0, np.pi * rng.choice([0.8, 1, 2, 2]), step / radius)
        arcs.append(center + radius * np.c_[np.cos(angle), np.sin(angle)])
    return rng.normal(np.vstack(arcs), rng.choice([0, 0.001, 0.005, 0.01])), truth, 0.03


def cast_rays(angle: Array, pipes: Array, walls: Array | float) -> tuple[Array, Array]:
    """Unit rays from the origin, and how far each gets before a pipe (cx, cy, r) or a wall."""
    rays, centers = np.c_[np.cos(angle), np.sin(angle)], pipes[:, :2]
    along = rays @ centers.T
    half_chord = along**2 - np.sum(centers**2, axis=1) + pipes[:, 2] ** 2
    hits = np.where((half_chord > 0) & (along > 0), along - np.sqrt(abs(half_chord)), np.inf)
    return rays, np.c_[hits, walls / abs(rays)].min(axis=1)


def laser_scan(seed: int) -> Scene:
    """The near sides of 2–4 pipes, and the walls of the room behind them, seen from the origin."""
    rng = np.random.default_rng(seed)
    count = rng.integers(2, 5)
    bearing = np.pi / 2 * (np.arange(count) + rng.random(count) / 2)
    centers = rng.uniform(1.2, 2.5, (count, 1)) * np.c_[np.cos(bearing), np.sin(bearing)]
    truth = np.c_[centers, rng.uniform(0.15, 0.4, count)]
    angle = np.linspace(0, 2 * np.pi, 1440, endpoint=False) + 0.001
    rays, reach = cast_rays(angle, truth, rng.uniform(3, 5, 2))
    return rays * rng.normal(reach, rng.uniform(0.001, 0.005))[:, None], truth, 0.02


def picture(seed: int) -> Scene:
    """The Canny edges of a noisy picture of 3–9 discs, which may overlap, and of some boxes."""
    rng = np.random.default_rng(seed)
    places = 90 + 100 * rng.permutation(list(np.ndindex(3, 4))) + rng.uniform(-12, 12, (12, 2))
    count = rng.integers(3, 10)
    truth = np.c_[places[:count], rng.uniform(12, 55, count)]
    image = rng.normal(0, 0.04, (380, 480))
    for corner in places[count:] - 25:
        image[tuple(rectangle(corner.astype(int), extent=rng.integers(25, 55, 2)))] += 0.5
    for *center, radius in truth:
        image[disk(center, radius)] += rng.uniform(0.4, 0.8)
    return np.argwhere(canny(image, rng.uniform(1.5, 3))), truth, 1.5


def drawing(seed: int) -> Scene:
    """Every pixel of 3–8 circles that cross, and of some lines, drawn 1 to 5 pixels wide."""
    rng = np.random.default_rng(seed)
    count, pen = rng.integers(3, 9), int(rng.integers(1, 6))
    truth = np.c_[rng.integers(70, 330, (count, 2)), rng.integers(18, 65, count)]
    draw = ImageDraw.Draw(page := Image.new("1", (400, 400)))
    for y, x, radius in truth.tolist():
        draw.circle((x, y), radius, outline=1, width=pen)
    for ends in rng.integers(0, 400, (rng.integers(0, 6), 4)).tolist():
        draw.line(ends, fill=1, width=pen)
    return np.argwhere(np.asarray(page)), truth - [0, 0, (pen - 1) / 2], 1.5


def clutter(seed: int) -> Scene:
    """6 to 5,000 points: even, bell-shaped, on a grid, in clumps, or in a few blobs."""
    rng = np.random.default_rng(seed)
    count = int(6 * 830 ** rng.random())
    blobs, clumps = rng.random((rng.integers(3, 9), 2)), rng.random((count // 8 + 6, 2))
    kinds = [
        rng.random((count, 2)),
        rng.normal(size=(count, 2)),
        rng.integers(0, 100, (count + 1, 2)),
        rng.normal(rng.choice(clumps, count), 0.002),
        rng.normal(rng.choice(blobs, count), rng.uniform(0.005, 0.05)),
    ]
    return kinds[seed % len(kinds)], NOTHING, 0


KINDS: dict[str, Callable[[int], Scene]] = {
    "circles and half circles in clutter": random_scene,
    "small rings far apart": small_rings,
    "a hundred rings": many_rings,
    "close concentric rings": close_rings,
    "a few points": few_points,
    "an unround part": unround_part,
    "evenly probed arcs": even_arcs,
    "a laser scan of pipes": laser_scan,
    "the edges of a drawn picture": picture,
    "a line drawing": drawing,
    "an ellipse": ellipse,
    "an ellipse among circles": ellipse_among_circles,
    "pure clutter": clutter,
}


def all_found(circles: list[Circle], truth: Array, tolerance: Array | float) -> bool:
    """As many circles as there should be, and each true (cx, cy, r) matched within tolerance."""
    found = np.reshape([circle.as_array() for circle in circles], (-1, 1, 3))
    matches = abs(found - truth).max(axis=2) < tolerance
    return len(circles) == len(truth) and bool(matches.any(axis=0).all())
