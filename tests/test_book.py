"""The built site in a browser, from file URLs and on a phone's screen. It is not built here."""

import json
import os
import re
from io import BytesIO

import numpy as np
import pytest
from conftest import needs_browser
from lessons import cells_tagged, each_lesson, each_notebook, outputs_of
from nbformat.v4 import new_code_cell
from PIL import Image

from helpers.teaching.sliders import WAKE
from tools.book import SITE
from tools.book.browser import PHONE, file_at, megabytes, served, visit
from tools.lab import chromium
from tools.notebooks import NOTEBOOKS, ROOT, execute, read

BUILT = os.environ.get("REQUIRE_BROWSER") or (SITE / "index.html").exists()
pytestmark = [needs_browser, pytest.mark.skipif(not BUILT, reason="needs: python run.py book")]
PAGES = [path.stem for path in [*NOTEBOOKS, *sorted((ROOT / "docs").glob("*.md"))]]
LIVE_WORDS = r"Run All|Shift\+Enter|Double-click|(?i:run the cell)|new cell|hand_in|@title|○"

# Sets the live widgets to the labels that the book showed, one move after the other.
IN_THE_KERNEL = """
import json
from helpers.teaching.figures import canvas_image
from helpers.teaching.sliders import ON_SHOW

captions = []
for move, (number, labels) in enumerate({moves}):
    explorer = ON_SHOW[number]
    for control, label in zip(explorer.controls.values(), labels, strict=True):
        control.label = label
    canvas_image(explorer.figure).save(f"{{move}}.png")
    captions.append(explorer.caption.get_text())
print(json.dumps(captions))
"""
# What sticks out of the screen, unless it is inside something that scrolls and shows a cue.
CUT_OFF = """() => [...document.querySelectorAll("mjx-math, table, img, code, pre > *")]
    .filter(e => e.checkVisibility() && e.getBoundingClientRect().right > 390)
    .filter(e => !e.closest(".more-right")).map(e => e.outerHTML.slice(0, 200))"""
NEEDLESS_CUES = """() => [...document.querySelectorAll("span.math.more-right")]
    .filter(e => e.querySelector("mjx-math").offsetWidth < e.clientWidth - 4).length"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as page:
        yield page.context.browser


@pytest.fixture
def phone(browser):
    page, errors = browser.new_page(**PHONE), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def address(name):
    return (SITE / f"{name}.html").as_uri()


def settled(figure):
    """The frame's address and caption, once the figure has caught up with its sliders."""
    figure.page.locator("figure.waiting").first.wait_for(state="detached")
    return figure.locator("img").evaluate("e => e.src"), figure.locator(".reading").text_content()


def pixels(file):
    return np.asarray(Image.open(file).convert("RGB"), int)


@each_notebook
def test_every_slider_moves_and_shows_the_kernels_frame(phone, path, tmp_path):
    visit(phone, address(path.stem))
    notebook, moves, shown = read(path), [], []
    sliders = phone.locator("figure.slider").all()
    texts = [output.get("data", {}).get("text/plain") for output in outputs_of(notebook.cells)]
    assert len(sliders) == texts.count(WAKE)
    for number, figure in enumerate(sliders):
        for i, handle in enumerate(figure.locator("input[type=range]").all()):
            before = figure.locator("output").nth(i).inner_text()
            at_end = handle.input_value() == handle.get_attribute("max")
            handle.press("ArrowLeft" if at_end else "ArrowRight")
            shown.append(settled(figure))
            moves.append((number, labels := figure.locator("output").all_inner_texts()))
            assert before != labels[i] == handle.get_attribute("aria-valuetext")
    notebook.cells.append(new_code_cell(IN_THE_KERNEL.format(moves=moves)))
    execute(notebook, tmp_path)
    assert [caption for _, caption in shown] == json.loads(notebook.cells[-1].outputs[-1].text)
    for move, (url, _) in enumerate(shown):
        # Rounding to 16 levels moves no value by more than 8.
        assert abs(pixels(file_at(url)) - pixels(tmp_path / f"{move}.png")).max() <= 8, moves[move]


def test_fingers_move_a_slider_and_enlarge_its_figure(phone):
    visit(phone, address("08_boolean_fourier"))
    figure = phone.locator("figure.slider").first
    figure.get_by_label("rule: on").tap()
    assert settled(figure)[1].startswith("Rule 111,")
    figure.locator("input").first.tap(position={"x": 2, "y": 15})
    url, caption = settled(figure)
    assert caption.startswith("Rule 0,") and figure.locator(".reading").bounding_box()["height"] > 9

    image = figure.locator("img")
    small = np.asarray(Image.open(BytesIO(image.screenshot())).convert("RGB").resize((90, 38)), int)
    assert abs(small - np.asarray(Image.open(file_at(url)).resize((90, 38)))).mean() < 3
    image.tap()
    assert image.bounding_box()["width"] == 900
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    figure.locator(".enlarge").tap()
    assert image.bounding_box()["width"] < 390


def test_frames_come_on_demand_with_their_neighbours_and_a_failure_is_said(phone):
    with served() as site:
        requests = visit(phone, f"{site}/08_boolean_fourier.html")
        assert not [url for url in requests if re.search(r"/figures/.*\.js", url)]
        figure = phone.locator("figure.slider").first
        with phone.expect_response(re.compile(r"/figures/.*\.js")):
            figure.scroll_into_view_if_needed()
        settled(figure)
        phone.wait_for_timeout(500)
        ahead, handle = set(requests), figure.locator("input").first
        assert len([url for url in ahead if url.endswith(".webp")]) < 20
        handle.press("ArrowRight")
        assert settled(figure)[0] in ahead

        phone.route("**/*.webp", lambda route: route.abort())
        handle.press("End")
        figure.get_by_text("could not be loaded").wait_for()
        phone.unroute("**/*.webp")
        for key in ["Home", *["ArrowRight"] * 30]:
            handle.press(key)
        assert settled(figure)[1].startswith("Rule 30,")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_self_contained_and_fits_a_phone(phone, name):
    requests = visit(phone, address(name))
    assert all(url.startswith(SITE.as_uri()) and file_at(url).is_file() for url in requests)
    assert megabytes(map(file_at, requests)) < 2
    phone.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    phone.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert phone.locator(".math:not(:has(mjx-math)), mjx-merror").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert phone.evaluate(CUT_OFF) == [] and phone.evaluate(NEEDLESS_CUES) == 0


def test_the_site_is_small_and_has_every_frame():
    assert megabytes(SITE.rglob("*")) < 100
    for listing in SITE.glob("figures/*/*.js"):
        names = re.findall(r'"(\w+\.webp)"', listing.read_text(encoding="utf-8"))
        assert names and all((listing.parent / name).is_file() for name in names)


@each_notebook
def test_it_has_no_live_text_and_offers_the_whole_notebook(phone, path):
    visit(phone, address(path.stem))
    assert not re.findall(LIVE_WORDS, phone.locator("article").text_content())
    with phone.expect_download() as download:
        phone.get_by_text("Download this notebook").tap()
    assert download.value.suggested_filename == path.name
    sources = [[c.source for c in read(file).cells] for file in (download.value.path(), path)]
    assert sources[0] == sources[1]


@each_lesson
def test_exercises_show_their_task_and_fold_their_hints_and_solutions(phone, path):
    visit(phone, address(path.stem))
    notebook = read(path)
    assert phone.locator(".tag_exercise:visible").count() == len(cells_tagged(notebook, "exercise"))
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    texts += [o.get("data", {}).get("text/markdown", "") for o in outputs_of(notebook.cells)]
    folds = phone.locator("article details:not(.hide):not([open])")
    assert folds.count() == "".join(texts).count("<details>")
    assert phone.locator(".cell_output .highlight-python:visible").count() == 0


@pytest.mark.parametrize(
    "query, heading",
    [
        ("leave-one-out", "D-f Leave-one-out"),
        ("Leave one out", "D-f Leave-one-out"),
        ("h2d", "H2d Choosing the settings"),
        ("walsh–hadam", "Beyond the sheet: the fast Walsh-Hadamard transform"),
    ],
)
def test_a_search_leads_to_its_section(phone, query, heading):
    visit(phone, address("search"))
    phone.get_by_label("Words to find").fill(query)
    phone.keyboard.press("Enter")
    phone.locator("ul.search a").first.tap()
    assert phone.locator("section:target > :is(h2, h3)").first.inner_text().startswith(heading)


def test_a_query_stays_text(phone):
    visit(phone, f"{address('search')}?q=<u>xyzzy</u>")
    assert phone.get_by_role("status").inner_text() == "No sections found for “<u>xyzzy</u>”."
