"""The built site's size and first loads, and its sliders beside the same ones in JupyterLab."""

from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from tools.book import SITE
from tools.book.browser import PHONE, file_at, megabytes, served, visit
from tools.lab import open_lab
from tools.notebooks import NOTEBOOKS

from . import sliders
from .measure import header, row, verdict

STEPS = 8  # of each control, to the right and then back
# window.frame resolves to the milliseconds from the next key press until the browser has painted
# the new picture, or to null if the picture stays the same. JupyterLab's stopwatch waits for the
# load event, but for a picture that was fetched ahead, that comes only after the paint.
STOPWATCH = """input => { window.frame = new Promise(resolve => {
    const image = input.closest("figure").querySelector("img"), before = image.src;
    input.addEventListener("keydown", ({timeStamp}) => {
        const passed = () => performance.now() - timeStamp;
        const look = () => {
            if (image.complete && image.currentSrc != before) setTimeout(() => resolve(passed()));
            else if (image.src == before && passed() > 500) resolve(null);
            else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
    }, {once: true});
}); }"""


def press(handle: Any, key: str) -> float | None:
    handle.focus()
    handle.evaluate(STOPWATCH)
    handle.page.keyboard.press(key)
    milliseconds = handle.page.evaluate("window.frame")
    handle.page.wait_for_timeout(80)
    return milliseconds


def step_time(handles: list[Any], room: list[int], press: Callable[..., float | None]) -> float:
    """The median over the steps of all a figure's controls. `room` is how far right each goes."""
    keys = [["ArrowRight"] * steps + ["ArrowLeft"] * steps for steps in room]
    return median(filter(None, [press(h, key) for h, its in zip(handles, keys) for key in its]))


def report_sizes(browser: Any, site: str) -> None:
    loads = {}
    for file in sorted(SITE.glob("*.html")):
        for screen in PHONE, {"viewport": {"width": 1920, "height": 1080}}:
            with browser.new_context(**screen) as context:
                size = megabytes(map(file_at, visit(context.new_page(), f"{site}/{file.name}")))
            loads[size] = file.stem
    whole, first = megabytes(SITE.rglob("*")), max(loads)
    header("The book", "Size", "Target", "")
    row("The whole site", f"{whole:.0f} MB", "100 MB", verdict(whole < 100))
    row(f"The largest first load, `{loads[first]}`", f"{first:.2f} MB", "2 MB", verdict(first < 2))


def main() -> None:
    if not (SITE / "index.html").exists():
        print("\nThere is no book to measure. Build it first: python run.py book")
        return
    with served() as site, open_lab() as lab:
        browser = lab.page.context.browser
        report_sizes(browser, site)
        header("Lesson", "Sliders", "JupyterLab", "The book", "Ratio", "Target 0.5×")
        for path in NOTEBOOKS:
            cells = sliders.slider_cells(lab, path.name)
            visit(page := browser.new_page(), f"{site}/{path.stem}.html")
            for cell, figure in zip(cells, page.locator("figure.slider").all(), strict=True):
                inputs = figure.locator("input").all()
                room = [
                    min(STEPS, int(i.get_attribute("max")) - int(i.input_value())) for i in inputs
                ]
                live = step_time(
                    cell.locator(".noUi-handle").all(), room, partial(sliders.press, lab)
                )
                static = step_time(inputs, room, press)
                row(
                    path.name[:2],
                    ", ".join(figure.locator(".name").all_inner_texts()),
                    f"{live:.0f} ms",
                    f"{static:.0f} ms",
                    f"{static / live:.2f}×",
                    verdict(static < live / 2),
                )
            page.close()
            lab.close_notebook()
