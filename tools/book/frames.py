"""Draw every position of every slider. This runs in the lesson's kernel, after its last cell."""

import itertools
import json
import math
import re
from pathlib import Path
from typing import Any

from helpers.teaching.figures import canvas_image
from helpers.teaching.sliders import ON_SHOW, Explorer

from .pictures import store, with_levels

MOST_FRAMES = 2500  # of one figure: about 15 MB and a minute, of the site's 100 MB and ten minutes
# Rounded to 16 levels and packed without further loss, a plot is sharper than as a lossy WebP, and
# half as large. An image needs more, or its shades show as bands.
PLOT_LEVELS, IMAGE_LEVELS = 16, 32
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?")


def numbers_named(text: str) -> set[float]:
    """The numbers in a lesson's prose, written as 0.5, −3, 10,000, 1e-3 or 10^{-3}."""
    text = re.sub(r"(?<=\d)(,|\{,\})(?=\d{3}\b)", "", text.replace("−", "-"))
    text = re.sub(r"\b10\^\{?(-?\d+)\}?", r"1e\1", text)
    return set(map(float, NUMBER.findall(text)))


def positions(controls: list[Any], named: set[float]) -> list[list[int]]:
    """The steps that each control keeps. While the grid is huge, the longest loses every other.

    A control's ends and start stay, and so does a step that is a word, or a number in `named`.
    """

    def optional(control: Any, steps: list[int]) -> list[int]:
        values = {i: control.options[i][1] for i in steps[1:-1] if i != control.index}
        return [i for i, v in values.items() if isinstance(v, int | float) and v not in named]

    kept = [list(range(len(control.options))) for control in controls]
    while math.prod(map(len, kept)) > MOST_FRAMES:
        spare, steps = max(zip(map(optional, controls, kept), kept), key=lambda pair: len(pair[0]))
        if not spare:
            break
        # Where it can, take only odd places, so that the steps that stay are evenly spaced.
        gone = set(steps[1::2]).intersection(spare) or set(spare[::2])
        steps[:] = [step for step in steps if step not in gone]
    return kept


def save(explorer: Explorer, named: set[float], folder: Path) -> dict[str, Any]:
    """Store a figure's frames, and list them with the last control changing fastest."""
    controls = list(explorer.controls.values())
    kept = positions(controls, named)
    options = [[control.options[i] for i in steps] for control, steps in zip(controls, kept)]
    levels = IMAGE_LEVELS if any(ax.images for ax in explorer.figure.axes) else PLOT_LEVELS
    frames = []
    for setting in itertools.product(*options):
        explorer.render({name: value for name, (_, value) in zip(explorer.controls, setting)})
        image = with_levels(canvas_image(explorer.figure), levels)
        frames.append([store(image, folder), explorer.caption.get_text()])
    described = [
        {"name": c.description, "labels": [label for label, _ in o], "start": steps.index(c.index)}
        for c, o, steps in zip(controls, options, kept)
    ]
    return {"controls": described, "frames": frames}


def save_all(prose: str, folder: str) -> None:
    named = numbers_named(prose)
    sliders = [save(explorer, named, Path(folder)) for explorer in ON_SHOW]
    (Path(folder).parent / "sliders.json").write_text(json.dumps(sliders), encoding="utf-8")
