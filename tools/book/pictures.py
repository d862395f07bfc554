"""Pack the book's pictures."""

from hashlib import sha256
from io import BytesIO
from pathlib import Path

from PIL import Image


def with_levels(image: Image.Image, levels: int) -> Image.Image:
    """The picture with only so many values of red, green and blue. Black and white are kept."""
    step = 255 / (levels - 1)
    return image.point([round(round(value / step) * step) for value in range(256)] * 3)


def store(image: Image.Image, folder: Path) -> str:
    """Save a picture under a name made from its content, and return the name.

    So equal frames share a file, and no browser shows a stale one after the next build.
    """
    image.save(file := BytesIO(), "webp", lossless=True, quality=60, method=3)  # more gains little
    name = f"{sha256(file.getvalue()).hexdigest()[:12]}.webp"
    (folder / name).write_bytes(file.getvalue())
    return name
