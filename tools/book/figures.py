"""The HTML of a figure, still or with sliders. docs/_static/sliders.js makes the latter move."""

import json
from base64 import b64decode
from hashlib import sha256
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from nbformat import NotebookNode
from PIL import Image

from .pictures import store


def picture(output: NotebookNode, folder: Path, frame: str | None = None) -> str:
    """An output's picture, which is stored in `folder` unless a frame there stands for it."""
    image = Image.open(BytesIO(b64decode(output.data["image/png"])))
    name = frame or store(image.convert("RGB"), folder)
    alt = output.metadata.get("image/png", {}).get("alt", "A figure.")
    return (
        f'<div class="picture"><img loading="lazy" src="figures/{folder.name}/{name}" '
        f'width="{image.width}" height="{image.height}" alt="{escape(alt)}"></div>'
    )


def still_figure(output: NotebookNode, folder: Path) -> str:
    return f'<figure class="plot">{picture(output, folder)}</figure>'


def control(name: str, labels: list[str], start: int) -> str:
    """A range input over the steps. Its buttons are for fingers, which cannot hit one of 256."""
    name, label = escape(name), escape(labels[start])
    return (
        f'<div class="control"><span class="name">{name}</span>'
        f'<output aria-hidden="true">{label}</output>'
        f'<button type="button" data-step="-1" tabindex="-1" aria-label="{name}: back">−</button>'
        f'<input type="range" min="0" max="{len(labels) - 1}" value="{start}" autocomplete="off" '
        f'aria-label="{name}" aria-valuetext="{label}" data-labels="{escape(json.dumps(labels))}">'
        f'<button type="button" data-step="1" tabindex="-1" aria-label="{name}: on">+</button>'
        "</div>"
    )


def slider_figure(output: NotebookNode, slider: dict[str, Any], folder: Path) -> str:
    """The list of frames is stored as a script, since a page on a file URL may not fetch JSON."""
    controls, frames = slider["controls"], slider["frames"]
    script = f"document.currentScript.frames = {json.dumps(frames, separators=(',', ':'))};"
    listing = f"{sha256(script.encode()).hexdigest()[:12]}.js"
    (folder / listing).write_text(script, encoding="utf-8")
    start = np.ravel_multi_index(
        [c["start"] for c in controls], [len(c["labels"]) for c in controls]
    )
    frame, caption = frames[start]
    longest = max((caption for _, caption in frames), key=len)
    return (
        f'<figure class="plot slider" data-frames="figures/{folder.name}/{listing}">'
        f"{picture(output, folder, frame)}"
        f'<p class="reading" data-longest="{escape(longest)}">'
        f'<span aria-live="polite">{escape(caption)}</span></p>'
        f"{''.join(control(**c) for c in controls)}"
        "<noscript>The sliders need JavaScript.</noscript></figure>"
    )
