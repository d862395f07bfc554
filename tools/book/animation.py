"""Film a slider of the built site for the README: python -m tools.book.animation"""

from io import BytesIO

from PIL import Image

from ..lab import chromium
from ..notebooks import ROOT
from . import SITE
from .browser import visit

LESSON = "05_model_selection"  # its first slider goes from underfitting to overfitting
TARGET = ROOT / "docs" / "slider.gif"
MILLISECONDS = 450  # for each step: slow enough to follow


def main() -> None:
    with chromium() as page:
        visit(page, (SITE / f"{LESSON}.html").as_uri())
        page.add_style_tag(content=".back-to-top { visibility: hidden }")
        figure = page.locator("figure.slider").first
        handle, shots = figure.locator("input"), []
        for step in range(int(handle.get_attribute("max")) + 1):
            handle.fill(str(step))
            page.locator("figure.waiting").wait_for(state="detached")
            handle.blur()
            shots.append(Image.open(BytesIO(figure.screenshot())).convert("RGB"))
    palette = shots[-1].quantize(
        128, Image.Quantize.MAXCOVERAGE
    )  # one for all, so nothing flickers
    first, *rest = (
        shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots + shots[-2:0:-1]
    )
    first.save(TARGET, save_all=True, append_images=rest, duration=MILLISECONDS, loop=0)
    print(f"{TARGET}: {TARGET.stat().st_size / 1e3:.0f} KB")


if __name__ == "__main__":
    main()
